// Geometry, colours, keys, containers and shapes.
#include "../check.h"

namespace released {

static_assert(Number<int> && Number<float> && !Number<Point>);
static_assert(std::is_same_v<Vec2, BasicVec2<float>> && std::is_same_v<Point, BasicVec2<double>> &&
              std::is_same_v<IntPoint, BasicVec2<int>>);
static_assert(std::is_same_v<Rect, BasicRect<double>> && std::is_same_v<IntRect, BasicRect<int>>);
static_assert(std::is_convertible_v<IntPoint, Vec2> && std::is_convertible_v<Vec2, Point>);
static_assert(Point{1, 2.5} + Point{1, 1} - Point{0.5, 0} == Point{1.5, 3.5} && -Vec2{1, 2} == Vec2{-1, -2});
static_assert(2 * Point{1, 2} * 3 / 4 == Point{1.5, 3} && IntPoint{Point{2.9, 3.1}} == IntPoint{2, 3});
static_assert(PixelSize{3, 4}.area() == 12 && PixelSize{3, 0}.empty() && Vec3{1, 2} == Vec3{1, 2, 0} && Vec4{}.w == 0);
static_assert(ViewportResolution{5, 4}.center() == Vec2{2.5, 2});

inline constexpr IntRect room{1, 2, 4, 6};
static_assert(IntRect::fromEdges(1, 2, 5, 8) == room && Rect::of({3, 4}) == Rect{0, 0, 3, 4} && !room.empty());
static_assert(room.right() == 5 && room.bottom() == 8 && room.position() == IntPoint{1, 2} &&
              room.size() == PixelSize{4, 6});
static_assert(room.contains(IntPoint{1, 2}) && !room.contains(IntPoint{5, 2}) && room.contains({2, 3, 3, 5}));
static_assert(room.overlaps({4, 7, 9, 9}) && !room.overlaps({5, 2, 1, 1}));
static_assert(room.moved({1, 1}) == IntRect{2, 3, 4, 6} && room.grown(1) == IntRect{0, 1, 6, 8});
static_assert(room.intersected({3, 0, 9, 4}) == IntRect{3, 2, 2, 2} &&
              room.united({0, 0, 1, 1}) == IntRect{0, 0, 5, 8});
static_assert(static_cast<IntRect>(AtlasRect{1, 2, 4, 6}) == room && AtlasRect{room}.height == 6 &&
              AtlasRect{}.width == 0);

static_assert(sizeof(Rgba8) == 4 && rgb(0x102030) == Rgba8{16, 32, 48, 255} && Rgba16{}.a == 65535);
static_assert(colors::transparent == nothing && colors::black == Rgba8{} && colors::white == white);
static_assert(mul255(200, 128) == 100 && modulate({200, 100, 50}, {255, 128, 0, 51}) == Rgba8{200, 50, 0, 51});
static_assert(premultiplied({200, 100, 50, 128}) == Rgba8{100, 50, 25, 128});
static_assert(straight({10, 20, 51, 51}) == Rgba8{50, 100, 255, 51} && narrowed({257, 514, 0}) == Rgba8{1, 2, 0});

static_assert(!Key{} && !Key{""} && Key{"hero"} && Key{0} && Key{"hero"} != Key{"Hero"} && Key{}.value() == 0);
static_assert(Key{"bullet", 1} != Key{"bullet", 2} && (Key{1} < Key{2}) != (Key{2} < Key{1}));
static_assert(!AtlasId{} && AtlasId{1} < AtlasId{2} && std::is_same_v<PaletteId, Handle<PaletteTag>>);

inline constexpr Transform doubledThenMoved = Transform::scale(2).then(Transform::translation(1, 0));
static_assert(doubledThenMoved.apply({1, 2}) == Point{3, 4} && doubledThenMoved.isAffine() && Transform{}.isIdentity());
static_assert(Transform::scale(2, 3).about({1, 1}).apply({2, 2}) == Point{3, 4});
static_assert(Transform::translation({1, 2}) == Transform{{1, 0, 1, 0, 1, 2, 0, 0, 1}});
static_assert(Transform::skew(1, 0).apply({1, 2}) == Point{3, 2} && Transform::perspective(0, 0.5).weight({4, 2}) == 2);
static_assert(Transform::perspective(0, 0.5).apply({4, 2}) == Point{2, 1});

CASE(geometry) {
    Point at{1, 1};
    at += {3, 5};
    at -= Vec2{1, 2};
    const auto [x, y] = at;
    const auto [width, height] = room.size();
    const auto [left, top, across, down] = room;
    const auto [r, g, b, a] = rgb(0x010203);
    CHECK(x == 3 && y == 4 && at.length() == 5 && width == across && height == down && left + top == 3);
    CHECK(r == 1 && g == 2 && b == 3 && a == 255);
    CHECK(Key{std::string{"hero"}} == Key{"hero"});

    CHECK(Transform::rotation(90).apply({1, 0}) == Point{0, 1} && doubledThenMoved.isFinite());
    CHECK(isAbout(doubledThenMoved.inverse()->apply({3, 4}), {1, 2}) && !Transform::scale(0).inverse());
    CHECK(doubledThenMoved.bounds({0, 0, 2, 2}, {0, 0, 3, 9}) == Rect{1, 0, 2, 4});

    CHECK(integerScaleToFitRect({100, 50}, {16, 12}) == IntRect{18, 1, 64, 48});
    CHECK(fitWindowScale({16, 12}, {100, 50}, 9) == 4);
    CHECK(presentationRect({100, 54}, {16, 12}, FitMode::Sharp) == IntRect{14, 0, 72, 54});
    CHECK(presentationRect({100, 24}, {16, 12}, FitMode::Integer, 2) == IntRect{18, 0, 64, 24});
}

CASE(containers) {
    std::vector<int> named{1, 2, 3};
    const Items<int> borrowed = named;
    named[0] = 9;
    CHECK(borrowed.data() == named.data() && borrowed[0] == 9 && borrowed.size() == 3);
    const Items<int> owned = std::vector{4, 5};
    const Items<int> listed{6, 7};
    const Items<int> shared{std::make_shared<const std::vector<int>>(2, 8)};
    CHECK(*owned.begin() == 4 && listed.end()[-1] == 7 && shared[1] == 8 && Items<int>{}.empty());

    Rare<Transform> rare;
    CHECK(!rare && rare->isIdentity());
    rare = Transform::scale(2);
    const Rare<Transform> copy = rare;
    rare.edit().m[0] = 3;
    CHECK(rare && (*rare).m[0] == 3 && copy->m[0] == 2);

    RareList<int> list{1, 2};
    list.push_back(3);
    for (int& number : list) number *= 2;
    list[0] = 1;
    CHECK(list.size() == 3 && list.back() == 6 && std::as_const(list)[1] == 4 && *list.data() == 1);
    list = named;
    CHECK(*std::as_const(list).begin() == 9);
    list.clear();
    CHECK(list.empty());
}

CASE(curves) {
    CHECK(isAbout(Curve::line({0, 0}, {8, 4}).at(0.5), {4, 2}));
    CHECK(isAbout(Curve::quadratic({0, 0}, {4, 8}, {8, 0}).at(0.5), {4, 4}));
    CHECK(isAbout(Curve::cubic({0, 0}, {0, 8}, {8, 8}, {8, 0}).at(0.5), {4, 6}));
    const Curve spline = Curve::throughPoints({{0, 0}, {4, 4}, {8, 0}});
    CHECK(!spline.closed && spline.segmentCount() == 2 && isAbout(spline.at(0.5), {4, 4}));
    CHECK(Curve::throughPoints({{0, 0}, {4, 4}, {8, 0}}, true).closed);

    Curve path = Curve::line({0, 0}, {8, 0});
    path.lineTo({8, 8}).quadraticTo({6, 8}, {4, 8}).cubicTo({3, 8}, {1, 8}, {0, 8}).close();
    CHECK(path.closed && path.segmentCount() >= 4 && path != spline);
    CHECK(isAbout(ShapePoints::fromCurve(path).distance({4, 1}), -1, 0.05));
    CHECK(ShapePoints::fromCurve(path, 1, Transform::translation(10, 0)).contains({18.5, 4}));
    CHECK_THROWS(std::logic_error, Curve{}.lineTo({1, 1}));
}

CASE(shapes) {
    const ShapePoints disc = ShapePoints::circle({0, 0}, 2);
    CHECK(isAbout(disc.distance({3, 4}), 3) && disc.contains({1, 1}) && ShapePoints{}.contains({99, 99}));
    CHECK(disc == ShapePoints{{{0, 0}}, 2} && disc.inverted().contains({3, 4}));
    CHECK(!disc.stroked(1).contains({0, 0}) && disc.stroked(1).contains({2.25, 0}));
    CHECK(disc.transformed(Transform::translation(9, 0)).contains({10, 0}));
    CHECK(isAbout(ShapePoints::capsule({0, 0}, {8, 0}, 1).distance({4, 3}), 2));
    CHECK(isAbout(ShapePoints::rectangle({0, 0, 8, 4}).distance({11, 8}), 5));
    CHECK(ShapePoints::rectangle({1, 2}, 8, 4) == ShapePoints::rectangle({1, 2, 8, 4}));
    CHECK(isAbout(ShapePoints::roundedRectangle({0, 0, 8, 8}, 2).distance({9, 10}), 3));
    CHECK(ShapePoints::roundedRectangle({1, 2}, 8, 8, 2) == ShapePoints::roundedRectangle({1, 2, 8, 8}, 2));
    CHECK(isAbout(ShapePoints::triangle({0, 0}, {8, 0}, {0, 8}).distance({1, 2}), -1));
    CHECK(isAbout(ShapePoints::regularPolygon({0, 0}, 4, 4).distance({0, -6}), 2));
    CHECK_THROWS(std::invalid_argument, ShapePoints::regularPolygon({0, 0}, 4, 2));
}

}  // namespace released
