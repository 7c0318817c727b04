// SpriteBatch's triangles. The seam's are flat and near the target, so one that reaches far outside is clipped, and one
// in perspective is split until flat pieces will do. Both depend on an edge's two ends alone, so neighbours stay
// joined.
#include "batch/batch_state.h"
#include "batch/placing.h"
#include "batch/sampling.h"
#include "seam/triangle.h"

namespace weft {
namespace {

using seam::TriangleCorner;

/// A corner with its W. Its place is not yet divided by that while it is being clipped.
struct WeightedCorner : TriangleCorner {
    double weight = 1;
};

/// `share` of the way from `a` to `b`.
WeightedCorner cornerBetween(const WeightedCorner& a, const WeightedCorner& b, double share) {
    WeightedCorner made{{a.at + (b.at - a.at) * share, a.texel + (b.texel - a.texel) * share},
                        a.weight + (b.weight - a.weight) * share};
    for (int i = 0; i < 4; ++i) made.tint[i] = a.tint[i] + (b.tint[i] - a.tint[i]) * share;
    return made;
}

class TrianglePlacer {
public:
    /// Bit n of `levels` says that mip level n of `patch` may be sampled.
    TrianglePlacer(const SpriteQueue& queue, const Transform& transform, const seam::Patch& patch, std::uint32_t levels,
                   std::vector<seam::Triangle>& out)
        : toTarget_{transform.then(queue.toTarget())},
          clip_{queue.surface().clip},
          sampler_{queue.sampler()},
          levels_{levels},
          out_{out},
          pattern_{.patch = patch,
                   .filter = magnifyingFilter(sampler_.filter),
                   .addressU = static_cast<seam::Address>(sampler_.addressU),
                   .addressV = static_cast<seam::Address>(sampler_.addressV)} {}

    void add(const BatchVertex& first, const BatchVertex& second, const BatchVertex& third) {
        const WeightedCorner a = cornerOf(first), b = cornerOf(second), c = cornerOf(third);
        const auto isNear = [](Point at) {
            return std::abs(at.x) <= seam::cornerReach && std::abs(at.y) <= seam::cornerReach;
        };
        if (flat_ && isNear(a.at) && isNear(b.at) && isNear(c.at)) [[likely]] {
            addFlat(a, b, c);
        } else {
            addClipped(a, b, c);
        }
    }

private:
    /// How far from its true place a texel in perspective may show, in pixels.
    static constexpr double mostSlip = 1.0 / 8;

    WeightedCorner cornerOf(const BatchVertex& vertex) const {
        const auto& m = toTarget_.m;
        const auto [x, y] = vertex.position;
        const auto [r, g, b, a] = vertex.tint;
        return {{{m[0] * x + m[1] * y + m[2], m[3] * x + m[4] * y + m[5]},
                 vertex.texel,
                 {1.0 * r, 1.0 * g, 1.0 * b, 1.0 * a}},
                toTarget_.weight(vertex.position)};
    }

    /// Clips to the square of the seam's reach, which also drops what is behind the horizon.
    void addClipped(const WeightedCorner& a, const WeightedCorner& b, const WeightedCorner& c) {
        // Each side adds one corner, or up to half as many again if rounding has dented the polygon.
        std::array<WeightedCorner, 13> corners{a, b, c}, kept;
        std::size_t count = 3;
        for (const Point outwards : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
            const auto room = [&](const WeightedCorner& corner) {
                return seam::cornerReach * corner.weight - corner.at.x * outwards.x - corner.at.y * outwards.y;
            };
            const auto crossing = [&](const WeightedCorner& inside, const WeightedCorner& outside) {
                return cornerBetween(inside, outside, room(inside) / (room(inside) - room(outside)));
            };
            std::size_t left = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const WeightedCorner &from = corners[i], &to = corners[(i + 1) % count];
                if (!std::isfinite(room(from) - room(to))) return;
                const bool inside = room(from) >= 0;
                if (inside) kept[left++] = from;
                if (inside != (room(to) >= 0)) kept[left++] = inside ? crossing(from, to) : crossing(to, from);
            }
            corners = kept;
            count = left;
        }
        for (WeightedCorner& corner : std::span{corners}.first(count)) {
            if (!(corner.weight > 0)) return;
            corner.at = {std::clamp(corner.at.x / corner.weight, -seam::cornerReach, seam::cornerReach),
                         std::clamp(corner.at.y / corner.weight, -seam::cornerReach, seam::cornerReach)};
        }
        for (std::size_t i = 2; i < count; ++i) addSplit(corners[0], corners[i - 1], corners[i]);
    }

