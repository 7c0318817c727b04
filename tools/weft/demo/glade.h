#pragma once

#include <weft/depth.h>

#include <deque>

#include "glade_art.h"

namespace weft::demo {

/// The depth showcase: a traveller carries a lamp round a moonlit ruin, through long grass and past a misty pond in
/// which a glass ball stands.
class Glade {
public:
    static constexpr PixelSize size = gladeSize;
    /// Seconds for the traveller to go round once.
    static constexpr double period = 24;

    Glade();
    Glade(const Glade&) = delete;
    Glade& operator=(const Glade&) = delete;

    /// The scene at this time; valid until the next call.
    DepthScene& at(double seconds);

private:
    const DepthArt* keep(DepthArt art) { return &art_.emplace_back(std::move(art)); }
    void plantForest();
    void plantGrass();
    void buildRuin();
    void fillPond();
    void addTraveller(double seconds);
    void addGlassBall(double seconds);
    void addMist(double seconds);
    void addFireflies(double seconds);

    std::deque<DepthArt> art_;
    const DepthArt* walker_ = keep(drawWalker());
    const DepthArt* lantern_ = keep(drawLantern());
    const DepthArt* glass_ = nullptr;
    const DepthArt* star_ = keep(drawStar());
    const DepthArt* firefly_ = keep(drawFirefly());
    std::array<const DepthArt*, 2> mists_{keep(drawMist({200, 34}, 20)), keep(drawMist({150, 26}, 30))};
    std::vector<DepthSprite> still_;
    std::vector<DepthSprite> swaying_;
    std::vector<PointLight> stillLights_;
    DepthScene scene_;
};

}  // namespace weft::demo
