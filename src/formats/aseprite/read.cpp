// Follows docs/ase-file-specs.md in Aseprite's repository. Pixels are expanded last, once the whole file has been
// walked, so that a file past a limit or cut short costs no memory.
#include <weft/aseprite.h>
#include <weft/limits.h>

#include <map>

#include "core/files.h"
#include "formats/aseprite/outline.h"
#include "formats/common/byte_reader.h"
#include "formats/common/inflate.h"
#include "formats/raster/raster.h"

namespace weft {

using namespace detail;

namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr int fileMagic = 0xA5E0;
constexpr int frameMagic = 0xF1FA;
constexpr std::size_t paletteSize = 256;

enum class Chunk {
    Palette8Bit = 0x0004,
    Palette6Bit = 0x0011,
    Layer = 0x2004,
    Cel = 0x2005,
    CelExtra = 0x2006,
    Tags = 0x2018,
    Palette = 0x2019,
    UserData = 0x2020,
    Slice = 0x2022,
    Tileset = 0x2023,
};

enum class CelType { Raw, Linked, Compressed, Tilemap };

/// How a tilemap packs a tile into a number.
struct TileFormat {
    int bytes = 0;
    std::uint32_t index = 0, flipX = 0, flipY = 0, flipDiagonal = 0;
};

/// Bytes that have yet to be expanded.
struct Packed {
    ByteReader data;
    std::uint64_t size = 0;
    bool compressed = true;
    TileFormat tiles{};

    std::vector<std::uint8_t> expand() {
        if (size == 0) return {};
        const std::string where = data.where();
        if (compressed) return decompress(Compression::Zlib, data.rest(), size, where);
        const Bytes raw = data.bytes(size);
        return {raw.begin(), raw.end()};
    }
};

std::vector<AsepriteTile> unpackTiles(Bytes bytes, const TileFormat& format) {
    ByteReader in{bytes, "tiles"};
    std::vector<AsepriteTile> tiles(bytes.size() / format.bytes);
    for (AsepriteTile& tile : tiles) {
        const std::uint32_t bits = in.number(format.bytes);
        tile = {bits & format.index, (bits & format.flipX) != 0, (bits & format.flipY) != 0,
                (bits & format.flipDiagonal) != 0};
    }
    return tiles;
}

/// The body of a frame or chunk, which starts with a size that counts itself.
ByteReader sizedBlock(ByteReader& in) {
    const std::uint32_t size = in.u32();
    if (size < sizeof size) in.refuse("a block cannot be ", size, " bytes long");
    return in.part(size - sizeof size);
}

class AsepriteReader {
public:
    AsepriteFile read(ByteReader in, bool withPixels) && {
        const int frameCount = readHeader(in.part(128));
        for (int frame = 0; frame < frameCount; ++frame) readFrame(sizedBlock(in));
        linkTilesets(in);
        if (withPixels) expandPixels();
        for (AnimationTag& tag : file_.tags) {
            // Aseprite can leave a tag hanging past frames that were removed.
            tag.last = std::min(tag.last, frameCount - 1);
            tag.first = std::min(tag.first, tag.last);
        }
        return std::move(file_);
    }

private:
    /// Returns the number of frames.
    int readHeader(ByteReader in) {
        in.skip(6);
        const int frameCount = in.u16();
        if (frameCount == 0) in.refuse("the sprite has no frames");
        file_.size = {in.u16(), in.u16()};
        if (file_.size.empty()) in.refuse("a sprite cannot be ", file_.size);
        if (file_.size.area() > limits::imagePixels) {
            in.refuse(file_.size, " is past the image size limit of ", limits::imagePixels, " pixels");
        }
        const int depth = in.u16();
        if (depth != 8 && depth != 16 && depth != 32) in.refuse("unknown colour depth ", depth);
        file_.colorMode = static_cast<AsepriteColorMode>(depth / 8);
        const std::uint32_t flags = in.u32();
        layersHaveOpacity_ = (flags & 1) != 0;
        file_.composeGroups = (flags & 2) != 0;
        defaultMilliseconds_ = std::max(1, in.u16());
        in.skip(8);
        file_.transparentIndex = in.u8();
        in.skip(3);
        const std::size_t colorCount = in.u16();
        file_.palettes.emplace_back(colorCount == 0 ? paletteSize : std::min(colorCount, paletteSize), colors::black);
        const PixelSize pixel{in.u8(), in.u8()};
        if (!pixel.empty()) file_.pixelAspect = static_cast<double>(pixel.width) / pixel.height;
        file_.grid = {in.i16(), in.i16(), in.u16(), in.u16()};
        return frameCount;
    }

