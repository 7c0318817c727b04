#include "effect_model.h"

#include <weft/ascii.h>

#include <map>
#include <numbers>

namespace weft::test {
namespace {

using Kind = ScreenSpaceEffectKind;
constexpr double tau = 2 * std::numbers::pi;

struct Color {
    double r = 0, g = 0, b = 0, a = 0;

    static Color of(Rgba8 c) { return {c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0}; }
    Color operator+(Color o) const { return {r + o.r, g + o.g, b + o.b, a + o.a}; }
    Color operator*(Color o) const { return {r * o.r, g * o.g, b * o.b, a * o.a}; }
    Color operator*(double k) const { return {r * k, g * k, b * k, a * k}; }
    double luminance() const { return 0.299 * r + 0.587 * g + 0.114 * b; }
    /// Applies `change` to red, green and blue.
    Color map(const auto& change) const { return {change(r), change(g), change(b), a}; }
    Rgba8 bytes() const {
        const auto byte = [](double v) {
            return static_cast<std::uint8_t>(std::lround(std::clamp(v, 0.0, 1.0) * 255));
        };
        return {byte(r), byte(g), byte(b), byte(a)};
    }
};

double smooth(double t) { return t <= 0 ? 0 : t * t * (3 - 2 * t); }
int down(double v) { return static_cast<int>(std::floor(v)); }

Image paint(PixelSize size, const auto& colorAt) {
    Image picture{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) picture.at(x, y) = colorAt(x, y).bytes();
    }
    return picture;
}

Color blended(Color under, Color top, BlendMode mode, bool paints) {
    const auto channel = [&](double d, double s) {
        const double dst = under.a > 0 ? d / under.a : 0, src = top.a > 0 ? s / top.a : 0;
        const double both[]{
            src, dst + src, dst - src, dst * src, 1 - (1 - dst) * (1 - src), (dst + src) / 2, (dst - src) / 2};
        return (paints ? (1 - under.a) * s : 0) + (1 - top.a) * d + top.a * under.a * both[static_cast<int>(mode)];
    };
    return {channel(under.r, top.r), channel(under.g, top.g), channel(under.b, top.b),
            paints ? top.a + under.a * (1 - top.a) : under.a};
}

class Model {
public:
    Model(const Image& picture, const ModelEffect& model, const ModelSite& site)
        : picture_{picture},
          model_{model},
          e_{model.effect},
          site_{site},
          area_{site.area.empty() ? IntRect::of(picture.size()) : site.area},
          width_{1.0 * area_.width},
          height_{1.0 * area_.height} {}

    Color pixel(int x, int y, const Region& region) const {
        const Point p = Point{x + 0.5, y + 0.5} - area_.position();
        const Color input = Color::of(picture_.at(x, y));
        if (e_.kind == Kind::Transparency) {
            const double distance = region.shape.distance(p);
            const double inside = e_.feather > 0  ? std::clamp(0.5 - distance / e_.feather, 0.0, 1.0)
                                  : distance <= 0 ? 1
                                                  : 0;
            return backed(input *
                          (1 - region.alpha * (e_.stencil == StencilMode::TransparentInside ? inside : 1 - inside)));
        }
        if (!region.shape.contains(p) || (!area_.contains(IntPoint{x, y}) && !spills())) return input;
        if (e_.kind == Kind::ColorFill) return blended(input, fill() * region.alpha, region.blend, site_.paints);
        Color result = shade(p);
        if (region.blend == BlendMode::Normal) return backed(input * (1 - region.alpha) + result * region.alpha);
        result.a = std::min(result.a, 1.0);
        return backed(blended(input, result * region.alpha, region.blend, true));
    }

private:
    bool spills() const {
        if (e_.kind == Kind::Custom) return model_.shader >= TestShader::AuthoredAura;
        return e_.kind != Kind::Mosaic && e_.kind != Kind::Ascii && e_.edge == Edge::Blank;
    }

    Color backed(Color color) const {
        const Color backdrop = Color::of(site_.backdrop);
        return color + Color{backdrop.r, backdrop.g, backdrop.b, 1} * std::max(0.0, backdrop.a - color.a);
    }

