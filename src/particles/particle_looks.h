// Turns particles into sprites. All that depends only on a particle's age is in tables, and the sprites are kept from
// frame to frame, so that each costs a few look-ups and stores.
#pragma once

#include <array>

#include "particles/swarm.h"

namespace weft::detail {

/// The greatest `size` times the greatest of `sizeOverLife`.
double largestSize(const SpriteEmitterOptions& options);

class ParticleLooks {
public:
    /// `options` have been checked, but for their tag. Changes nothing if it throws.
    void configure(Renderer& renderer, const SpriteEmitterOptions& options);
    /// The particles, `alpha` of the way through their last tick.
    const std::shared_ptr<std::vector<Sprite>>& show(const Swarm& swarm, const SpriteEmitterOptions& options,
                                                     float alpha);

private:
    /// A life is cut into this many stages, of which the first and last are half as long.
    static constexpr int stages = 256;

    struct Stage {
        Rgba8 tint;
        float growth;
    };
    struct Picture {
        AtlasId atlas{};
        AtlasRect source{};
        PaletteId palette{};
        Vec2 origin{};
    };
    enum class Choice : std::uint8_t { DotBySize, FrameByAge, FrameByLot };

    void makeDots(Renderer& renderer, int widest);
    void readFrames(const SpriteSheet& sheet, std::string_view tagName);
    /// Gives each sprite a transform if they are scaled, and puts by those of the sprites that go.
    void resize(std::size_t count);
    template <Choice choice>
    void write(std::span<const Mote> motes, const Flight& flight, float alpha, Sprite* sprite) const;

    std::array<Stage, stages> stages_{};
    /// Dots from 0 pixels wide, or the frames in the order that they play.
    std::vector<Picture> pictures_;
    /// An origin is a whole pixel, so it is half a pixel short along an odd side.
    Vec2 originToMiddle_;
    ArtOwner dots_;
    AnimationTag tag_;
    int sheetVersion_ = 0;
    bool scaled_ = false;
    std::shared_ptr<std::vector<Sprite>> sprites_ = std::make_shared<std::vector<Sprite>>();
    /// A sprite's transform lives on the heap, so these are made once and passed round.
    std::vector<Rare<Transform>> spareTransforms_;
};

}  // namespace weft::detail