    /// Halves the longest edge whose middle would slip too far, until there is none.
    void addSplit(const WeightedCorner& a, const WeightedCorner& b, const WeightedCorner& c) {
        const auto [left, right] = std::minmax({a.at.x, b.at.x, c.at.x});
        const auto [top, bottom] = std::minmax({a.at.y, b.at.y, c.at.y});
        if (right < clip_.x || bottom < clip_.y || left > clip_.right() || top > clip_.bottom()) return;

        const auto lengthIfBent = [](const WeightedCorner& from, const WeightedCorner& to) {
            const double length = (to.at - from.at).length();
            return length * std::abs(to.weight - from.weight) > 2 * mostSlip * (to.weight + from.weight) ? length : 0;
        };
        const std::array lengths{lengthIfBent(a, b), lengthIfBent(b, c), lengthIfBent(c, a)};
        const auto longest = std::ranges::max_element(lengths) - lengths.begin();
        if (lengths[longest] == 0) return addFlat(a, b, c);

        const std::array corners{&a, &b, &c, &a, &b};
        const WeightedCorner &from = *corners[longest], &to = *corners[longest + 1], &apex = *corners[longest + 2];
        // On the screen it is 1 / W that changes evenly.
        WeightedCorner middle = cornerBetween(from, to, from.weight / (from.weight + to.weight));
        middle.at = (from.at + to.at) / 2;
        middle.weight = 2 / (1 / from.weight + 1 / to.weight);
        addSplit(from, middle, apex);
        addSplit(middle, to, apex);
    }

    void addFlat(const TriangleCorner& a, const TriangleCorner& b, const TriangleCorner& c) {
        seam::Triangle& triangle = out_.emplace_back(pattern_);
        const bool shows = byScale_ ? setUpByScale(triangle, a, b, c) : seam::setUpTriangle(triangle, a, b, c, clip_);
        if (!shows) out_.pop_back();
    }

    /// Chooses the filter and the mip level as for a sprite that is stretched like this, but mixes no levels.
    bool setUpByScale(seam::Triangle& triangle, TriangleCorner a, TriangleCorner b, TriangleCorner c) const {
        const auto frameOf = [](Point u, Point v) { return Transform{{u.x, v.x, 0, u.y, v.y, 0, 0, 0, 1}}; };
        if (const auto fromTexels = frameOf(b.texel - a.texel, c.texel - a.texel).inverse()) {
            seam::Warp warp;
            chooseSampling(warp, sampler_, fromTexels->then(frameOf(b.at - a.at, c.at - a.at)), levels_);
            triangle.filter = warp.filter;
            triangle.level = static_cast<std::uint8_t>(warp.level + int{warp.nextLevelWeight > 128});
        }
        const auto shrunk = [&](int side) { return 1.0 * std::max(1, side >> triangle.level) / std::max(1, side); };
        for (TriangleCorner* corner : {&a, &b, &c}) {
            corner->texel.x *= shrunk(triangle.patch.width);
            corner->texel.y *= shrunk(triangle.patch.height);
        }
        return seam::setUpTriangle(triangle, a, b, c, clip_);
    }