    Color fill() const {
        const Color straight = Color::of(e_.fill);
        return straight.map([&](double v) { return v * straight.a * e_.fillIntensity; });
    }

    Rgba8 bytesAt(Point p, Edge edge) const {
        const IntPoint at{std::clamp(down(p.x), 0, area_.width - 1), std::clamp(down(p.y), 0, area_.height - 1)};
        if (edge == Edge::Blank && at != IntPoint{down(p.x), down(p.y)}) return colors::transparent;
        return picture_.at(area_.x + at.x, area_.y + at.y);
    }
    Color source(Point p) const { return Color::of(bytesAt(p, e_.edge)); }

    Color shade(Point p) const {
        const Color own = source(p);
        const Point offset = p - Point{e_.center};
        const double r = offset.length();
        switch (e_.kind) {
        case Kind::RowDisplacement: {
            const bool rows = e_.axis == Axis::Horizontal;
            const int line = down(rows ? p.y : p.x);
            const double tabled = line >= 0 && line < std::ssize(e_.paramTable) ? e_.paramTable[line].x : 0;
            const double shift =
                e_.amplitude * std::sin(tau * (e_.frequency * (rows ? p.y / height_ : p.x / width_) + e_.phase)) +
                tabled;
            return source(p - (rows ? Point{shift, 0} : Point{0, shift}));
        }
        case Kind::Ripple: {
            const double t = r / height_;
            return source(p +
                          offset / std::max(r, 0.25) *
                              (e_.amplitude * std::sin(tau * (e_.frequency * t - e_.phase)) * std::exp(-e_.decay * t)));
        }
        case Kind::Swirl:
            return source(
                Transform::rotation(-(e_.amplitude + e_.phase) * smooth(1 - r / e_.radius)).about(e_.center).apply(p));
        case Kind::Gleam: {
            const double band =
                smooth(1 - std::abs(p.x / width_ - e_.sweep - e_.slant * (0.5 - p.y / height_)) / e_.width);
            return own.map([&](double v) { return std::min(v + e_.gain * band * own.luminance(), own.a); });
        }
        case Kind::ColorSaturation:
            return own.map([&](double v) { return std::lerp(own.luminance(), v, e_.saturation / 255.0); });
        case Kind::Bloom:
        case Kind::Glow: {
            const Color light =
                blurred(p) * (e_.kind == Kind::Glow ? fill() : Color{1, 1, 1, 1}) * (e_.intensity / 255.0);
            return own + Color{light.r, light.g, light.b, std::max({light.r, light.g, light.b})};
        }
        case Kind::Mosaic: {
            const auto middle = [](double at, double corner, int cell) {
                return corner + down((at - corner) / cell) * cell + down(cell / 2.0);
            };
            return Color::of(bytesAt({middle(p.x, std::floor(e_.center.x), e_.mosaicCell.width),
                                      middle(p.y, std::floor(e_.center.y), e_.mosaicCell.height)},
                                     Edge::Stretch));
        }
        case Kind::Outline: return outlined(p);
        case Kind::PaletteQuantize: return quantized(p);
        case Kind::Ascii: return glyph(down(p.x), down(p.y));
        default: return custom(p);
        }
    }

    Color custom(Point p) const {
        const auto [x, y, z] = model_.argument;
        if (model_.shader == TestShader::Lamp) return source(p) + Color{x, y, z, 0} * (p.x / width_);
        if (model_.shader != TestShader::Lean) return source(p) + blurred(p);
        const Vec4 row = e_.paramTable[down(p.y / height_ * static_cast<double>(e_.paramTable.size()))];
        return source(p + Point{x * (p.y / height_ - 0.5) * width_, 0}) * Color{row.x, row.y, row.z, row.w};
    }

    Color emitted(Point p) const {
        const Rgba8 bytes = bytesAt(p, e_.edge);
        const Color c = Color::of(bytes);
        if (model_.shader == TestShader::AuthoredAura)
            return Color{1, 1, 1, 1} * std::max(0.0, c.b - std::max(c.r, c.g));
        if (e_.threshold > 0 && 255 * (299 * bytes.r + 587 * bytes.g + 114 * bytes.b) <= 1000 * e_.threshold * bytes.a)
            return {};
        return e_.kind == Kind::Glow ? Color{c.a, c.a, c.a, c.a} : c;
    }

