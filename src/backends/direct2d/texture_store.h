// Targets live only as bitmaps. Other textures keep their pixels here too, since inking and resampling need them.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "backends/direct2d/painter.h"

namespace weft::detail::direct2d {

struct Texture {
    seam::TextureDesc desc{};
    /// Empty for a target, and for indexed art, which is never drawn.
    std::vector<Image> levels{};
    /// One for each level, made when it is first drawn. A target's is made at once.
    std::vector<Bitmap> bitmaps{};

    bool isTarget() const { return desc.use == seam::TextureUse::Target; }
};

class TextureStore {
public:
    TextureStore(const Device& device, Painter& painter) : device_{device}, painter_{painter} {}

    void create(seam::TextureId id, const seam::TextureDesc& desc);
    void update(seam::TextureId id, int level, IntRect area, const void* pixels, std::ptrdiff_t pitch);
    void release(seam::TextureId id);
    const Texture& operator[](seam::TextureId id) const { return textures_[static_cast<std::size_t>(id)]; }
    /// A target's bitmap, which the caller is about to change.
    ID2D1Bitmap1* edit(seam::TextureId id);

    /// What to draw for `placement` of a level: its own bitmap if that will do, or else an inked copy of the texels.
    Picture picture(seam::TextureId id, int level, Placement placement, Ink ink);

private:
    /// The texture first, so that its copies lie together.
    using CopyKey = std::tuple<seam::TextureId, int, std::array<int, 4>, std::uint32_t, bool>;
    struct Copy {
        Bitmap bitmap;
        std::int64_t cost;
    };

    const Bitmap& whole(seam::TextureId id, int level);
    const Bitmap& inkedCopy(seam::TextureId id, int level, IntRect area, Ink ink);
    void dropCopies(seam::TextureId id);

    const Device& device_;
    Painter& painter_;
    std::vector<Texture> textures_;
    std::map<CopyKey, Copy> copies_;
    std::int64_t copiesCost_ = 0;
};

}  // namespace weft::detail::direct2d
