// An object's place and shape, and the style of its text.
#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

/// Nothing if it is not finite, which Tiled saves as null in JSON.
std::optional<double> finiteNumber(Node node, double fallback, MapBuilder& builder) {
    const bool isNull = !node && !node.name().empty();
    if (builder.forgivesNonFinite(node, isNull ? "nan" : node.text())) return std::nullopt;
    return node.number(fallback);
}

std::vector<Point> readPoints(Node shape, MapBuilder& builder) {
    std::vector<Point> points;
    const auto add = [&](std::optional<double> x, std::optional<double> y) {
        builder.countItems(shape);
        if (x && y) points.emplace_back(*x, *y);
    };
    if (!shape.isXml()) {
        for (const Node corner : shape)
            add(finiteNumber(corner["x"], 0, builder), finiteNumber(corner["y"], 0, builder));
        return points;
    }
    std::optional<double> last;
    bool isY = false;
    shape["points"].forEachWord([&](std::string_view word) {
        const std::optional<double> number = parseDecimal(word);
        if (number ? std::abs(*number) > limits::mapCoordinate : !builder.forgivesNonFinite(shape, word)) {
            shape.fail(inQuotes(word), " is not a coordinate");
        }
        if (isY) add(last, number);
        last = number;
        isY = !isY;
    });
    if (isY) shape.fail("the last corner has no y");
    return points;
}

MapTextStyle readStyle(Node label, MapBuilder& builder) {
    MapTextStyle style{.color = parseHexColor(label["color"].text()).value_or(colors::black),
                       .bold = label["bold"].flag(false),
                       .italic = label["italic"].flag(false),
                       .underline = label["underline"].flag(false),
                       .strikeout = label["strikeout"].flag(false),
                       .kerning = label["kerning"].flag(true),
                       .wraps = label["wrap"].flag(false)};
    if (const Node family = label["fontfamily"]; !family.text().empty()) style.family = family.text();
    if (const double size = finiteNumber(label["pixelsize"], 0, builder).value_or(0); size >= 1) {
        style.size = static_cast<int>(size);
    }
    // As in Tiled, an unknown alignment is the first.
    const auto share = [](std::string_view name, std::string_view end) {
        return name == "center" ? 0.5 : name == end ? 1.0 : 0.0;
    };
    style.align = {share(label["halign"].text(), "right"), share(label["valign"].text(), "bottom")};
    style.justified = label["halign"].text() == "justify";
    return style;
}

}  // namespace

bool readShape(Node node, MapObject& object, MapBuilder& builder) {
    const auto number = [&](std::string_view name, double fallback) {
        return finiteNumber(node[name], fallback, builder).value_or(fallback);
    };
    const std::optional<double> x = finiteNumber(node["x"], 0, builder), y = finiteNumber(node["y"], 0, builder);
    object.position = {x.value_or(0), y.value_or(0)};
    object.size = {number("width", object.size.x), number("height", object.size.y)};
    object.rotation = number("rotation", object.rotation);
    object.opacity = static_cast<float>(std::clamp(number("opacity", object.opacity), 0.0, 1.0));

    const auto marked = [&](std::string_view name) { return node[name] && node[name].flag(true); };
    if (marked("ellipse")) object.shape = MapShape::Ellipse;
    if (marked("capsule")) object.shape = MapShape::Capsule;
    if (marked("point")) object.shape = MapShape::Marker;
    if (const Node outline = node["polygon"].orElse(node["polyline"])) {
        object.shape = outline.name() == "polygon" ? MapShape::Polygon : MapShape::Polyline;
        object.points = readPoints(outline, builder);
    }
    if (const Node label = node["text"]) {
        object.shape = MapShape::Text;
        object.text = label["text"].orElse(label).text();
        object.textStyle = readStyle(label, builder);
    }
    return x && y;
}

}  // namespace weft::detail::tiled
