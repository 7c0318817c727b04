// AsciiPostProcessEffect. Where the back end has shaders it is two passes; elsewhere the source is read back and the
// glyphs are painted on the host. Both place the glyphs by the same two tables, so they give the same pixels.
#include <weft/ascii.h>

#include <cctype>
#include <cstdlib>
#include <utility>

#include "core/environment.h"
#include "core/text.h"
#include "device/checks.h"
#include "device/device_core.h"
#include "effects/records.h"

namespace weft {

using namespace detail;

namespace detail::shaders {
extern const ShaderVariants asciiCells, asciiGlyphs;
}

namespace {

#define WEFT_GLYPH(...) {__VA_ARGS__}
constexpr std::uint8_t glyphRows[asciiRamp.size()][8] = {
#include "../../shaders/common/ascii_glyphs.inc"
};

/// A shader averages a cell in one loop, and drivers cut long loops short.
constexpr std::int64_t largestShadedCell = 128 * 128;

AsciiQuantizeMode modeFromEnvironment() {
    const bool plain = sameIgnoringCase(environment("WEFT_ASCII_MODE"), "blackwhite");
    return plain ? AsciiQuantizeMode::BlackWhite : AsciiQuantizeMode::Color;
}

/// Appends, for `count` pixels from `first` along a side of `length` that holds `cells`, where each lies in eighths of
/// a cell. Cell i starts at floor(i * length / cells).
void appendEighths(std::vector<std::uint32_t>& table, std::int64_t first, int count, std::int64_t length, int cells) {
    for (std::int64_t pixel = first; pixel < first + count; ++pixel) {
        const std::int64_t cell = ((pixel + 1) * cells - 1) / length;
        const std::int64_t start = cell * length / cells;
        const std::int64_t end = (cell + 1) * length / cells;
        table.push_back(static_cast<std::uint32_t>(8 * cell + (2 * (pixel - start) + 1) * 4 / (end - start)));
    }
}

}  // namespace

struct AsciiPostProcessEffect::State {
    explicit State(std::weak_ptr<DeviceCore> core) : device{std::move(core)} {}
    ~State() {
        if (const auto core = device.lock()) core->releaseTexture(means);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    std::shared_ptr<DeviceCore> liveCore() const {
        std::shared_ptr<DeviceCore> core = device.lock();
        if (!core) throw std::invalid_argument{"the AsciiPostProcessEffect is stale: it has outlived its device"};
        return core;
    }

    /// `words` holds the tables for the columns and then the rows of `area`.
    void shade(DeviceCore& core, const Texture2D& source, seam::TextureId target, IntRect area);
    void paint(DeviceCore& core, const Texture2D& source, seam::TextureId target, IntRect area) const;

    std::weak_ptr<DeviceCore> device;
    PixelSize cell{8, 8};
    AsciiQuantizeMode mode = modeFromEnvironment();
    PixelSize grid;
    std::vector<std::uint32_t> words;
    /// A pixel for each cell.
    seam::TextureId means{};
};

#if WEFT_WITH_SHADERS
void AsciiPostProcessEffect::State::shade(DeviceCore& core, const Texture2D& source, seam::TextureId target,
                                          IntRect area) {
    if (means == seam::TextureId::None || core.textures().describe(means).size != grid) {
        core.releaseTexture(std::exchange(means, core.createTexture({.size = grid, .use = seam::TextureUse::Target})));
    }
    const auto append = [this](const auto& record) {
        const auto at = static_cast<std::uint32_t>(words.size());
        std::ranges::copy(wordsOf(record), std::back_inserter(words));
        return at;
    };
    const PixelSize size{source.width(), source.height()};
    const PixelSize fitting{std::min(cell.width, size.width), std::min(cell.height, size.height)};
    const seam::ShaderRect cells{IntRect::of(grid), append(AsciiCellsRecord{size, fitting})};
    const seam::ShaderRect glyphs{
        area, append(AsciiGlyphsRecord{mode == AsciiQuantizeMode::Color, {-area.x, area.width - area.y}})};
    const seam::Pass passes[] = {
        seam::ShaderPass{.target = means,
                         .shader = core.shader(shaders::asciiCells),
                         .inputs = {TextureAccess::id(source)},
                         .rects = {&cells, 1},
                         .data = words},
        seam::ShaderPass{.target = target,
                         .shader = core.shader(shaders::asciiGlyphs),
                         .inputs = {means},
                         .rects = {&glyphs, 1},
                         .data = words},
    };
    core.execute(passes);
}
#endif

void AsciiPostProcessEffect::State::paint(DeviceCore& core, const Texture2D& source, seam::TextureId target,
                                          IntRect area) const {
    const AsciiGrid cells = quantizeAscii(source.getData(), cell);
    Image picture{area.size()};
    for (int y = 0; y < area.height; ++y) {
        const auto down = static_cast<int>(words[area.width + y]);
        for (int x = 0; x < area.width; ++x) {
            const auto across = static_cast<int>(words[x]);
            const AsciiCell& shown = cells.at(across / 8, down / 8);
            const bool lit = (glyphRows[shown.glyph][down % 8] << across % 8 & 0x80) != 0;
            if (mode == AsciiQuantizeMode::Color) {
                picture.at(x, y) = lit ? shown.color : shown.background();
            } else {
                picture.at(x, y) = lit ? colors::white : colors::black;
            }
        }
    }
    core.updateTexture(target, 0, area, picture.pixels().data(), area.width * std::ptrdiff_t{sizeof(Rgba8)});
}

AsciiPostProcessEffect::AsciiPostProcessEffect(GraphicsDevice& device)
    : state_{std::make_unique<State>(coreOf(device))} {}
AsciiPostProcessEffect::~AsciiPostProcessEffect() = default;
AsciiPostProcessEffect::AsciiPostProcessEffect(AsciiPostProcessEffect&&) noexcept = default;
AsciiPostProcessEffect& AsciiPostProcessEffect::operator=(AsciiPostProcessEffect&&) noexcept = default;

AsciiPostProcessEffect::State& AsciiPostProcessEffect::state() const {
    if (!state_) throw std::logic_error{"an AsciiPostProcessEffect was used after it was moved from"};
    return *state_;
}

void AsciiPostProcessEffect::setCellSize(int width, int height) {
    const PixelSize cell{width, height};
    if (cell.empty()) fail<std::invalid_argument>("an ASCII cell cannot be ", cell);
    state().cell = cell;
}

PixelSize AsciiPostProcessEffect::getCellSize() const { return state().cell; }

void AsciiPostProcessEffect::getCellSize(int& width, int& height) const {
    width = state().cell.width;
    height = state().cell.height;
}

void AsciiPostProcessEffect::setQuantizeMode(AsciiQuantizeMode mode) {
    checkKnown(mode, AsciiQuantizeMode::Color, "AsciiQuantizeMode");
    state().mode = mode;
}

AsciiQuantizeMode AsciiPostProcessEffect::getQuantizeMode() const { return state().mode; }
PixelSize AsciiPostProcessEffect::getLastGridDimensions() const { return state().grid; }

void AsciiPostProcessEffect::getLastGridDimensions(int& columns, int& rows) const {
    columns = state().grid.width;
    rows = state().grid.height;
}

void AsciiPostProcessEffect::draw(const Texture2D& source) {
    const std::shared_ptr<DeviceCore> core = state().liveCore();
    draw(source, IntRect::of(core->drawState().viewport.value_or(targetBounds(*core)).size()));
}

void AsciiPostProcessEffect::draw(const Texture2D& source, IntRect destination) {
    State& self = state();
    const std::shared_ptr<DeviceCore> core = self.liveCore();
    const Surface surface = surfaceOf(*core);
    if (textureIdOf(source, *core) == surface.target) failSamplingBoundTarget();
    const int scale = surface.scale;
    if (!IntRect{}.grown((1 << 28) / scale).contains(destination)) {
        fail<std::invalid_argument>("an ASCII destination cannot be ", destination);
    }

    self.grid = {(source.width() - 1) / self.cell.width + 1, (source.height() - 1) / self.cell.height + 1};
    const IntRect whole =
        IntRect{destination.x * scale, destination.y * scale, destination.width * scale, destination.height * scale}
            .moved(surface.origin);
    const IntRect area = whole.intersected(surface.clip);
    if (area.empty()) return;
    self.words.clear();
    appendEighths(self.words, area.x - whole.x, area.width, whole.width, self.grid.width);
    appendEighths(self.words, area.y - whole.y, area.height, whole.height, self.grid.height);
    if constexpr (WEFT_WITH_SHADERS) {
        if (core->capabilities().shaders && self.cell.area() <= largestShadedCell) {
            self.shade(*core, source, surface.target, area);
            return;
        }
    }
    self.paint(*core, source, surface.target, area);
}

}  // namespace weft
