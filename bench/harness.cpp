#include "harness.h"

#include <weft/png.h>

#include <chrono>

namespace weft::bench {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int warmUpFrames = 10;
constexpr int leastRounds = 3;
constexpr std::size_t leastFramesInRound = 3;
constexpr double shortestRoundMs = 30, longestRoundMs = 250;

bool matchesNear(Rgba8 drawn, const Image& reference, IntPoint at, const Expectation& expected) {
    const IntRect near = IntRect{at.x, at.y, 1, 1}.grown(expected.slack).intersected(IntRect::of(reference.size()));
    for (int y = near.y; y < near.bottom(); ++y) {
        for (int x = near.x; x < near.right(); ++x) {
            const auto [r, g, b, a] = reference.at(x, y);
            const int off = std::max({std::abs(drawn.r - r), std::abs(drawn.g - g), std::abs(drawn.b - b)});
            if (off <= expected.tolerance.levels) return true;
        }
    }
    return false;
}

/// `frame` is the one that the side drew last.
void check(const std::string& workload, const Side& side, int frame) {
    if (!side.expected) return;
    const Image drawn = side.picture(), reference = side.expected->picture(frame);
    if (drawn.size() != reference.size()) throw std::runtime_error{side.name + " drew a picture of another size"};
    double strays = 0;
    for (int y = 0; y < drawn.height(); ++y) {
        for (int x = 0; x < drawn.width(); ++x)
            strays += !matchesNear(drawn.at(x, y), reference, {x, y}, *side.expected);
    }
    const double share = strays / static_cast<double>(drawn.size().area());
    if (share <= side.expected->tolerance.strays) return;
    savePng(workload + "-drawn.png", drawn);
    savePng(workload + "-reference.png", reference);
    throw std::runtime_error{side.name + ": " + std::to_string(100 * share) + "% of the pixels are wrong; see " +
                             workload + "-drawn.png and " + workload + "-reference.png"};
}

std::vector<double> timeRound(const Side& side, int frame, double milliseconds) {
    if (side.timeFrames) return side.timeFrames(frame, leastFramesInRound, milliseconds);
    std::vector<double> times;
    const auto end = Clock::now() + std::chrono::duration<double, std::milli>{milliseconds};
    while (times.size() < leastFramesInRound || Clock::now() < end) {
        const Clock::time_point start = Clock::now();
        side.draw(frame++);
        times.push_back(std::chrono::duration<double, std::milli>{Clock::now() - start}.count());
    }
    return times;
}

struct Runner {
    const Side* side;
    int frame = 0;
    double bestMs = HUGE_VAL;

    void round(double milliseconds) {
        if (side->fixedMs) {
            bestMs = *side->fixedMs;
            return;
        }
        std::vector<double> times = timeRound(*side, frame, milliseconds);
        frame += static_cast<int>(times.size());
        std::ranges::sort(times);
        bestMs = std::min(bestMs, times[times.size() / 2]);
    }
};

}  // namespace

Result measure(const std::string& name, const Contest& contest, double seconds) {
    std::vector<Runner> runners{{&contest.weft}};
    for (const Side& baseline : contest.baselines) runners.push_back({&baseline});
    for (Runner& runner : runners) {
        if (runner.side->fixedMs) continue;
        while (runner.frame < warmUpFrames) runner.side->draw(runner.frame++);
        check(name, *runner.side, runner.frame - 1);
    }

    const auto end = Clock::now() + std::chrono::duration<double>{seconds};
    double roundMs = shortestRoundMs;
    for (int round = 0; round < leastRounds || Clock::now() < end; ++round) {
        for (Runner& runner : runners) runner.round(roundMs);
        // Beside a slow side, a quick one would otherwise be timed only while its threads and its GPU were waking.
        const double slowest = std::ranges::max(runners, {}, &Runner::bestMs).bestMs;
        roundMs = std::clamp(slowest * leastFramesInRound, shortestRoundMs, longestRoundMs);
    }
    const Runner& best = *std::ranges::min_element(runners.begin() + 1, runners.end(), {}, &Runner::bestMs);
    return {nullptr, runners[0].bestMs, best.side->name, best.bestMs, contest.weft.hardware};
}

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
    Result worst = measure(workload.name, contest, seconds);
    for (const auto& make : contest.more) {
        Result next = measure(workload.name, make(), seconds);
        if (next.ratio() < worst.ratio()) worst = std::move(next);
    }
    worst.workload = &workload;
    worst.goal = contest.goal.value_or(workload.goal);
    return worst;
}

}  // namespace weft::bench
