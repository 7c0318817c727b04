#include "effect_option.h"

#include <cctype>

#include "core/text.h"
#include "effects/kinds.h"

namespace weft::cli {

using namespace detail;

namespace {

using Kind = ScreenSpaceEffectKind;
using Values = std::span<const std::string_view>;

struct KindEntry {
    std::string_view name;
    Kind kind;
    /// The fields that it reads. Those whose own default would leave the picture alone start at the value given.
    std::string_view fields;
};

constexpr KindEntry kinds[]{
    {"row-displacement", Kind::RowDisplacement, "amplitude=3,frequency=4,phase,axis,edge"},
    {"ripple", Kind::Ripple, "amplitude=3,frequency=6,phase,center,decay,edge"},
    {"swirl", Kind::Swirl, "amplitude=180,phase,center,radius=48,edge"},
    {"color-fill", Kind::ColorFill, "fill,fillIntensity"},
    {"transparency", Kind::Transparency, "stencil,feather"},
    {"gleam", Kind::Gleam, "sweep=0.5,width,gain=1,slant"},
    {"color-saturation", Kind::ColorSaturation, "saturation=0"},
    {"bloom", Kind::Bloom, "radius=8,threshold,intensity=255,edge"},
    {"glow", Kind::Glow, "fill=ffc040,fillIntensity,radius=8,threshold,intensity=255,edge"},
    {"mosaic", Kind::Mosaic, "mosaicCell=4,center=0"},
    {"outline", Kind::Outline, "fill,fillIntensity,radius=1"},
    {"palette-quantize", Kind::PaletteQuantize, "quantizePalette,quantizeLevels=4,quantizeDither"},
    {"ascii", Kind::Ascii, "asciiCell,asciiMode"},
};
constexpr std::string_view regionFields = "circle,rectangle,alpha,blend";

/// Names match whatever their case, hyphens and underscores.
bool sameName(std::string_view a, std::string_view b) {
    const auto plain = [](std::string_view name) {
        std::string letters;
        for (const unsigned char c : name) {
            if (c != '-' && c != '_') letters += static_cast<char>(std::tolower(c));
        }
        return letters;
    };
    return plain(a) == plain(b);
}

/// Which of `names` is `name`.
template <class Index = std::size_t>
Index choose(std::string_view name, const std::vector<std::string_view>& names) {
    std::string all;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (sameName(names[i], name)) return static_cast<Index>(i);
        all += text(i > 0 ? ", " : "", names[i]);
    }
    fail<UsageError>('"', name, "\" is not one of ", all);
}

std::string_view only(Values values) {
    if (values.size() != 1) fail<UsageError>("it takes one value");
    return values[0];
}

template <std::size_t Count>
std::array<double, Count> numbers(Values values) {
    if (values.size() != Count) fail<UsageError>("it takes ", Count, " numbers");
    std::array<double, Count> parsed{};
    std::ranges::transform(values, parsed.begin(), parseNumber);
    return parsed;
}

/// "A,B", "AxB", or one value for both.
std::array<std::string_view, 2> pairOf(Values values) {
    const std::vector<std::string_view> parts =
        values.size() == 1 ? split(values[0], 'x') : std::vector(values.begin(), values.end());
    if (parts.size() > 2) fail<UsageError>("it takes two values");
    return {parts.front(), parts.back()};
}

PixelSize cellOf(Values values) {
    const auto [width, height] = pairOf(values);
    return {parseInteger(width, 1, 1024), parseInteger(height, 1, 1024)};
}

void setRegionField(Region& region, std::string_view field, Values values) {
    if (field == "alpha") region.alpha = static_cast<float>(std::clamp(parseNumber(only(values)), 0.0, 1.0));
    if (field == "blend") {
        region.blend =
            choose<BlendMode>(only(values), split("normal,add,subtract,multiply,screen,half,half-subtract", ','));
    }
    if (field == "circle") {
        const auto [x, y, radius] = numbers<3>(values);
        region.shape = ShapePoints::circle({x, y}, static_cast<float>(radius));
    }
    if (field == "rectangle") {
        const auto [x, y, width, height] = numbers<4>(values);
        region.shape = ShapePoints::rectangle({x, y, width, height});
    }
}

void setField(EffectRequest& request, std::string_view field, Values values) {
    constexpr std::pair<std::string_view, float Effect::*> floats[]{
        {"amplitude", &Effect::amplitude}, {"frequency", &Effect::frequency},
        {"phase", &Effect::phase},         {"decay", &Effect::decay},
        {"feather", &Effect::feather},     {"fillIntensity", &Effect::fillIntensity},
        {"sweep", &Effect::sweep},         {"width", &Effect::width},
        {"gain", &Effect::gain},           {"slant", &Effect::slant},
        {"radius", &Effect::radius},       {"quantizeDither", &Effect::quantizeDither}};
    constexpr std::pair<std::string_view, std::uint8_t Effect::*> bytes[]{{"saturation", &Effect::saturation},
                                                                          {"threshold", &Effect::threshold},
                                                                          {"intensity", &Effect::intensity},
                                                                          {"quantizeLevels", &Effect::quantizeLevels}};
    Effect& effect = request.region.effects[0];
    for (const auto& [name, member] : floats) {
        if (field == name) effect.*member = static_cast<float>(parseNumber(only(values)));
    }
    for (const auto& [name, member] : bytes) {
        if (field == name) effect.*member = static_cast<std::uint8_t>(parseInteger(only(values), 0, 255));
    }
    if (field == "axis") effect.axis = choose<Axis>(only(values), {"horizontal", "vertical"});
    if (field == "edge") effect.edge = choose<Edge>(only(values), {"blank", "stretch"});
    if (field == "stencil") effect.stencil = choose<StencilMode>(only(values), {"inside", "outside"});
    if (field == "asciiMode") effect.asciiMode = choose<AsciiQuantizeMode>(only(values), {"black-white", "color"});
    if (field == "fill") effect.fill = parseColor(only(values));
    if (field == "mosaicCell") effect.mosaicCell = cellOf(values);
    if (field == "asciiCell") effect.asciiCell = cellOf(values);
    if (field == "quantizePalette") std::ranges::transform(values, std::back_inserter(request.palette), parseColor);
    if (field == "center") {
        const auto [x, y] = pairOf(values);
        effect.center = {parseNumber(x), parseNumber(y)};
        request.centered = false;
    }
    setRegionField(request.region, field, values);
}

/// Sets each FIELD=VALUE of a list. A piece with no '=' is one more value of the field before it.
void setFields(EffectRequest& request, std::string_view list, const std::vector<std::string_view>& known) {
    std::vector<std::string_view> pieces = split(list, ',');
    const auto isField = [](std::string_view piece) { return piece.find('=') != std::string_view::npos; };
    for (auto first = pieces.begin(); first != pieces.end();) {
        if (!isField(*first)) fail<UsageError>('"', *first, "\" is not FIELD=VALUE");
        const auto end = std::find_if(first + 1, pieces.end(), isField);
        const std::string_view field = known[choose(first->substr(0, first->find('=')), known)];
        first->remove_prefix(first->find('=') + 1);
        try {
            setField(request, field, {first, end});
        } catch (const UsageError& error) {
            fail<UsageError>(field, ": ", error.what());
        }
        first = end;
    }
}

Region regionOf(const EffectRequest& request, PixelSize size) {
    Region region = request.region;
    region.effects[0].quantizePalette = request.palette;
    if (request.centered) region.effects[0].center = {size.width / 2.0, size.height / 2.0};
    return region;
}

EffectRequest parseEffect(std::string_view value) {
    std::vector<std::string_view> names;
    for (const KindEntry& entry : kinds) names.push_back(entry.name);
    const std::size_t colon = std::min(value.find(':'), value.size());
    const KindEntry& entry = kinds[choose(value.substr(0, colon), names)];

    EffectRequest request{{.effects = {{.kind = entry.kind, .scope = EffectScope::Below}}}};
    std::vector<std::string_view> fields;
    for (const std::string_view field : split(entry.fields, ',')) {
        fields.push_back(field.substr(0, field.find('=')));
        if (fields.back() != field) setFields(request, field, fields);
    }
    std::ranges::copy(split(regionFields, ','), std::back_inserter(fields));
    if (colon + 1 < value.size()) setFields(request, value.substr(colon + 1), fields);
    try {
        checkEffect(regionOf(request, {}).effects[0]);
    } catch (const std::invalid_argument& error) {
        throw UsageError{error.what()};
    }
    return request;
}

}  // namespace

Option effectOption(std::vector<EffectRequest>& into) {
    std::string help = "An effect, such as 'bloom:radius=8,intensity=200'; repeat it for a chain. Kinds:";
    for (const KindEntry& entry : kinds) help += text(' ', entry.name);
    return {.names = "--effect",
            .value = "KIND:FIELD=VALUE,...",
            .help = help,
            .take = [&into](const std::string& value) { into.push_back(parseEffect(value)); },
            .repeats = true};
}

void addEffects(FrameDrawState& frame, std::span<const EffectRequest> requests, PixelSize size) {
    for (int z = 0; const EffectRequest& request : requests) {
        frame.layers.push_back({.key = {"effect", z}, .z = z, .regions = {regionOf(request, size)}});
        ++z;
    }
}

}  // namespace weft::cli
