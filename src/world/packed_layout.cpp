// A packed sheet's frames are made whole and upright again, in an atlas of Weft's own. A frame is then a plain
// rectangle, so flips, turns, origins, slices and effects all work on it as on any other, and pages cost no change of
// texture.
#include <weft/error.h>
#include <weft/limits.h>

#include <map>
#include <tuple>

#include "core/files.h"
#include "core/text.h"
#include "formats/packed/packed_sheet.h"
#include "formats/raster/pixels.h"
#include "world/sheet_layout.h"
#include "world/shelves.h"

namespace weft::detail {
namespace {

/// Gives each frame its place, and returns the atlas's size. One that has the name and size of a frame of `before`
/// stays where that was, so that a sprite which the game still holds shows the same frame after a reload.
std::optional<PixelSize> placeFrames(std::vector<SheetFrame>& frames, std::span<const SheetFrame> before) {
    using Likeness = std::tuple<std::string_view, int, int>;
    const auto likeness = [](const SheetFrame& of) { return Likeness{of.name, of.source.width, of.source.height}; };
    std::multimap<Likeness, IntRect> kept;
    IntRect taken;
    for (const SheetFrame& old : before) {
        kept.emplace(likeness(old), old.source);
        taken = taken.united(old.source);
    }
    std::vector<IntRect*> unplaced;
    for (SheetFrame& frame : frames) {
        const auto found = kept.lower_bound(likeness(frame));
        if (found != kept.end() && found->first == likeness(frame)) {
            frame.source = kept.extract(found).mapped();
        } else {
            unplaced.push_back(&frame.source);
        }
    }
    const std::optional<PixelSize> size = shelve(unplaced, taken.bottom());
    return size ? std::optional{PixelSize{std::max(size->width, taken.right()), size->height}} : std::nullopt;
}

/// An index for what was trimmed: a hole, a transparent colour, or a new one. Nothing if the palette is full.
std::optional<std::uint8_t> blankIndex(const std::vector<Rgba8>& palette, const TransparentIndices& holes) {
    for (const std::uint32_t hole : holes.indices()) {
        if (hole < 256) return static_cast<std::uint8_t>(hole);
    }
    const auto index = std::ranges::find(palette, 0, &Rgba8::a) - palette.begin();
    return index < 256 ? std::optional{static_cast<std::uint8_t>(index)} : std::nullopt;
}

}  // namespace

SheetLayout layOutPacked(PackedSheet packed, std::string_view name, const SpriteSheetOptions& options,
                         std::span<const SheetFrame> before) {
    if (!options.grid.slot.empty()) fail<std::invalid_argument>(name, ": a packed sheet cannot be cut by a grid");
    SheetLayout sheet{.tags = std::move(packed.tags), .slices = std::move(packed.slices)};
    for (PackedFrame& frame : packed.frames) {
        sheet.frames.push_back({.source = IntRect::of(frame.size),
                                .milliseconds = durationOf(frame.milliseconds, options),
                                .notes = std::move(frame.notes),
                                .name = std::move(frame.name),
                                .pivot = frame.pivot});
    }
    for (const PackedPage& page : packed.pages) sheet.pages.push_back(page.path);
    std::optional<PixelSize> size = placeFrames(sheet.frames, before);
    if (!size) size = placeFrames(sheet.frames, {});
    if (!size) {
        fail<FileError>(name, ": its ", sheet.frames.size(), " frames, untrimmed, are past the texture size limit of ",
                        limits::textureSize);
    }

    const LoadedImage& first = packed.pages[0].picture;
    const std::optional<std::uint8_t> blank = blankIndex(first.palette, options.transparent);
    sheet.picture = blankLike(first, *size, blank.value_or(0));
    for (int i = 0; i < std::ssize(sheet.frames); ++i) {
        paste(unpackFrame(packed, i, blank), sheet.picture, sheet.frames[i].source.position());
    }
    std::vector<std::uint32_t> holes = options.transparent.indices();
    if (blank && holes.empty()) holes.push_back(*blank);
    sheet.holes = TransparentIndices{std::move(holes)};
    return sheet;
}

}  // namespace weft::detail
