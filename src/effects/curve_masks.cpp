#include "effects/curve_masks.h"

#include "effects/edges.h"

namespace weft::detail {
namespace {

constexpr int finestMask = 4096;

struct Segment {
    Point from, to;
};

class Baker {
public:
    Baker(const CurveMask& mask, std::span<const Segment> edges)
        : mask_{mask}, edges_{edges}, distances_(mask.samples.area(), HUGE_VALF) {}

    /// Unsigned. Within a small block of samples, only the edges that are nearly nearest to its middle can matter.
    void measure() {
        constexpr int side = 8;
        for (int top = 0; top < mask_.samples.height; top += side) {
            for (int left = 0; left < mask_.samples.width; left += side) {
                const Point middle = sampleAt(left + side / 2, top + side / 2);
                double limit = HUGE_VAL;
                for (const auto& [from, to] : edges_) limit = std::min(limit, distanceToEdge(middle, from, to));
                limit += 1.5 * side * mask_.spacing;
                const IntRect block = IntRect{left, top, side, side}.intersected(IntRect::of(mask_.samples));
                for (const Segment& edge : edges_) {
                    if (distanceToEdge(middle, edge.from, edge.to) <= limit) measure(block, edge);
                }
            }
        }
    }

    /// The even-odd rule, a row at a time: each edge that crosses the row flips the samples to its left.
    void negateInside() {
        for (int y = 0; y < mask_.samples.height; ++y) {
            for (const auto& [from, to] : edges_) {
                for (int x = 0; x < mask_.samples.width && rayCrosses(sampleAt(x, y), from, to); ++x) at(x, y) *= -1;
            }
        }
    }

    /// A texel holds its own sample and the next, which halves a shader's reads.
    std::vector<Rgba8> texels() {
        const auto stored = [&](int x, int y) {
            const double share = at(std::min(x, mask_.samples.width - 1), y) / mask_.range;
            return static_cast<unsigned>(std::lround((std::clamp(share, -1.0, 1.0) + 1) / 2 * 65535));
        };
        const auto byte = [](unsigned value) { return static_cast<std::uint8_t>(value); };
        std::vector<Rgba8> texels;
        texels.reserve(distances_.size());
        for (int y = 0; y < mask_.samples.height; ++y) {
            for (int x = 0; x < mask_.samples.width; ++x) {
                const unsigned own = stored(x, y), next = stored(x + 1, y);
                texels.push_back({byte(own >> 8), byte(own), byte(next >> 8), byte(next)});
            }
        }
        return texels;
    }

private:
    Point sampleAt(int x, int y) const { return mask_.corner + Point{x, y} * mask_.spacing; }
    float& at(int x, int y) { return distances_[y * mask_.samples.width + x]; }

    void measure(IntRect block, const Segment& edge) {
        for (int y = block.y; y < block.bottom(); ++y) {
            for (int x = block.x; x < block.right(); ++x) {
                at(x, y) = std::min(at(x, y), static_cast<float>(distanceToEdge(sampleAt(x, y), edge.from, edge.to)));
            }
        }
    }

    const CurveMask& mask_;
    std::span<const Segment> edges_;
    std::vector<float> distances_;
};

}  // namespace

CurveMasks::~CurveMasks() {
    masks_.forEach([&](CurveMaskId, const CurveMask& mask) { core_.releaseTexture(mask.texture); });
}

CurveMaskId CurveMasks::bake(const Curve& curve, double padding, int resolution) {
    checkCurve(curve);
    if (!(padding >= 0 && padding <= 1e9)) fail<std::invalid_argument>("a mask's padding cannot be ", padding);
    if (resolution < 2 || resolution > finestMask) {
        fail<std::invalid_argument>("a mask's resolution is from 2 to ", finestMask, ", not ", resolution);
    }
    Extremes hull;
    for (const Point p : curve.points) hull.add(p);
    const double zoom = resolution / std::max({hull.rect().width, hull.rect().height, outlineSlack});
    std::vector<Segment> edges;
    Extremes extremes;
    forEachEdge(curve, zoom, [&](Point from, Point to) {
        edges.push_back({from, to});
        extremes.add(from);
        extremes.add(to);
    });

    const Rect covered = extremes.rect().grown(std::max(padding, outlineSlack));
    const double spacing = std::max(covered.width, covered.height) / (resolution - 1);
    const auto along = [&](double length) {
        return std::clamp(static_cast<int>(std::ceil(length / spacing)) + 1, 2, resolution);
    };
    CurveMask mask{.samples = {along(covered.width), along(covered.height)},
                   .corner = covered.position(),
                   .spacing = spacing,
                   .range = 1.5 * spacing * resolution,
                   .bounds = extremes.rect()};
    Baker baker{mask, edges};
    baker.measure();
    if (curve.closed) baker.negateInside();
    const std::vector<Rgba8> texels = baker.texels();

    mask.texture = core_.createTexture({.size = mask.samples, .use = seam::TextureUse::Image});
    core_.updateTexture(mask.texture, 0, IntRect::of(mask.samples), texels.data(),
                        mask.samples.width * std::ptrdiff_t{sizeof(Rgba8)});
    return masks_.add(mask);
}

void CurveMasks::release(CurveMaskId id) {
    core_.releaseTexture(masks_.at(id).texture);
    masks_.remove(id);
}

}  // namespace weft::detail