    void readFrame(ByteReader in) {
        if (in.u16() != frameMagic) in.refuse("frame ", file_.frames.size(), " has a damaged header");
        const std::uint32_t shortCount = in.u16();
        const int milliseconds = in.u16();
        in.skip(2);
        const std::uint32_t longCount = in.u32();
        file_.frames.push_back({.milliseconds = milliseconds > 0 ? milliseconds : defaultMilliseconds_,
                                .palette = static_cast<int>(file_.palettes.size()) - 1});
        awaitingNotes_.clear();
        for (std::uint32_t left = longCount > 0 ? longCount : shortCount; left > 0; --left) readChunk(sizedBlock(in));
    }

    void readChunk(ByteReader in) {
        const auto type = static_cast<Chunk>(in.u16());
        if (type != Chunk::UserData && type != Chunk::CelExtra) awaitingNotes_.clear();
        switch (type) {
        case Chunk::Palette8Bit: return readOldPalette(in, 255);
        case Chunk::Palette6Bit: return readOldPalette(in, 63);
        case Chunk::Layer: return readLayer(in);
        case Chunk::Cel: return readCel(in);
        case Chunk::Tags: return readTags(in);
        case Chunk::Palette: return readPalette(in);
        case Chunk::UserData: return readUserData(in);
        case Chunk::Slice: return readSlice(in);
        case Chunk::Tileset: return readTileset(in);
        default: return;
        }
    }

    /// The palette from this frame on, to change.
    std::vector<Rgba8>& editPalette() {
        const std::size_t frame = file_.frames.size() - 1;
        if (frame > 0 && file_.frames[frame].palette == file_.frames[frame - 1].palette) {
            file_.palettes.push_back(file_.palettes.back());
            ++file_.frames[frame].palette;
        }
        return file_.palettes.back();
    }

    void setColor(std::uint64_t index, Rgba8 color) {
        if (index >= paletteSize) return;
        std::vector<Rgba8>& palette = editPalette();
        if (index >= palette.size()) palette.resize(index + 1, colors::black);
        palette[index] = color;
    }

    void readOldPalette(ByteReader& in, int brightest) {
        if (hasNewPalette_) return;
        const auto channel = [&] {
            return static_cast<std::uint8_t>(std::min(255, (in.u8() * 255 + brightest / 2) / brightest));
        };
        std::uint64_t index = 0;
        for (int packets = in.u16(); packets > 0; --packets) {
            index += in.u8();
            const int count = in.u8();
            for (int left = count > 0 ? count : 256; left > 0; --left) {
                setColor(index++, {channel(), channel(), channel()});
            }
        }
    }

    void readPalette(ByteReader& in) {
        hasNewPalette_ = true;
        editPalette().resize(std::min<std::size_t>(in.u32(), paletteSize), colors::black);
        const std::uint64_t first = in.u32();
        const std::uint64_t last = in.u32();
        in.skip(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool named = (in.u16() & 1) != 0;
            setColor(index, {in.u8(), in.u8(), in.u8(), in.u8()});
            if (named) in.skip(in.u16());
        }
    }

    void readLayer(ByteReader& in) {
        const int flags = in.u16();
        const int kind = in.u16();
        if (kind > static_cast<int>(AsepriteLayerKind::Tilemap)) in.refuse("unknown layer type ", kind);
        const int level = in.u16();
        in.skip(4);
        const int blend = in.u16();
        const std::uint8_t opacity = in.u8();
        in.skip(3);
        AsepriteLayer layer{.name = in.string(),
                            .kind = static_cast<AsepriteLayerKind>(kind),
                            .parent = enterLevel(in, level),
                            .visible = (flags & 1) != 0,
                            .background = (flags & 8) != 0,
                            .reference = (flags & 64) != 0};
        const bool isGroup = layer.kind == AsepriteLayerKind::Group;
        if (isGroup ? file_.composeGroups : !layer.background) {
            if (blend > static_cast<int>(AsepriteBlendMode::Divide)) in.refuse("unknown blend mode ", blend);
            layer.blend = static_cast<AsepriteBlendMode>(blend);
            if (layersHaveOpacity_) layer.opacity = opacity;
        }
        if (layer.kind == AsepriteLayerKind::Tilemap) layer.tileset = in.i32();
        if (isGroup) openGroups_.push_back(static_cast<int>(file_.layers.size()));
        awaitingNotes_.push_back(&file_.layers.emplace_back(std::move(layer)).note);
    }

    /// Closes the groups that a layer at `level` is outside, and returns the one that holds it.
    int enterLevel(const ByteReader& in, int level) {
        if (level > limits::nesting) in.refuse("groups are past the nesting limit of ", limits::nesting);
        if (level > std::ssize(openGroups_)) in.refuse("a layer at level ", level, " has no group round it");
        if (file_.composeGroups && file_.size.area() * (level + 1) > limits::imagePixels) {
            in.refuse("groups of ", file_.size, " nested ", level, " deep are past the image size limit of ",
                      limits::imagePixels, " pixels");
        }
        openGroups_.resize(level);
        return level > 0 ? openGroups_.back() : -1;
    }