    Color blurred(Point p) const {
        const double deviation = (e_.radius + 0.5) / 3;
        const int k = deviation < 3 ? 1 : std::max(2, down(deviation / 2));
        const Point at = p / k - Point{0.5, 0.5};
        Color sum;
        for (const int y : {down(at.y), down(at.y) + 1}) {
            for (const int x : {down(at.x), down(at.x) + 1}) {
                const auto [texel, isNew] = field_.try_emplace({x, y});
                if (isNew) texel->second = fieldTexel({x, y}, k, deviation);
                sum = sum + texel->second * ((1 - std::abs(at.x - x)) * (1 - std::abs(at.y - y)));
            }
        }
        return sum;
    }

    Color fieldTexel(IntPoint texel, int k, double deviation) const {
        // The variance of the box and of the bilinear enlargement, summed pixel by pixel.
        double spent = 0;
        for (int i = 0; i < k; ++i) {
            const double offset = std::abs(i + 0.5 - k / 2.0);
            spent += (offset * offset + offset * (k - offset)) / k;
        }
        const double left = std::sqrt(deviation * deviation - spent) / k;
        const int reach = -down(0.5 - 3 * left + 1e-9);
        Color sum;
        double total = 0;
        for (int y = -reach * k; y < (reach + 1) * k; ++y) {
            for (int x = -reach * k; x < (reach + 1) * k; ++x) {
                const IntPoint tap{down(1.0 * x / k), down(1.0 * y / k)};
                const double weight = std::exp(-(tap.x * tap.x + tap.y * tap.y) / (2 * left * left));
                sum = sum + emitted(Point{texel.x * k + x + 0.5, texel.y * k + y + 0.5}) * weight;
                total += weight;
            }
        }
        return sum * (1 / total);
    }

    Color outlined(Point p) const {
        const auto solidity = [&](Point at) {
            const Rgba8 bytes = bytesAt(at, e_.edge);
            return bytes == premultiplied(site_.backdrop) ? 0 : bytes.a / 255.0;
        };
        double near = 0;
        for (int y = -down(e_.radius); y <= e_.radius; ++y) {
            for (int x = -down(e_.radius); x <= e_.radius; ++x) {
                if (std::hypot(x, y) <= e_.radius) near = std::max(near, solidity(p + Point{x, y}));
            }
        }
        return solidity(p) > 0 ? blended(fill() * near, source(p), BlendMode::Normal, true)
                               : blended(source(p), fill() * near, BlendMode::Normal, true);
    }

    double paletteStep() const {
        double sum = 0;
        for (const Rgba8 a : e_.quantizePalette) {
            int least = 255;
            for (const Rgba8 b : e_.quantizePalette) {
                if (a != b)
                    least = std::min(least, std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}));
            }
            sum += least;
        }
        return sum / static_cast<double>(e_.quantizePalette.size());
    }

    Color quantized(Point p) const {
        constexpr int bayer[4][4]{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
        const Color own = source(p);
        if (own.a == 0) return own;
        const double step = e_.quantizePalette.empty() ? 255.0 / (e_.quantizeLevels - 1) : paletteStep();
        const double dither = e_.quantizeDither * step * (bayer[down(p.y) & 3][down(p.x) & 3] - 7.5) / 16;
        const Color wanted = own.map([&](double v) { return std::floor(255 * v / own.a + dither + 0.501); });
        if (e_.quantizePalette.empty()) {
            return wanted.map([&](double v) {
                return std::clamp(std::round(std::round(v / step) * step), 0.0, 255.0) / 255 * own.a;
            });
        }
        const Rgba8 nearest = std::ranges::min(e_.quantizePalette, {}, [&](Rgba8 c) {
            return std::pow(c.r - wanted.r, 2) + std::pow(c.g - wanted.g, 2) + std::pow(c.b - wanted.b, 2);
        });
        return Color::of(nearest) * own.a;
    }

    Color glyph(int x, int y) const {
        static constexpr std::uint8_t rows[10][8]{
#define WEFT_GLYPH(...) \
    {                   \
        __VA_ARGS__     \
    }
#include "../../shaders/common/ascii_glyphs.inc"
        };
        // The glyph that holds a pixel, and which of its eight lines that pixel shows.
        const auto locate = [](int at, int length, int cell) {
            const int count = (length + cell - 1) / cell;
            int index = 0;
            while ((index + 1) * length / count <= at) ++index;
            const int first = index * length / count;
            return std::pair{index, (2 * (at - first) + 1) * 4 / ((index + 1) * length / count - first)};
        };
        const auto [column, across] = locate(x, area_.width, e_.asciiCell.width);
        const auto [row, line] = locate(y, area_.height, e_.asciiCell.height);
        const IntRect pixels =
            IntRect::of(e_.asciiCell).moved({column * e_.asciiCell.width, row * e_.asciiCell.height});
        const AsciiCell cell = asciiCellOf(picture_.view().cropped(pixels.moved(area_.position()).intersected(area_)));
        const bool lit = (rows[cell.glyph][line] << across & 0x80) != 0;
        if (e_.asciiMode == AsciiQuantizeMode::BlackWhite) return Color::of(lit ? colors::white : colors::black);
        return Color::of(lit ? cell.color : cell.background());
    }

    const Image& picture_;
    const ModelEffect& model_;
    const Effect& e_;
    const ModelSite& site_;
    IntRect area_;
    double width_, height_;
    mutable std::map<std::pair<int, int>, Color> field_;
};

}  // namespace

