#include "backends/direct2d/probe.h"

#include <weft/error.h>

#include <map>
#include <mutex>

#include "core/text.h"

namespace weft::detail::direct2d {
namespace {

using seam::Address;
using seam::Filter;

/// Chosen so that no two operators give nearly the same colour.
constexpr Rgba8 backdrop{20, 150, 60, 160};
constexpr Rgba8 left{90, 10, 40, 100};
constexpr Rgba8 right{10, 200, 240, 250};

using Row = std::array<Rgba8, 4>;

Rgba8 weighed(Rgba8 a, double ofA, Rgba8 b, double ofB) {
    const auto sum = [&](int x, int y) { return static_cast<std::uint8_t>(std::min(x * ofA + y * ofB + 0.5, 255.0)); };
    return {sum(a.r, b.r), sum(a.g, b.g), sum(a.b, b.b), sum(a.a, b.a)};
}

Rgba8 overBackdrop(Rgba8 source, BlendEquation equation = {}) {
    const auto factor = [&](Blend blend) {
        switch (blend) {
        case Blend::One: return 1.0;
        case Blend::SourceAlpha: return source.a / 255.0;
        case Blend::InverseSourceAlpha: return 1 - source.a / 255.0;
        case Blend::DestinationAlpha: return backdrop.a / 255.0;
        case Blend::InverseDestinationAlpha: return 1 - backdrop.a / 255.0;
        default: return 0.0;
        }
    };
    return weighed(source, factor(equation.source), backdrop, factor(equation.destination));
}

Row overBackdrop(Row row) {
    for (Rgba8& color : row) color = overBackdrop(color);
    return row;
}

/// Draws two texels on a row of four pixels.
class Trial {
public:
    Trial(const Device& device, Painter& painter) : device_{device}, painter_{painter} {}

    const Bitmap& texels() const { return texels_; }

    bool shows(const Picture& picture, const Operator& blend, const Row& expected) {
        painter_.paint(target_.Get(), [&] {
            painter_.clear(backdrop);
            painter_.draw(picture, blend);
        });
        Row drawn;
        device_.read(target_.Get(), {}, {drawn.data(), 4, 1});
        return std::ranges::equal(drawn, expected, [](Rgba8 a, Rgba8 b) {
            return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= 2;
        });
    }

private:
    static constexpr Rgba8 pair[] = {left, right};

    const Device& device_;
    Painter& painter_;
    Bitmap texels_ = device_.makeBitmap({pair, 2, 1});
    Bitmap target_ = device_.makeTarget({4, 1});
};

constexpr IntRect middle{1, 0, 2, 1};

bool blends(Trial& trial, const Operator& blend) {
    return trial.shows({trial.texels(), Placement::stretched({2, 1}, middle)}, blend,
                       {backdrop, overBackdrop(left, blend.equation), overBackdrop(right, blend.equation), backdrop});
}

bool filters(Trial& trial, Filter filter) {
    return trial.shows({trial.texels(), Placement::stretched({2, 1}, {0, 0, 4, 1}, filter)}, *sourceOver,
                       overBackdrop({left, weighed(left, 0.75, right, 0.25), weighed(left, 0.25, right, 0.75), right}));
}

bool addresses(Trial& trial, Address address, const Row& expected) {
    Placement placement = Placement::stretched({4, 1}, {0, 0, 4, 1});
    placement.sampling.addressX = address;
    return trial.shows({trial.texels(), placement}, *sourceOver, overBackdrop(expected));
}

bool inks(Trial& trial, Painter& painter, Ink ink) {
    const Bitmap bitmap = painter.decorated(trial.texels().Get(), {0, 0, 2, 1}, ink);
    return bitmap != nullptr &&
           trial.shows({bitmap, Placement::stretched({2, 1}, middle)}, *sourceOver,
                       {backdrop, overBackdrop(ink.applied(left)), overBackdrop(ink.applied(right)), backdrop});
}

Features measure(const Device& device, Painter& painter) {
    Trial trial{device, painter};
    Features features;
    std::string& lacking = features.lacking;
    const auto noted = [&](const char* feature, bool works) {
        if (!works) lacking += text(lacking.empty() ? "" : ", ", feature);
        return works;
    };
    for (std::size_t i = 0; i < operators.size(); ++i) {
        features.blends[i] = noted(operators[i].name, blends(trial, operators[i]));
    }
    features.linear = noted("linear filtering", filters(trial, Filter::Linear));
    features.anisotropic = noted("anisotropic filtering", filters(trial, Filter::Anisotropic));
    features.repeats = noted("wrap and mirror", addresses(trial, Address::Wrap, {left, right, left, right}) &&
                                                    addresses(trial, Address::Mirror, {left, right, right, left}));
    features.effects = noted("colour effects", inks(trial, painter, {{200, 100, 50, 128}, false}) &&
                                                   inks(trial, painter, {{200, 100, 50, 128}, true}));
    return features;
}

}  // namespace

Features probe(const Device& device, Painter& painter) {
    static std::mutex mutex;
    static std::map<std::string, Features> byAdapter;
    const std::string adapter = device.name();
    const std::lock_guard lock{mutex};
    if (!byAdapter.contains(adapter)) byAdapter.emplace(adapter, measure(device, painter));
    const Features& features = byAdapter.at(adapter);
    diagnose(text("the runtime lacks: ", features.lacking.empty() ? "nothing" : features.lacking));
    if (!features.has(*sourceOver)) throw NotSupported{"this Direct2D runtime lacks source-over blending"};
    return features;
}

}  // namespace weft::detail::direct2d