    void readCel(ByteReader& in) {
        AsepriteCel cel{.layer = in.u16(), .position = IntPoint{in.i16(), in.i16()}, .opacity = in.u8()};
        const int type = in.u16();
        cel.zIndex = in.i16();
        in.skip(5);
        if (cel.layer >= std::ssize(file_.layers)) in.refuse("a cel is on layer ", cel.layer, ", which is missing");
        if (type > static_cast<int>(CelType::Tilemap)) in.refuse("unknown cel type ", type);
        if (static_cast<CelType>(type) == CelType::Linked) {
            const int frame = in.u16();
            const auto found = celPlaces_.find({frame, cel.layer});
            if (found == celPlaces_.end()) in.refuse("a cel is linked to frame ", frame, ", which has none");
            const AsepriteCel& original = file_.frames[frame].cels[found->second];
            cel.image = original.image;
            cel.note = original.note;
            charge(in, cel.note.size());
        } else {
            cel.image = readImage(in, static_cast<CelType>(type), file_.layers[cel.layer]);
        }
        std::vector<AsepriteCel>& cels = file_.frames.back().cels;
        if (!celPlaces_.try_emplace({static_cast<int>(file_.frames.size()) - 1, cel.layer}, cels.size()).second) {
            in.refuse("layer ", cel.layer, " has two cels in one frame");
        }
        awaitingNotes_.push_back(&cels.emplace_back(std::move(cel)).note);
    }

    int readImage(ByteReader& in, CelType type, const AsepriteLayer& layer) {
        if (layer.kind != (type == CelType::Tilemap ? AsepriteLayerKind::Tilemap : AsepriteLayerKind::Image)) {
            in.refuse("a cel is of the wrong type for layer \"", printable(layer.name), '"');
        }
        const PixelSize size{in.u16(), in.u16()};
        if (size.area() > file_.size.area() + limits::celOverhang) {
            in.refuse("a cel of ", size, " is past the limit of ", limits::celOverhang, " pixels more than the canvas");
        }
        TileFormat tiles;
        if (type == CelType::Tilemap) {
            const int bits = in.u16();
            if (bits != 8 && bits != 16 && bits != 32) in.refuse("a tile cannot have ", bits, " bits");
            tiles = {bits / 8, in.u32(), in.u32(), in.u32(), in.u32()};
            in.skip(10);
            charge(in, size.area() * sizeof(AsepriteTile));
        }
        const std::uint64_t bytes = size.area() * (tiles.bytes > 0 ? tiles.bytes : pixelBytes());
        charge(in, bytes);
        packedImages_.push_back({in, bytes, type != CelType::Raw, tiles});
        file_.images.push_back({.size = size});
        return static_cast<int>(file_.images.size()) - 1;
    }

    void readTileset(ByteReader& in) {
        const int id = in.i32();
        const std::uint32_t flags = in.u32();
        AsepriteTileset tileset{.tileCount = in.i32(), .zeroIsEmpty = (flags & 4) != 0};
        tileset.tileSize = {in.u16(), in.u16()};
        if (tileset.tileSize.empty() || tileset.tileCount < 0) {
            in.refuse("a tileset cannot have ", tileset.tileCount, " tiles of ", tileset.tileSize);
        }
        in.skip(16);
        tileset.name = in.string();
        if ((flags & 1) != 0) in.skip(8);
        const bool embedded = (flags & 2) != 0;
        if (!embedded && tileset.tileCount > 0) {
            tilesetPlaces_[id] = external;
            return;
        }
        const std::int64_t area = tileset.tileSize.area() * tileset.tileCount;
        if (area > limits::celOverhang) {
            in.refuse("a tileset of ", area, " pixels is past the limit of ", limits::celOverhang);
        }
        const std::uint64_t bytes = area * pixelBytes();
        charge(in, bytes);
        packedTilesets_.push_back({in.part(bytes > 0 ? in.u32() : 0), bytes});
        tilesetPlaces_[id] = static_cast<int>(file_.tilesets.size());
        file_.tilesets.push_back(std::move(tileset));
    }

    void readTags(ByteReader& in) {
        const std::size_t before = file_.tags.size();
        const int count = in.u16();
        in.skip(8);
        for (int i = 0; i < count; ++i) {
            AnimationTag& tag = file_.tags.emplace_back(AnimationTag{.first = in.u16(), .last = in.u16()});
            const int direction = in.u8();
            if (direction > static_cast<int>(PlayDirection::PingPongReverse)) {
                in.refuse("unknown tag direction ", direction);
            }
            tag.direction = static_cast<PlayDirection>(direction);
            tag.repeat = in.u16();
            in.skip(10);
            tag.name = in.string();
        }
        for (std::size_t i = file_.tags.size(); i > before; --i) awaitingNotes_.push_back(&file_.tags[i - 1].note);
    }

