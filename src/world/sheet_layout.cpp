#include "world/sheet_layout.h"

#include <weft/aseprite.h>
#include <weft/error.h>
#include <weft/limits.h>

#include "core/text.h"

namespace weft::detail {
namespace {

void showOnly(AsepriteFile& file, const std::vector<std::string>& names, std::string_view fileName) {
    for (const std::string& name : names) {
        if (std::ranges::find(file.layers, name, &AsepriteLayer::name) == file.layers.end()) {
            fail<std::invalid_argument>(fileName, ": there is no layer \"", printable(name), '"');
        }
    }
    for (AsepriteLayer& layer : file.layers) {
        const bool inShownGroup = layer.parent >= 0 && file.layers[layer.parent].visible;
        layer.visible = std::ranges::count(names, layer.name) > 0 || (layer.visible && inShownGroup);
    }
    for (auto layer = file.layers.rbegin(); layer != file.layers.rend(); ++layer) {
        if (layer->visible && layer->parent >= 0) file.layers[layer->parent].visible = true;
    }
}

/// Rows as long as an atlas allows, so that frames added on a reload do not move the others.
PixelSize packedSize(PixelSize frame, int count, std::string_view name) {
    const int columns = std::clamp(limits::textureSize / frame.width, 1, count);
    const std::int64_t height = std::int64_t{(count + columns - 1) / columns} * frame.height;
    if (frame.width > limits::textureSize || height > limits::textureSize) {
        fail<FileError>(name, ": ", count, " frames of ", frame, " are past the texture size limit of ",
                        limits::textureSize);
    }
    return {columns * frame.width, static_cast<int>(height)};
}

/// Makes the transparent index a hole in any palette, unless a background shows it.
TransparentIndices holesOf(const AsepriteFile& file) {
    const auto opaque = [](const AsepriteLayer& layer) { return layer.background && layer.visible; };
    return std::ranges::any_of(file.layers, opaque) ? TransparentIndices::None
                                                    : TransparentIndices{file.transparentIndex};
}

SheetLayout packFrames(const AsepriteFile& file, std::string_view name) {
    const int count = static_cast<int>(file.frames.size());
    const AtlasManifest slots{.size = packedSize(file.size, count, name), .grid = {file.size}};
    SheetLayout sheet{.picture = {.image = Image{slots.size}}};
    sheet.palettes.resize(file.palettes.size());
    if (file.colorMode == AsepriteColorMode::Indexed) {
        sheet.picture.indices.assign(slots.size.area(), file.transparentIndex);
    }
    for (int index = 0; index < count; ++index) {
        const AsepriteFrame& frame = file.frames[index];
        LoadedImage flat = flatten(file, index);
        paste(flat, sheet.picture, slots[index].position());
        // A flattened frame's palette is padded as far as its own indices reach.
        std::vector<Rgba8>& palette = sheet.palettes[frame.palette];
        if (flat.palette.size() > palette.size()) palette = std::move(flat.palette);
        sheet.paletteOfFrame.push_back(frame.palette);
        sheet.frames.push_back({.source = slots[index], .milliseconds = frame.milliseconds});
        for (const AsepriteCel& cel : frame.cels) {
            if (!cel.note.empty()) sheet.frames.back().notes.push_back(cel.note);
        }
    }
    if (sheet.picture.indexed()) sheet.picture.palette = sheet.palettes[0];
    if (!sheet.picture.indexed() || sheet.palettes.size() == 1) {
        sheet.palettes.clear();
        sheet.paletteOfFrame.clear();
    }
    sheet.tags = file.tags;
    return sheet;
}

SheetLayout cutFrames(LoadedImage picture, std::string_view name, const SpriteSheetOptions& options) {
    if (options.milliseconds < 1) fail<std::invalid_argument>("a frame cannot last ", options.milliseconds, " ms");
    const AtlasManifest slots{.size = packedSize(picture.image.size(), 1, name), .grid = options.grid};
    const bool negative = options.grid.margin < 0 || options.grid.spacing < 0;
    if (negative || slots.slotCount() == 0) {
        fail<std::invalid_argument>(name, ": a grid of ", options.grid.slot, " has no frame in ", slots.size);
    }
    SheetLayout sheet{.picture = std::move(picture), .holes = options.transparent};
    for (int index = 0; index < slots.slotCount(); ++index) {
        sheet.frames.push_back({.source = slots[index], .milliseconds = options.milliseconds});
    }
    return sheet;
}

SheetLayout layOutAseprite(AsepriteFile file, std::string_view name, const SpriteSheetOptions& options) {
    if (!options.layers.empty()) showOnly(file, options.layers, name);
    SheetLayout sheet = options.grid.slot.empty() ? packFrames(file, name) : cutFrames(flatten(file), name, options);
    sheet.holes = holesOf(file);
    sheet.slices = std::move(file.slices);
    return sheet;
}

}  // namespace

SheetLayout layOutSheet(std::span<const std::uint8_t> bytes, std::string_view name, const SpriteSheetOptions& options) {
    if (!isAseprite(bytes) && !options.layers.empty()) {
        fail<std::invalid_argument>(name, ": only an Aseprite file has layers");
    }
    SheetLayout sheet = isAseprite(bytes) ? layOutAseprite(decodeAseprite(bytes, name), name, options)
                                          : cutFrames(decodeImage(bytes, name), name, options);
    for (const AnimationTag& tag : options.tags) {
        if (tag.first < 0 || tag.first > tag.last || tag.last >= std::ssize(sheet.frames) || tag.repeat < 0) {
            fail<std::invalid_argument>(name, ": tag \"", printable(tag.name), "\" cannot play frames ", tag.first,
                                        " to ", tag.last, " of ", sheet.frames.size(), ", ", tag.repeat, " times");
        }
        std::erase_if(sheet.tags, [&](const AnimationTag& old) { return old.name == tag.name; });
        sheet.tags.push_back(tag);
    }
    return sheet;
}

void paste(const LoadedImage& from, LoadedImage& to, IntPoint at) {
    const PixelSize size = from.image.size();
    copyPixels(from.image, to.image.span().cropped({at.x, at.y, size.width, size.height}));
    if (!from.indexed()) to.indices = {};
    if (!to.indexed()) return;
    for (std::ptrdiff_t y = 0; y < size.height; ++y) {
        std::copy_n(&from.indices[y * size.width], size.width, &to.indices[(at.y + y) * to.image.width() + at.x]);
    }
}

}  // namespace weft::detail
