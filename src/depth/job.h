// One picture's work. It is done in three rounds, each a band of rows at a time on any thread, because each round reads
// what the one before left in other bands:
//   rasterize  solid art, through the depth test, into the surface buffers
//   shade      light, occlusion and shadows, which replace each surface's colour
//   resolve    reflections, then everything translucent, into the picture
#pragma once

#include <array>
#include <numeric>

#include "depth/layout.h"

namespace weft::detail::depth {

inline constexpr PixelSize tileSize{32, 16};
/// The height of a pixel with no surface. It is finite, so that sums with it make no NaN.
inline constexpr float nothing = -1e9F;
inline constexpr int occlusionTaps = 12;

/// Which draws touch each cell of a grid, in the order given.
class Bins {
public:
    template <class Draw, class AreaOf>
    void fill(IntRect grid, PixelSize cell, const std::vector<Draw>& draws, const AreaOf& areaOf) {
        grid_ = grid;
        cell_ = cell;
        columns_ = grid.width / cell.width;
        starts_.assign(static_cast<std::size_t>(columns_) * (grid.height / cell.height) + 2, 0);
        for (const Draw& draw : draws) forEachCell(areaOf(draw), [&](int bin) { ++starts_[bin + 2]; });
        fullest_ = std::ranges::max(starts_);
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for (int item = 0; item < std::ssize(draws); ++item) {
            forEachCell(areaOf(draws[item]), [&](int bin) { items_[starts_[bin + 1]++] = item; });
        }
    }

    /// The draws in the cell that holds this pixel.
    std::span<const int> at(int x, int y) const {
        const int bin = row(y) * columns_ + column(x);
        return std::span{items_}.subspan(starts_[bin], starts_[bin + 1] - starts_[bin]);
    }
    std::size_t fullest() const { return fullest_; }

private:
    int column(int x) const { return (x - grid_.x) / cell_.width; }
    int row(int y) const { return (y - grid_.y) / cell_.height; }

    template <class Visit>
    void forEachCell(IntRect area, const Visit& visit) const {
        for (int y = row(area.y); y <= row(area.bottom() - 1); ++y) {
            for (int x = column(area.x); x <= column(area.right() - 1); ++x) visit(y * columns_ + x);
        }
    }

    IntRect grid_;
    PixelSize cell_;
    int columns_ = 0;
    std::size_t fullest_ = 0;
    std::vector<std::size_t> starts_;
    std::vector<int> items_;
};

/// The nearest solid surface at each pixel. The pointers are to pixel (0, 0), and `maxLanes` empty pixels surround the
/// grid, so that neighbours are read with no test.
struct Surfaces {
    float* height = nullptr;
    /// 0xAARRGGBB, and 0 where there is no surface.
    std::int32_t* color = nullptr;
    /// Reflectivity in the lowest byte, emissive in the next, and the top half of thickness as a float, which is exact.
    std::int32_t* material = nullptr;
    int stride = 0;

    std::ptrdiff_t index(int x, int y) const { return std::ptrdiff_t{y} * stride + x; }
};

/// Where each of a vector of lines of sight passes a thin sheet, or enters or leaves a volume.
struct alignas(64) Crossing {
    float height[maxLanes];
    /// Twice the sheet's place in the order of submission, plus 1 if it is additive.
    std::int32_t rank[maxLanes];
    /// Lit, with straight alpha; 0 for the side of a volume.
    std::int32_t color[maxLanes];
};

/// The part of each of a vector of lines of sight that is inside one volume.
struct alignas(64) Passage {
    float top[maxLanes];
    float bottom[maxLanes];
    /// Lit, and times `density`.
    float color[3][maxLanes];
    float density[maxLanes];
};

/// One thread's room for the fullest tile.
struct Scratch {
    std::vector<Crossing> crossings;
    std::vector<Passage> passages;
};

struct Job {
    const DepthScene* scene = nullptr;
    Layout layout;
    /// The view with its margin, and that grown to whole tiles.
    IntRect canvas;
    IntRect grid;
    /// What must be shaded: the view, and as much of the margin as a mirror may show.
    IntRect shaded;
    /// Round the surfaces that reflect.
    IntRect mirrors;
    Surfaces surfaces;
    ImageSpan picture;
    Bins solidBins, sheetBins, volumeBins, lampBins;

    float ratio = 0;
    Vec3 ambient;
    /// No surface is higher, so a ray that has climbed past this is free.
    float ceiling = 0;
    std::array<IntPoint, occlusionTaps> taps{};
    /// What is added before a light is cut to a band; by row, then along it from any multiple of 4.
    float dither[4][maxLanes + 4]{};
};

/// Each takes the band of `tileSize.height` rows that starts at `top`. `rasterize` returns its greatest height.
float rasterize(const Job& job, int top);
void shade(const Job& job, int top);
void resolve(const Job& job, int top, Scratch& scratch);

}  // namespace weft::detail::depth