Image modelled(const Image& picture, const ModelEffect& effect, const ModelSite& site, const Region& region) {
    const Model model{picture, effect, site};
    return paint(picture.size(), [&](int x, int y) { return model.pixel(x, y, region); });
}

Image over(const Image& top, const Image& bottom) {
    return paint(top.size(), [&](int x, int y) {
        const Color color = Color::of(top.at(x, y));
        return color + Color::of(bottom.at(x, y)) * (1 - color.a);
    });
}

Image mixed(const Image& from, const Image& to, const Image& cover) {
    return paint(from.size(), [&](int x, int y) {
        const double share = cover.at(x, y).a / 255.0;
        return Color::of(from.at(x, y)) * (1 - share) + Color::of(to.at(x, y)) * share;
    });
}

Image placed(const Image& picture, IntPoint at, PixelSize size) {
    return paint(size, [&](int x, int y) {
        const bool inside = IntRect::of(picture.size()).moved(at).contains(IntPoint{x, y});
        return inside ? Color::of(picture.at(x - at.x, y - at.y)) : Color{};
    });
}

Image testArt(PixelSize size) {
    return paint(size, [&](int x, int y) {
        const double u = (x + 0.5) / size.width - 0.5, v = (y + 0.5) / size.height - 0.5;
        if (std::abs(u) + std::abs(v) > 0.8 || std::hypot(u - 0.1, v) < 0.12) return Color{};
        const unsigned mix = (x / 3 * 73856093U ^ y / 2 * 19349663U) * 2654435761U;
        return Color{(mix >> 24) / 255.0, (mix >> 16 & 255) / 255.0, (mix >> 8 & 255) / 255.0, u < -0.3 ? 0.6 : 1};
    });
}

Image modelledDisplay(const Image& picture, int scale, const DisplayFilter& filter) {
    const PixelSize size{picture.width() * scale, picture.height() * scale};
    return paint(size, [&](int x, int y) {
        const double gap = std::pow(std::cos(std::numbers::pi * (y + 1) / scale), 4);
        const double corner =
            (std::pow((2 * x + 1.0) / size.width - 1, 2) + std::pow((2 * y + 1.0) / size.height - 1, 2)) / 2;
        const bool slot = filter.mask == PhosphorMask::Slot && (y + x / 3 * 2) % 4 == 0;
        const auto phosphor = [&](int stripe) { return 1 + filter.maskStrength * (x % 3 == stripe && !slot ? 1 : -1); };
        const Color lit = Color::of(picture.at(x / scale, y / scale)) * Color{phosphor(0), phosphor(1), phosphor(2), 1};
        return lit.map([&](double v) {
            return v * (1 - filter.scanlines * gap) * (1 + filter.scanlines / 3) * (1 - filter.vignette * corner);
        });
    });
}

}  // namespace weft::test
