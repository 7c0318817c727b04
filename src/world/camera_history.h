// Where the cameras that look at one map have lately been. The renderer eases a layer back towards where it was on an
// earlier tick, so a frame needs the tiles along that way as well as those in view.
//
// A Camera is a plain value, which a game may copy or make afresh for each frame. So cameras are told apart by address
// as far as that goes. Those that share an address share a history, which costs some tiles and never leaves a hole.
#pragma once

#include <weft/camera.h>

#include <vector>

namespace weft::detail {

/// How far interpolation may take a camera from where it is now. Each range holds (0, 0), and may be only that.
struct CameraMotion {
    /// Differs between cameras that are drawn together, so that their layers are not eased from one to the other.
    int cameraNumber = 0;
    /// The range of changes to its centre, shake included.
    Rect center{};
    /// The range of changes to the way from its centre to its view's top left.
    Rect corner{};
    /// The most by which its view may be larger, as a factor.
    double growth = 1;
};

class CameraHistory {
public:
    /// Notes that `camera` is drawn in the renderer's present frame, with `MapDrawOptions::z` of `z`.
    CameraMotion record(const Camera& camera, int z, const Renderer& renderer);

private:
    struct Pose {
        std::uint64_t tick;
        Rect view;
        /// From the view's top left to its centre.
        Point toCenter;

        bool resembles(const Pose& other) const;
    };
    /// One camera's poses, oldest first; never empty.
    struct Track {
        const Camera* address = nullptr;
        int z = 0;
        int number = 0;
        /// With the last pose's tick, this says which frame it was last drawn in.
        double tickAlpha = 0;
        std::uint64_t lastCall = 0;
        std::vector<Pose> poses{};
    };

    Track& trackOf(const Camera& camera, int z, const Pose& now, double tickAlpha);
    static CameraMotion motionOf(const Track& track, const Pose& now);

    std::vector<Track> tracks_;
    std::uint64_t calls_ = 0;
};

}  // namespace weft::detail
