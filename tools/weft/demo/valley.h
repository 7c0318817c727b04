#pragma once

#include <weft/map.h>
#include <weft/sprite_sheet.h>

namespace weft::demo {

/// The bundled Tiled map, with a fox that runs from its cottage across the lake and back.
class Valley {
public:
    explicit Valley(Renderer& renderer);

    /// `onFigures` are effects for the layer of the fox and beetles.
    void addLayers(FrameDrawState& frame, int tick, std::span<const Effect> onFigures = {});
    /// Darkens the map, and leaves the figures and the lights.
    void addNight(FrameDrawState& frame) const;

private:
    /// A level stretch that the fox can stand on.
    struct Ledge {
        double left, right, y;
    };

    void findLedges(double from, double to);
    /// Where the fox's feet are at `x`, and whether they are on the ground.
    std::pair<double, bool> trailAt(double x) const;
    Sprite foxSprite(int tick) const;
    void addThings(std::vector<Sprite>& figures, std::vector<Sprite>& lights, int tick) const;
    void addWater(FrameDrawState& frame, int tick) const;

    Map map_;
    SpriteSheet fox_, beetle_, firefly_, lantern_;
    PostProcessStageId water_;
    Camera camera_;
    std::vector<Ledge> ledges_;
};

/// A sprite of the frame that `tag` shows at `tick` if it loops, standing on the middle of its bottom edge.
Sprite posed(const SpriteSheet& sheet, std::string_view tag, int tick, Point feet);

}  // namespace weft::demo
