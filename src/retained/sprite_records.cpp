#include "retained/sprite_records.h"

#include "retained/chunks.h"
#include "retained/motions.h"

namespace weft::detail::retained {
namespace {

seam::SpriteLook lookOf(const Sprite& sprite, const seam::Patch& patch, float earlierAlpha, double scale) {
    const auto biased = [scale](float origin) {
        return static_cast<std::uint16_t>(snap(origin, scale) + seam::originBias);
    };
    const float fade = earlierAlpha - sprite.alpha;
    return {patch,
            sprite.tint,
            sprite.alpha,
            std::isfinite(fade) ? fade : 0,
            biased(sprite.origin.x),
            biased(sprite.origin.y)};
}

}  // namespace

template <class Record>
void SpriteRecords::List<Record>::open(const SpriteStore& store) {
    known = items.size();
    pageVersions.resize(store.pages().size());
    items.resize(store.size());
}

template <class Record>
void SpriteRecords::List<Record>::offer(std::size_t first, std::span<const Record> made) {
    const std::span<const std::byte> bytes = std::as_bytes(made);
    const std::span<std::byte> kept = std::as_writable_bytes(std::span{items}.subspan(first));
    if (first + made.size() <= known && std::memcmp(kept.data(), bytes.data(), bytes.size()) == 0) return;
    std::memcpy(kept.data(), bytes.data(), bytes.size());
    pageVersions[first / seam::itemsInPage] = version + 1;
}

template <class Record>
bool SpriteRecords::List<Record>::close(std::span<const std::uint32_t> pages) {
    if (std::ranges::none_of(pages, [&](std::uint32_t page) { return pageVersions[page] > version; })) return false;
    ++version;
    return true;
}

bool SpriteRecords::update(const SpriteStore& store, SpriteStore::Changes SpriteStore::Page::* part, const auto& make,
                           auto&... lists) {
    const std::span<const SpriteStore::Page> pages = store.pages();
    (lists.open(store), ...);
    duePages_.clear();
    duePages_.reserve(looks_.pageVersions.capacity());
    for (std::uint32_t page = 0; page < pages.size(); ++page) {
        if ((pages[page].*part).version > seen_) duePages_.push_back(page);
    }
    inChunks(core_.threads(), duePages_.size(), seam::itemsInPage, [&](std::size_t begin, std::size_t end) {
        for (const std::uint32_t page : std::span{duePages_}.subspan(begin, end - begin)) {
            const auto [first, last] = store.spritesOf(page);
            make(first, last - first);
        }
    });
    return (int{lists.close(duePages_)} + ...) > 0;
}

bool SpriteRecords::update(const SpriteStore& store) {
    if (seen_ == store.version()) return false;
    const double scale = scale_;
    const auto makeLooks = [&](std::size_t first, std::size_t count) {
        std::array<seam::SpriteLook, seam::itemsInPage> looks;
        for (std::size_t i = first; i < first + count; ++i)
            looks[i - first] = lookOf(store.sprites()[i], store.patches()[i], store.earlierStyles()[i].alpha, scale);
        looks_.offer(first, {looks.data(), count});
    };
    const auto makePlaces = [&](std::size_t first, std::size_t count) {
        std::array<IntPoint, seam::itemsInPage> pixels;
        std::array<seam::SpriteMotion, seam::itemsInPage> motions;
        findMotions(store.earlierPlaces().subspan(first, count), store.places().subspan(first, count), scale,
                    pixels.data(), motions.data());
        pixels_.offer(first, {pixels.data(), count});
        motions_.offer(first, {motions.data(), count});
    };
    const bool restyled = update(store, &SpriteStore::Page::looks, makeLooks, looks_);
    const bool moved = update(store, &SpriteStore::Page::places, makePlaces, pixels_, motions_);
    seen_ = store.version();
    return restyled || moved;
}

}  // namespace weft::detail::retained