    void readSlice(ByteReader& in) {
        const std::uint32_t keyCount = in.u32();
        const std::uint32_t flags = in.u32();
        in.skip(4);
        Slice& slice = file_.slices.emplace_back(Slice{.name = in.string()});
        // Bounded, so that a game can add these numbers without overflow.
        const auto number = [&] { return std::clamp(in.i32(), -(1 << 28), 1 << 28); };
        const auto rectangle = [&] { return IntRect{number(), number(), number(), number()}; };
        for (std::uint32_t i = 0; i < keyCount; ++i) {
            SliceKey& key = slice.keys.emplace_back(SliceKey{.frame = number(), .bounds = rectangle()});
            if ((flags & 1) != 0) key.center = rectangle();
            if ((flags & 2) != 0) key.pivot = IntPoint{number(), number()};
        }
        std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
        awaitingNotes_.push_back(&slice.note);
    }

    void readUserData(ByteReader& in) {
        if (awaitingNotes_.empty()) return;
        if ((in.u32() & 1) != 0) *awaitingNotes_.back() = in.string();
        awaitingNotes_.pop_back();
    }

    /// Turns each tilemap's tileset ID into a place in the list.
    void linkTilesets(const ByteReader& in) {
        for (AsepriteLayer& layer : file_.layers) {
            if (layer.kind != AsepriteLayerKind::Tilemap) continue;
            const auto found = tilesetPlaces_.find(layer.tileset);
            if (found == tilesetPlaces_.end()) {
                in.refuse("tileset ", layer.tileset, " of layer \"", printable(layer.name), "\" is missing");
            }
            if (found->second == external) {
                in.refuse("layer \"", printable(layer.name),
                          "\" has an external tileset; embed its tiles in this file");
            }
            layer.tileset = found->second;
        }
    }

    void expandPixels() {
        for (std::size_t i = 0; i < packedImages_.size(); ++i) {
            Packed& packed = packedImages_[i];
            if (packed.tiles.bytes > 0) {
                file_.images[i].tiles = unpackTiles(packed.expand(), packed.tiles);
            } else {
                file_.images[i].pixels = packed.expand();
            }
        }
        for (std::size_t i = 0; i < packedTilesets_.size(); ++i) file_.tilesets[i].pixels = packedTilesets_[i].expand();
    }

    void charge(const ByteReader& in, std::uint64_t bytes) {
        expandedBytes_ += bytes;
        if (expandedBytes_ > limits::fileBytes) {
            in.refuse("the cels are past the decompressed size limit of ", limits::fileBytes, " bytes");
        }
    }

    int pixelBytes() const { return static_cast<int>(file_.colorMode); }

    static constexpr int external = -1;

    AsepriteFile file_;
    bool layersHaveOpacity_ = false;
    bool hasNewPalette_ = false;
    int defaultMilliseconds_ = 0;
    std::uint64_t expandedBytes_ = 0;
    std::vector<int> openGroups_;
    /// What the user data chunks that follow belong to, the next one last.
    std::vector<std::string*> awaitingNotes_;
    /// By frame and layer.
    std::map<std::pair<int, int>, std::size_t> celPlaces_;
    std::map<int, int> tilesetPlaces_;
    std::vector<Packed> packedImages_;
    std::vector<Packed> packedTilesets_;
};

AsepriteFile readAseprite(Bytes bytes, std::string_view name, bool withPixels) {
    if (!isAseprite(bytes)) fail<FileError>(name, bytes.empty() ? ": the file is empty" : ": not an Aseprite file");
    return AsepriteReader{}.read({bytes, name}, withPixels);
}

}  // namespace

bool isAseprite(Bytes bytes) {
    // A JPEG has the length of its first segment there.
    return bytes.size() >= 6 && (bytes[4] | bytes[5] << 8) == fileMagic && rasterFormatOf(bytes) != RasterFormat::Jpeg;
}

AsepriteFile decodeAseprite(Bytes bytes, std::string_view name) { return readAseprite(bytes, name, true); }

AsepriteFile detail::readAsepriteOutline(Bytes bytes, std::string_view name) {
    return readAseprite(bytes, name, false);
}

AsepriteFile loadAseprite(const std::filesystem::path& path) { return decodeAseprite(readFile(path), pathText(path)); }

LoadedImage decodeImage(Bytes bytes, std::string_view name) {
    return isAseprite(bytes) ? flatten(decodeAseprite(bytes, name)) : decodeRaster(bytes, name);
}

LoadedImage loadImage(const std::filesystem::path& path) { return decodeImage(readFile(path), pathText(path)); }

}  // namespace weft
