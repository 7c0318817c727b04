#include "support/aseprite_builder.h"

#include <zlib.h>

namespace weft::test {
namespace {

struct Fields {
    Fields& numbers(int width, std::initializer_list<std::int64_t> values) {
        for (const std::int64_t value : values) {
            for (int i = 0; i < width; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> 8 * i));
        }
        return *this;
    }
    Fields& u8(auto... values) { return numbers(1, {static_cast<std::int64_t>(values)...}); }
    Fields& u16(auto... values) { return numbers(2, {static_cast<std::int64_t>(values)...}); }
    Fields& u32(auto... values) { return numbers(4, {static_cast<std::int64_t>(values)...}); }
    Fields& zeros(std::size_t count) { return raw(Bytes(count)); }
    Fields& string(std::string_view letters) { return u16(letters.size()).raw({letters.begin(), letters.end()}); }
    Fields& rectangle(IntRect area) { return u32(area.x, area.y, area.width, area.height); }
    Fields& raw(const Bytes& more) {
        std::ranges::copy(more, std::back_inserter(bytes));
        return *this;
    }

    Bytes bytes;
};

Fields celHeader(const CelFields& cel, int type) {
    return Fields{}.u16(cel.layer, cel.at.x, cel.at.y).u8(cel.opacity).u16(type, cel.zIndex).zeros(5);
}

}  // namespace

Bytes zlibPacked(std::span<const std::uint8_t> bytes) {
    uLongf size = compressBound(bytes.size());
    Bytes packed(size);
    compress(packed.data(), &size, bytes.data(), bytes.size());
    packed.resize(size);
    return packed;
}

Bytes bytesOf(const std::vector<Rgba8>& pixels) {
    Fields out;
    for (const Rgba8 pixel : pixels) out.u8(pixel.r, pixel.g, pixel.b, pixel.a);
    return out.bytes;
}

AsepriteBuilder::AsepriteBuilder(PixelSize canvas, AsepriteColorMode colorMode, int milliseconds)
    : canvas_{canvas}, colorMode_{colorMode}, frames_{{.milliseconds = milliseconds}} {}

AsepriteBuilder& AsepriteBuilder::frame(int milliseconds) {
    frames_.push_back({.milliseconds = milliseconds});
    return *this;
}

AsepriteBuilder& AsepriteBuilder::layer(const LayerFields& layer) {
    Fields out;
    out.u16(layer.flags, layer.kind, layer.level, 0, 0, layer.blend).u8(layer.opacity).zeros(3).string(layer.name);
    if (layer.kind == AsepriteLayerKind::Tilemap) out.u32(layer.tileset);
    return chunk(0x2004, out.bytes);
}

AsepriteBuilder& AsepriteBuilder::cel(const CelFields& cel, const Bytes& pixels) {
    return chunk(0x2005, celHeader(cel, 2).u16(cel.size.width, cel.size.height).raw(zlibPacked(pixels)).bytes);
}

AsepriteBuilder& AsepriteBuilder::rawCel(const CelFields& cel, const Bytes& pixels) {
    return chunk(0x2005, celHeader(cel, 0).u16(cel.size.width, cel.size.height).raw(pixels).bytes);
}

AsepriteBuilder& AsepriteBuilder::fill(const CelFields& cel, Rgba8 color) {
    return this->cel(cel, bytesOf(std::vector<Rgba8>(cel.size.area(), color)));
}

AsepriteBuilder& AsepriteBuilder::linkedCel(const CelFields& cel, int frame) {
    return chunk(0x2005, celHeader(cel, 1).u16(frame).bytes);
}

AsepriteBuilder& AsepriteBuilder::tilemapCel(const CelFields& cel, const std::vector<std::uint32_t>& tiles) {
    Fields cells;
    for (const std::uint32_t tile : tiles) cells.u32(tile);
    Fields out = celHeader(cel, 3);
    out.u16(cel.size.width, cel.size.height, 32).u32(0x1FFFFFFF, flipX, flipY, flipDiagonal).zeros(10);
    return chunk(0x2005, out.raw(zlibPacked(cells.bytes)).bytes);
}

AsepriteBuilder& AsepriteBuilder::tileset(int id, PixelSize tile, int count, const Bytes& pixels) {
    Fields out;
    out.u32(id, pixels.empty() ? 5 : 6, count).u16(tile.width, tile.height, 1).zeros(14).string("tiles");
    const Bytes packed = zlibPacked(pixels);
    return chunk(0x2023, (pixels.empty() ? out.u32(1, 0) : out.u32(packed.size()).raw(packed)).bytes);
}

AsepriteBuilder& AsepriteBuilder::palette(const std::vector<Rgba8>& colors, int first) {
    Fields out;
    out.u32(first + colors.size(), first, first + colors.size() - 1).zeros(8);
    for (const Rgba8 color : colors) out.u16(0).raw(bytesOf({color}));
    return chunk(0x2019, out.bytes);
}

AsepriteBuilder& AsepriteBuilder::tags(const std::vector<AnimationTag>& tags) {
    Fields out;
    out.u16(tags.size()).zeros(8);
    for (const AnimationTag& tag : tags) {
        out.u16(tag.first, tag.last).u8(tag.direction).u16(tag.repeat).zeros(10).string(tag.name);
    }
    return chunk(0x2018, out.bytes);
}

AsepriteBuilder& AsepriteBuilder::slice(const Slice& slice) {
    Fields out;
    out.u32(slice.keys.size(), (slice.keys[0].center ? 1 : 0) | (slice.keys[0].pivot ? 2 : 0), 0).string(slice.name);
    for (const SliceKey& key : slice.keys) {
        out.u32(key.frame).rectangle(key.bounds);
        if (key.center) out.rectangle(*key.center);
        if (key.pivot) out.u32(key.pivot->x, key.pivot->y);
    }
    return chunk(0x2022, out.bytes);
}

AsepriteBuilder& AsepriteBuilder::note(std::string_view words) {
    return chunk(0x2020, Fields{}.u32(1).string(words).bytes);
}

AsepriteBuilder& AsepriteBuilder::chunk(int type, const Bytes& body) {
    Frame& frame = frames_.back();
    frame.chunks = std::move(Fields{std::move(frame.chunks)}.u32(body.size() + 6).u16(type).raw(body).bytes);
    ++frame.chunkCount;
    return *this;
}

Bytes AsepriteBuilder::bytes() const {
    Fields body;
    for (const Frame& frame : frames_) {
        body.u32(frame.chunks.size() + 16).u16(0xF1FA, std::min(frame.chunkCount, 0xFFFF), frame.milliseconds, 0);
        body.u32(frame.chunkCount).raw(frame.chunks);
    }
    Fields out;
    out.u32(body.bytes.size() + 128).u16(0xA5E0, frames_.size(), canvas_.width, canvas_.height);
    out.u16(8 * static_cast<int>(colorMode_)).u32(flags).u16(70).zeros(8).u8(transparentIndex).zeros(3).u16(1);
    return out.zeros(94).raw(body.bytes).bytes;
}

}  // namespace weft::test
