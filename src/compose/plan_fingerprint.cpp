#include <utility>

#include "compose/frame_history.h"
#include "seam/kept_sprites.h"

namespace weft::detail {
namespace {

using namespace seam;

/// Each structured binding names every field, so a field added to the seam does not compile until it is written here.
class PlanWriter {
public:
    PlanWriter(const DeviceCore& core, std::span<TextureId> drawnSpace) : core_{core}, drawn_{drawnSpace} {
        add(core.recovery().generation(), core.textures().artVersion());
    }

    std::uint64_t fingerprint() const { return fields_.value(); }

    void operator()(const DrawPass& pass) {
        const auto& [target, clear, draws] = pass;
        // A preparation cuts a pass in two, and the halves must read as the whole.
        if (std::exchange(drawingInto_, target) != target || clear) {
            add(Mark::DrawPass, target, clear.has_value(), clear.value_or(Rgba8{}));
        }
        for (const Draw& draw : draws) {
            add(Mark::Draw, draw.index());
            std::visit(*this, draw);
        }
        drawn_[drawnCount_++] = target;
    }

    void operator()(const ShaderPass& pass) {
        const auto& [target, format, clear, shader, inputs, rects, data, combine, textures] = pass;
        drawingInto_ = TextureId::None;
        add(Mark::ShaderPass, target, format, clear, shader, combine);
        for (const TextureId input : inputs) addInput(input);
        for (const TextureId texture : textures) addInput(texture);
        addItems(rects);
        addItems(data);
        drawn_[drawnCount_++] = target;
    }

    void operator()(const QuadBatch& batch) {
        const auto& [quads, warps, first, count, clip, blending, scale, block, offset, sprites, boxes] = batch;
        add(first, count, clip, blending, scale, block, offset, sprites != nullptr);
        if (!boxes.empty()) addItems(boxes);
        if (sprites != nullptr) {
            const auto& [looks, pixels, motions, order, moment] = *sprites;
            add(moment);
            addItems(looks);
            addItems(pixels);
            addItems(motions);
            addItems(order);
            return;
        }
        if (quads.buffer != BufferId::None) {
            addItems(quads);
            addItems(warps);
            return;
        }
        // Many batches may share one long list.
        addItems(quads.items.subspan(first, count));
        for (const Quad& quad : quads.items.subspan(first, count)) {
            if (quad.warp != 0) add(warps.items[quad.warp - 1]);
        }
    }

    void operator()(const TileMap& map) {
        const auto& [cells, patches, size, tileSize, wrapX, wrapY, scroll, rowScroll, columnScroll, warp, clip, scale,
                     tint, blend] = map;
        add(size, tileSize, wrapX, wrapY, scroll, clip, scale, tint, blend, warp.has_value());
        addItems(cells);
        addItems(patches);
        addItems(rowScroll);
        addItems(columnScroll);
        if (patches.items.size() == 1) addInput(patches.items[0].texture);
        if (!warp) return;
        const auto& [projection, fraction, footprint, stretch, block] = *warp;
        add(projection, fraction, footprint, stretch, block);
    }

    void operator()(const TriangleBatch& batch) {
        const auto& [triangles, clip, blending] = batch;
        add(clip, blending);
        addItems(triangles);
        for (const Triangle& triangle : triangles) addInput(triangle.patch.texture);
    }

private:
    enum class Mark : std::uint8_t { DrawPass, ShaderPass, Draw };

    void add(const auto&... fields) { fields_.add(fields...); }

    template <class T>
    void addItems(std::span<const T> items) {
        fields_.addItems(items);
    }

    template <class T>
    void addItems(const Retained<T>& retained) {
        if (retained.buffer == BufferId::None) {
            addItems(retained.items);
        } else {
            add(retained.buffer, retained.version);
        }
    }

    /// What an earlier pass of the list drew is written already, and its version moves on every frame.
    void addInput(TextureId id) {
        const auto drawn = drawn_.first(drawnCount_);
        const bool outside = id != TextureId::None && std::find(drawn.rbegin(), drawn.rend(), id) == drawn.rend();
        add(id, outside ? core_.textures().version(id) : 0);
    }

    Fingerprint fields_;
    const DeviceCore& core_;
    std::span<TextureId> drawn_;
    std::size_t drawnCount_ = 0;
    TextureId drawingInto_ = TextureId::None;
};

}  // namespace

std::uint64_t fingerprintOf(PassList& passes) {
    const std::span<const Pass> list = passes.passes();
    PlanWriter writer{passes.core(), passes.arena().allocate<TextureId>(list.size())};
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (!passes.isPreparation(i)) std::visit(writer, list[i]);
    }
    return writer.fingerprint() ^ passes.dependencies();
}

}  // namespace weft::detail