    Transform toTarget_;
    IntRect clip_;
    SamplerState sampler_;
    std::uint32_t levels_;
    std::vector<seam::Triangle>& out_;
    /// What all the triangles share.
    seam::Triangle pattern_;
    bool flat_ = toTarget_.isAffine() && toTarget_.m[8] == 1;
    bool byScale_ = dependsOnScale(sampler_, levels_);
};

void checkMesh(const BatchTriangles& mesh, const seam::Capabilities& capabilities) {
    if (!capabilities.triangles)
        fail<NotSupported>("triangles are not supported on the ", backendName(capabilities.kind), " back end");
    checkFinite("the triangles' depth", mesh.depth);
    if (!mesh.transform.isFinite()) throw std::invalid_argument{"the triangles' transform is not finite"};
    const bool indexed = !mesh.indices.empty();
    if (const std::size_t corners = indexed ? mesh.indices.size() : mesh.vertices.size(); corners % 3 != 0)
        fail<std::invalid_argument>("triangles need three ", indexed ? "indices" : "vertices", " each, not ", corners);
    for (const BatchVertex& vertex : mesh.vertices) {
        checkFinite("a vertex's position", vertex.position.x, vertex.position.y);
        if (std::abs(vertex.texel.x) <= seam::cornerTexelReach && std::abs(vertex.texel.y) <= seam::cornerTexelReach)
            continue;
        checkFinite("a vertex's texel", vertex.texel.x, vertex.texel.y);
        fail<std::invalid_argument>("a vertex's texel is past the limit of ", int(seam::cornerTexelReach));
    }
    if (const std::uint32_t highest = indexed ? std::ranges::max(mesh.indices) : 0;
        indexed && highest >= mesh.vertices.size()) {
        fail<std::invalid_argument>("index ", highest, " is past the ", mesh.vertices.size(), " vertices");
    }
}

void addMesh(SpriteQueue& queue, const BatchTriangles& mesh, const seam::Patch& patch, std::uint32_t levels,
             bool straightAlpha) {
    const DeviceUse use{queue.core().users()};
    queue.use(patch.texture);
    const std::span<const BatchVertex> vertices = mesh.vertices;
    const std::span<const std::uint32_t> indices = mesh.indices;
    const auto corner = [&](std::size_t i) -> auto& { return vertices[indices.empty() ? i : indices[i]]; };
    const std::size_t corners = indices.empty() ? vertices.size() : indices.size();
    queue.addTriangles(patch.texture, {.depth = mesh.depth, .straightAlpha = straightAlpha}, [&](auto& triangles) {
        TrianglePlacer placer{queue, mesh.transform, patch, levels, triangles};
        for (std::size_t i = 0; i < corners; i += 3) placer.add(corner(i), corner(i + 1), corner(i + 2));
    });
    queue.commit();
}

}  // namespace

void SpriteBatch::drawTriangles(SpriteArt art, const BatchTriangles& triangles) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkMesh(triangles, queue.core().capabilities());
    const seam::Patch patch = state_->wholePatch(art, triangles.source.has_value());
    const IntRect whole = IntRect::of(patch.size()), source = triangles.source.value_or(whole);
    if (source.empty() || (art.texture != nullptr && !whole.contains(source)))
        fail<std::invalid_argument>("the triangles' source, ", source, ", is not inside their art");
    if (art.texture == nullptr)
        return addMesh(queue, triangles, queue.core().art().patch(art.atlas, art.palette, source), 1, false);
    const std::uint32_t levels = source == whole ? queue.core().textures().authoredLevels(patch.texture) : 1;
    addMesh(queue, triangles, seam::Patch::of(patch.texture, source), levels, queue.straightAlpha());
}

void SpriteBatch::drawTriangles(const BatchTriangles& triangles) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkMesh(triangles, queue.core().capabilities());
    addMesh(queue, triangles, {}, 1, false);
}

}  // namespace weft
