#include "harness.h"

#include <weft/png.h>

#include <chrono>

namespace weft::bench {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int warmUpFrames = 10;
constexpr int leastRounds = 3;
constexpr std::size_t leastFramesInRound = 3;
constexpr std::chrono::milliseconds roundTime{30};

void checkAlike(const std::string& workload, const Contest& contest, const Side& baseline) {
    if (!contest.weft.picture || !baseline.picture) return;
    const Image ours = contest.weft.picture(), theirs = baseline.picture();
    if (ours.size() != theirs.size()) throw std::runtime_error{baseline.name + " drew a picture of another size"};
    double outliers = 0;
    for (std::size_t i = 0; i < ours.pixels().size(); ++i) {
        const Rgba8 a = ours.pixels()[i], b = theirs.pixels()[i];
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > contest.likeness.levels)
            ++outliers;
    }
    const double share = outliers / static_cast<double>(ours.pixels().size());
    if (share <= contest.likeness.outliers) return;
    savePng(workload + "-weft.png", ours);
    savePng(workload + "-baseline.png", theirs);
    throw std::runtime_error{std::to_string(100 * share) + "% of the pixels differ from " + baseline.name + "'s; see " +
                             workload + "-weft.png and " + workload + "-baseline.png"};
}

struct Runner {
    const Side* side;
    int frame = 0;
    double bestMs = HUGE_VAL;

    void round() {
        std::vector<double> times;
        const Clock::time_point end = Clock::now() + roundTime;
        while (times.size() < leastFramesInRound || Clock::now() < end) {
            const Clock::time_point start = Clock::now();
            side->draw(frame++);
            times.push_back(std::chrono::duration<double, std::milli>{Clock::now() - start}.count());
        }
        std::ranges::sort(times);
        bestMs = std::min(bestMs, times[times.size() / 2]);
    }
};

}  // namespace

Workload::Workload(int inPlace, std::string withName, double withGoal, std::function<Contest()> maker)
    : place{inPlace}, name{std::move(withName)}, goal{withGoal}, make{std::move(maker)} {
    all().insert(std::ranges::upper_bound(all(), place, {}, &Workload::place), this);
}

std::vector<const Workload*>& Workload::all() {
    static std::vector<const Workload*> workloads;
    return workloads;
}

Result measure(const Workload& workload, double seconds) {
    const Contest contest = workload.make();
    std::vector<Runner> runners{{&contest.weft}};
    for (const Side& baseline : contest.baselines) runners.push_back({&baseline});
    for (Runner& runner : runners) {
        while (runner.frame < warmUpFrames) runner.side->draw(runner.frame++);
    }
    for (const Side& baseline : contest.baselines) checkAlike(workload.name, contest, baseline);

    const auto end = Clock::now() + std::chrono::duration<double>{seconds};
    for (int round = 0; round < leastRounds || Clock::now() < end; ++round) {
        for (Runner& runner : runners) runner.round();
    }
    const Runner& best = *std::ranges::min_element(runners.begin() + 1, runners.end(), {}, &Runner::bestMs);
    return {&workload, runners[0].bestMs, best.side->name, best.bestMs, contest.weft.hardware};
}

}  // namespace weft::bench
