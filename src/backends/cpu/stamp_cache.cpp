#include "backends/cpu/stamp_cache.h"

#include <new>

#include "backends/cpu/kernels.h"

namespace weft::detail::cpu {
namespace {

int stripsFor(int height) { return (height + maskRows - 1) / maskRows + 2; }

/// For each alpha, a fraction f in 32768ths such that d * f rounds as d * (255 - alpha) / 255 does, for every byte d.
///
/// The exact product is at least 1/510 from a tie. The d that comes closest from below and the one from above add up to
/// 255, which leaves f a range more than 1/32768 wide. So if the true fraction rounded down fails, the next one serves.
std::array<std::uint16_t, 256> seeThroughFractions() {
    std::array<std::uint16_t, 256> fractions{};
    for (int shown = 0; shown < 256; ++shown) {
        const int below = std::min(shown * 32768 / 255, 32767);
        bool exact = true;
        for (int d = 0; d < 256; ++d) exact &= (d * below + 16384) >> 15 == (d * shown + 127) / 255;
        fractions[255 - shown] = static_cast<std::uint16_t>(exact ? below : below + 1);
    }
    return fractions;
}

void writeSeeThrough(const Stamp& stamp) {
    static const std::array fractions = seeThroughFractions();
    const std::uint32_t* pixels = stamp.source.row(0);
    std::transform(pixels, stamp.source.row(stamp.source.size.height), stamp.seeThrough,
                   [](std::uint32_t pixel) { return fractions[pixel >> 24]; });
}

}  // namespace

void StampCache::beginPass() {
    forThisPass_.reset();
    if (!std::exchange(starved_, false)) return;
    // Only the oldest page goes, so art that does not all fit keeps nearly all its stamps from frame to frame.
    current_ = (current_ + 1) % pages_.size();
    for (const Kept* kept = pages_[current_].newest; kept != nullptr; kept = kept->older) forget(kept->key);
    pages_[current_].newest = nullptr;
    used_ = 0;
}

const Stamp& StampCache::inPlace(const seam::Patch& patch, int scale) {
    const PixelSize size = patch.size();
    const Stamp stamp{.bounds = {0, 0, size.width * scale, size.height * scale},
                      .filled = (patch.orientation & seam::Filled) != 0,
                      .magnify = scale,
                      .source = sourceOf(textures_, patch),
                      .texture = patch.texture};
    return forThisPass_.copy(std::span{&stamp, 1})[0];
}

const Stamp& StampCache::refresh(const seam::Patch& patch, int scale) {
    const int enlarged = patch.size().area() * scale * scale <= largestEnlargedStamp ? scale : 1;
    const PixelSize size{patch.size().width * enlarged, patch.size().height * enlarged};
    // A target changes without an edit.
    if (size.area() > largestStamp || size.empty() || textures_[patch.texture].desc().use == seam::TextureUse::Target) {
        return inPlace(patch, scale);
    }
    if (count_ * 4 >= entries_.size()) grow();
    const Key key = keyOf(patch, scale);
    Entry& entry = entries_[slotOf(key)];
    if (entry.kept == nullptr) {
        Kept* fresh = allocate(key, patch.texture, size);
        if (fresh == nullptr) return inPlace(patch, scale);
        fresh->stamp.magnify = scale / enlarged;
        fresh->stamp.filled = (patch.orientation & seam::Filled) != 0;
        entry = {key, fresh, 0};
        ++count_;
    }
    Kept& kept = *entry.kept;
    // Asking the texture first leaves the stamp's own memory unread, and out of the processor's cache.
    const bool untouched =
        textures_[patch.palette].edits().editedAt() <= entry.checkedAt &&
        !textures_[patch.texture].edits().changed({patch.x, patch.y, patch.width, patch.height}, entry.checkedAt);
    entry.checkedAt = textures_.edits();
    if (untouched) return kept.stamp;
    if (const auto opacity = copier_.refresh(patch, enlarged, kept.state, kept.pixels, kept.stamp.source.stepY)) {
        kept.stamp.opacity = *opacity;
        trace(kept);
    }
    return kept.stamp;
}

void StampCache::trace(Kept& kept) {
    Stamp& stamp = kept.stamp;
    const int stride = stamp.source.stepY, height = stamp.source.size.height, by = stamp.magnify;
    const IntRect drawn = traceStamp(stamp.source, kept.pixels + stride * height);
    stamp.bounds = {drawn.x * by, drawn.y * by, drawn.width * by, drawn.height * by};
    const bool solid = stamp.opacity != Opacity::Translucent;
    stamp.plainTraits = (solid ? BandEntry::Occludes : 0U) | (by == 1 ? BandEntry::SimpleStamp : 0U);
    if (solid || by != 1) return;
    // Blending a few blank pixels costs less than masking them.
    stamp.bounds.width = (drawn.width + 7) / 8 * 8;
    stamp.bounds.x = std::min(drawn.x, stride - stamp.bounds.width);
    // This is in the newest page, so it lasts as long as the stamp.
    const std::size_t bytes = std::size_t(stride) * height * sizeof(std::uint16_t);
    if (stamp.seeThrough == nullptr) stamp.seeThrough = reinterpret_cast<std::uint16_t*>(takeLines(bytes));
    if (stamp.seeThrough == nullptr) return;
    writeSeeThrough(stamp);
    stamp.plainTraits = BandEntry::Soft;
}

StampCache::Kept* StampCache::allocate(Key key, seam::TextureId texture, PixelSize size) {
    const int stride = size.width <= 8 ? 8 : (size.width + widestVector - 1) / widestVector * widestVector;
    const std::size_t pixels = std::size_t(stride) * size.height;
    const std::size_t words = pixels + stride * stripsFor(size.height) + widestVector;
    constexpr std::size_t headLines = (sizeof(Kept) + sizeof(Line) - 1) / sizeof(Line);
    Line* start = takeLines(headLines * sizeof(Line) + words * sizeof(std::uint32_t));
    if (start == nullptr) return nullptr;
    Page& page = pages_[current_];
    auto* memory = reinterpret_cast<std::uint32_t*>(start + headLines);
    std::fill_n(memory, words, 0);
    const Stamp stamp{.columnMasks = memory + pixels,
                      .source = {.texels = reinterpret_cast<const std::byte*>(memory), .stepY = stride, .size = size},
                      .texture = texture};
    return page.newest = new (start) Kept{stamp, {}, memory, key, page.newest};
}

StampCache::Line* StampCache::takeLines(std::size_t bytes) {
    const std::size_t lines = (bytes + sizeof(Line) - 1) / sizeof(Line);
    if (lines > pageLines) return nullptr;
    if (used_ + lines > pageLines) {
        starved_ = pages_.size() == mostPages_;
        if (starved_) return nullptr;
        pages_.push_back({std::make_unique_for_overwrite<Line[]>(pageLines)});
        current_ = pages_.size() - 1;
        used_ = 0;
    }
    return &pages_[current_].lines[std::exchange(used_, used_ + lines)];
}

void StampCache::forget(Key key) {
    // Each later entry of the run moves back into the gap, unless that would put it before its home.
    const std::size_t mask = entries_.size() - 1;
    std::size_t gap = slotOf(key);
    for (std::size_t next = (gap + 1) & mask; entries_[next].kept != nullptr; next = (next + 1) & mask) {
        if (((next - homeOf(entries_[next].key)) & mask) >= ((next - gap) & mask))
            entries_[std::exchange(gap, next)] = entries_[next];
    }
    entries_[gap] = {};
    --count_;
}

void StampCache::grow() {
    const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * 2));
    for (const Entry& entry : old) {
        if (entry.kept != nullptr) entries_[slotOf(entry.key)] = entry;
    }
}

}  // namespace weft::detail::cpu
