// A workload is a contest between Weft and one or more baselines. Its figure is the best baseline's time over Weft's.
#pragma once

#include <weft/image.h>

#include <functional>
#include <stdexcept>
#include <string>

namespace weft::bench {

struct Side {
    std::string name{};
    /// Draws frame 0, 1, 2… from submission to finished pixels. This is what is timed.
    std::function<void(int frame)> draw{};
    /// What was last drawn. Left out where the sides draw different things on purpose.
    std::function<Image()> picture{};
    /// The instruction set or the adapter.
    std::string hardware{};
};

/// How far a baseline's picture may be from Weft's. Alpha is not compared.
struct Likeness {
    /// Rounding, in levels of 255.
    int levels = 0;
    /// The share of pixels that may be further off, as on the edges of turned texels.
    double outliers = 0;
};

struct Contest {
    Side weft{};
    std::vector<Side> baselines{};
    Likeness likeness{};
};

/// Thrown while making a contest that this machine cannot hold.
struct Unavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Defining one at namespace scope adds it to the benchmark.
struct Workload {
    /// Workloads run in rising `place`. A `goal` of 0 is none.
    Workload(int inPlace, std::string withName, double withGoal, std::function<Contest()> maker);

    int place;
    std::string name;
    double goal;
    std::function<Contest()> make;

    static std::vector<const Workload*>& all();
};

struct Result {
    const Workload* workload = nullptr;
    double weftMs = 0;
    std::string baseline{};
    double baselineMs = 0;
    std::string hardware{};

    double ratio() const { return baselineMs / weftMs; }
};

/// Checks that the sides draw the same picture, then times them in alternating rounds for about `seconds`. A side's
/// time is the lowest of its rounds' medians.
Result measure(const Workload& workload, double seconds);

}  // namespace weft::bench
