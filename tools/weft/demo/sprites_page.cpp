#include <weft/renderer.h>

#include "page.h"
#include "paint.h"

namespace weft::demo {
namespace {

constexpr std::string_view spritesVariations[]{"20,000 sprites", "50,000 sprites", "100,000 sprites", "5,000 sprites"};
constexpr int counts[]{20'000, 50'000, 100'000, 5'000};

constexpr int sparkSize = 9;
constexpr int sparkKinds = 4;

/// Three soft dots, each wider than the last, and a star with four points.
Image drawSparks() {
    return painted({sparkSize * sparkKinds, sparkSize}, [](int x, int y) {
        const int kind = x / sparkSize;
        const IntPoint out{std::abs(x % sparkSize - sparkSize / 2), std::abs(y - sparkSize / 2)};
        const double distance = out.length();
        const double light = kind < 3             ? 1 - distance / (1.2 + 1.7 * kind)
                             : out.x * out.y == 0 ? 1 - distance / 4.5
                                                  : 0.9 - distance / 2.5;
        return Rgba8{255, 255, 255, static_cast<std::uint8_t>(255 * std::pow(std::max(0.0, light), 2))};
    });
}

Rgba8 between(Rgba8 from, Rgba8 to, double share) {
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>(std::lerp(a, b, std::clamp(share, 0.0, 1.0)));
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

/// A galaxy. Each star keeps to its own ellipse, and each ellipse is turned a little further than the one inside it, so
/// the arms are where they crowd and never wind up.
class SpritesPage : public Page {
public:
    explicit SpritesPage(Renderer& renderer)
        : sparks_{renderer.uploadAtlas(drawSparks(), {.slot = {sparkSize, sparkSize}})},
          art_{renderer.own(sparks_.atlasId)} {
        for (int i = 0; i < std::ssize(circle_); ++i) {
            const double angle = turn * i / std::ssize(circle_);
            circle_[i] = {std::cos(angle), std::sin(angle)};
        }
    }

    void draw(FrameDrawState& frame, int tick, int variation) override {
        if (std::ssize(*stars_) != counts[variation]) makeStars(counts[variation]);
        for (std::size_t i = 0; i < orbits_.size(); ++i) {
            const Orbit& orbit = orbits_[i];
            const Vec2 at = circle_[(orbit.phase + orbit.pace * tick) >> (32 - circleBits)];
            (*stars_)[i].position = orbit.centre + orbit.major * at.x + orbit.minor * at.y;
        }
        frame.background = rgb(0x0C0A20);
        frame.layers.push_back(
            {.key = "stars", .blend = BlendMode::Add, .content = SpriteContent{Items<Sprite>{stars_}}});
    }

private:
    static constexpr int circleBits = 12;

    /// On screen. Angles are 32-bit fractions of a turn, which wrap by themselves.
    struct Orbit {
        Vec2 centre, major, minor;
        std::uint32_t phase, pace;
    };

    void makeStars(int count) {
        orbits_.clear();
        stars_->clear();
        const Transform tilt = Transform::scale(1, 0.5).then(Transform::rotation(-14));
        for (int i = 0; i < count; ++i) {
            const double out = std::pow(scatter(i, 41), 0.9);
            const double radius = 2 + 178 * out;
            const Transform plane = Transform::rotation(400 * out + 22 * scatter(i, 42)).then(tilt);
            const double lift = (scatter(i, 43) - scatter(i, 44)) * (2 + 16 * std::exp(-9 * out));
            orbits_.push_back({viewport.center() + Vec2{0, lift}, Vec2{plane.apply({radius, 0})},
                               Vec2{plane.apply({0, 0.66 * radius})},
                               static_cast<std::uint32_t>(0x1p32 * scatter(i, 45)),
                               static_cast<std::uint32_t>(0x1p32 / (260 + 2200 * out))});

            const Rgba8 rim =
                scatter(i, 46) < 0.25 ? rgb(0xF048B0) : between(rgb(0x5850FF), rgb(0x40B8FF), scatter(i, 47));
            // A few hundred shine out at any count. The rest share a fixed amount of light.
            const bool bright = i < 420 && out > 0.15;
            const int kind = bright ? (i % 9 == 0 ? 3 : 0) : i % 3;
            const double share = (kind == 0 ? 14000.0 : 3600.0 / kind) / count * (0.75 + 0.35 * out);
            stars_->push_back({.atlas = sparks_.atlasId,
                               .source = sparks_[kind],
                               .tint = bright ? rgb(0xD8E4FF) : between(rgb(0xFFA860), rim, 2.6 * out - 0.15),
                               .alpha = bright ? 0.9F : static_cast<float>(std::min(1.0, share)),
                               .origin = {sparkSize / 2, sparkSize / 2}});
        }
    }

    AtlasManifest sparks_;
    ArtOwner art_;
    std::array<Vec2, 1 << circleBits> circle_;
    std::vector<Orbit> orbits_;
    /// Shared with each frame, since there are too many to copy and only their positions change.
    std::shared_ptr<std::vector<Sprite>> stars_ = std::make_shared<std::vector<Sprite>>();
};

}  // namespace

const PageInfo spritesPage{.name = "sprites",
                           .title = "A crowd of sprites",
                           .summary = "Every star is a tinted, blended sprite, and all move on every frame",
                           .variations = spritesVariations,
                           .stillTick = 60,
                           .open = openPage<SpritesPage>};

}  // namespace weft::demo
