#include "world/camera_history.h"

#include <algorithm>

namespace weft::detail {

namespace {

/// The renderer does not ease from a tick that is older than this.
constexpr std::uint64_t longestEasedGap = 16;
constexpr std::size_t mostTracks = 32;
constexpr std::size_t mostPoses = 64;

Rect extendedTo(const Rect& range, Point point) {
    return Rect::fromEdges(std::min(range.x, point.x), std::min(range.y, point.y), std::max(range.right(), point.x),
                           std::max(range.bottom(), point.y));
}

}  // namespace

/// Whether one camera is likely to have had both.
bool CameraHistory::Pose::resembles(const Pose& other) const {
    return view.overlaps(other.view) && view.width < 2 * other.view.width && other.view.width < 2 * view.width;
}

CameraMotion CameraHistory::record(const Camera& camera, int z, const Renderer& renderer) {
    const Pose now{renderer.tick(), camera.view(), camera.center() - camera.position()};
    Track& track = trackOf(camera, z, now, renderer.tickAlpha());
    track.address = &camera;
    track.tickAlpha = renderer.tickAlpha();
    track.lastCall = ++calls_;

    // A tick in the future, after the clock was put back, wraps round to a long gap.
    std::erase_if(track.poses, [&](const Pose& old) {
        return now.tick - old.tick > longestEasedGap || (old.tick == now.tick && old.view == now.view);
    });
    if (track.poses.size() == mostPoses) track.poses.erase(track.poses.begin());
    track.poses.push_back(now);
    return camera.teleported() ? CameraMotion{track.number} : motionOf(track, now);
}

CameraHistory::Track& CameraHistory::trackOf(const Camera& camera, int z, const Pose& now, double tickAlpha) {
    const auto find = [&](const auto& matches) {
        return std::ranges::find_if(tracks_, [&](const Track& track) { return track.z == z && matches(track); });
    };
    const auto known = find([&](const Track& track) { return track.address == &camera; });
    if (known != tracks_.end()) return *known;

    // A camera at a new address carries on from the latest one like it, unless that one is in this frame too.
    const auto lastFrame = [](const Track& track) { return std::pair{track.poses.back().tick, track.tickAlpha}; };
    Track* like = nullptr;
    for (Track& track : tracks_) {
        if (track.z != z || lastFrame(track) == std::pair{now.tick, tickAlpha}) continue;
        if (track.poses.back().resembles(now) && (like == nullptr || lastFrame(track) > lastFrame(*like)))
            like = &track;
    }
    if (like != nullptr) return *like;

    if (tracks_.size() == mostTracks) tracks_.erase(std::ranges::min_element(tracks_, {}, &Track::lastCall));
    int number = 0;
    while (find([&](const Track& track) { return track.number == number; }) != tracks_.end()) ++number;
    Track made{.z = z, .number = number};
    made.poses.reserve(mostPoses);
    return tracks_.emplace_back(std::move(made));
}

CameraMotion CameraHistory::motionOf(const Track& track, const Pose& now) {
    // Any earlier pose may be the one that the renderer saw last. Those far off are another camera's, or from before a
    // cut, if one that is near is as recent.
    const auto isNear = [&](const Pose& old) { return old.tick < now.tick && old.resembles(now); };
    const auto lastNear = std::ranges::find_if(track.poses.rbegin(), track.poses.rend(), isNear);
    CameraMotion motion{track.number};
    for (const Pose& old : track.poses) {
        if (old.tick == now.tick) continue;
        if (!isNear(old) && lastNear != track.poses.rend() && lastNear->tick >= old.tick) continue;
        // The renderer takes motion on screen as steady, and goes back by one tick's worth at most.
        const double back = 1.0 / static_cast<double>(now.tick - old.tick), zoom = now.view.width / old.view.width;
        const double share = back * zoom / std::lerp(1.0, zoom, back);
        const Point corner = now.toCenter - old.toCenter;
        motion.center = extendedTo(motion.center, (old.view.position() - now.view.position() - corner) * share);
        motion.corner = extendedTo(motion.corner, corner * share);
        motion.growth = std::max(motion.growth, std::lerp(1.0, old.view.width / now.view.width, share));
    }
    return motion;
}

}  // namespace weft::detail
