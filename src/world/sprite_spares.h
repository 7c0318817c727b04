#pragma once

#include <weft/sprite.h>

namespace weft::detail {

/// The memory that a list's sprites owned, kept for the next ones so that a warm frame allocates nothing.
class SpriteSpares {
public:
    /// Empties `list`.
    void recycle(std::vector<Sprite>& list) {
        // Backward, so that each sprite is lent the memory that fitted it before.
        for (auto old = list.rbegin(); old != list.rend(); ++old) {
            if (old->transform) transforms_.push_back(std::move(old->transform));
            if (!old->effects.empty()) effects_.push_back(std::move(old->effects));
            if (!old->regions.empty()) regions_.push_back(std::move(old->regions));
        }
        list.clear();
    }

    /// For a new sprite that is about to be given a transform.
    void lendTransform(Sprite& sprite) { lend(transforms_, sprite.transform); }

    Sprite& copyInto(std::vector<Sprite>& list, const Sprite& given) {
        Sprite& sprite = list.emplace_back();
        if (given.transform) lendTransform(sprite);
        if (!given.effects.empty()) lend(effects_, sprite.effects);
        if (!given.regions.empty()) lend(regions_, sprite.regions);
        return sprite = given;
    }

private:
    template <class T>
    static void lend(std::vector<T>& kept, T& empty) {
        if (kept.empty()) return;
        empty = std::move(kept.back());
        kept.pop_back();
    }

    std::vector<Rare<Transform>> transforms_;
    std::vector<RareList<Effect>> effects_;
    std::vector<RareList<Region>> regions_;
};

}  // namespace weft::detail
