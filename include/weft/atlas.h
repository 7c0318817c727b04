// Art that has been uploaded: atlases of indices or of colours, and palettes.
// Library: weft::render
#pragma once

#include <weft/geometry.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <vector>

namespace weft {

/// Names a resource of one device. It carries a generation: using one that is stale or from another device throws
/// std::invalid_argument. The default names nothing.
template <class Tag>
struct Handle {
    std::uint32_t value = 0;

    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr auto operator<=>(Handle, Handle) = default;
};

using AtlasId = Handle<struct AtlasTag>;
using PaletteId = Handle<struct PaletteTag>;

/// Keeps art uploaded until the last copy goes. See `Renderer::own`.
using ArtOwner = std::shared_ptr<const void>;

/// The indices of an atlas that are holes, whatever the palette says.
class TransparentIndices {
public:
    /// Every index draws.
    static const TransparentIndices None;
    /// Index 0 is a hole.
    static const TransparentIndices Zero;

    constexpr TransparentIndices() = default;
    TransparentIndices(std::initializer_list<std::uint32_t> indices) : indices_{indices} {}
    explicit TransparentIndices(std::vector<std::uint32_t> indices) : indices_{std::move(indices)} {}

    const std::vector<std::uint32_t>& indices() const { return indices_; }

private:
    std::vector<std::uint32_t> indices_;
};

inline const TransparentIndices TransparentIndices::None{};
inline const TransparentIndices TransparentIndices::Zero{0};

/// Row-major palette indices of 8, 16 or 32 bits, from a pointer to any of the three.
struct IndexPixels {
    const void* data;
    int bytesEach;

    IndexPixels(const std::uint8_t* indices) : data{indices}, bytesEach{1} {}
    IndexPixels(const std::uint16_t* indices) : data{indices}, bytesEach{2} {}
    IndexPixels(const std::uint32_t* indices) : data{indices}, bytesEach{4} {}
};

/// How a sheet is carved into slots, which are numbered in reading order. With no `slot` size it is one slot.
struct AtlasGrid {
    PixelSize slot{};
    /// Pixels before the first row and column.
    int margin = 0;
    /// Pixels between slots.
    int spacing = 0;
};

/// Whether a sheet is one picture or a grid of equal ones.
enum class AtlasKind : std::uint8_t { Single, Grid };

/// An uploaded sheet and its slots.
struct AtlasManifest {
    AtlasId atlasId{};
    PixelSize size{};
    AtlasGrid grid{};
    /// The colours that an indexed file came with, used where no other palette is named. Released with the atlas.
    PaletteId palette{};

    int columns() const;
    int rows() const;
    int slotCount() const { return columns() * rows(); }
    /// Where a slot lies in the sheet. Throws std::invalid_argument if there is no such slot.
    IntRect slot(int index) const;
    IntRect operator[](int index) const { return slot(index); }
};

/// Clockwise quarter turns. They apply after flips.
enum class QuarterTurn : std::uint8_t { None, Right, Half, Left };

}  // namespace weft
