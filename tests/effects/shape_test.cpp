#include "device/device_core.h"
#include "effect_test.h"

namespace weft::test {

using namespace detail;

namespace {

const Curve blob = Curve::throughPoints({{10, 12}, {34, 5}, {55, 20}, {30, 24}, {40, 42}, {12, 36}}, true);

TEST(Shape, DistancesAreThoseOfGeometry) {
    EXPECT_DOUBLE_EQ(ShapePoints::circle({1, 1}, 2).distance({4, 5}), 3);
    EXPECT_DOUBLE_EQ(ShapePoints::circle({1, 1}, 2).inverted().distance({4, 5}), -3);
    EXPECT_DOUBLE_EQ(ShapePoints::circle({0, 0}, 10).stroked(4).distance({0, 9}), -1);
    EXPECT_DOUBLE_EQ(ShapePoints::capsule({0, 0}, {10, 0}, 2).distance({5, 7}), 5);
    EXPECT_DOUBLE_EQ(ShapePoints::capsule({0, 0}, {10, 0}, 2).distance({13, 4}), 3);
    EXPECT_DOUBLE_EQ(ShapePoints::rectangle({0, 0, 10, 6}).distance({5, 2}), -2);
    EXPECT_DOUBLE_EQ(ShapePoints::rectangle({0, 0}, 10, 6).distance({13, 10}), 5);
    EXPECT_DOUBLE_EQ(ShapePoints::roundedRectangle({0, 0, 20, 20}, 4).distance({1, 0}), 1);
    EXPECT_DOUBLE_EQ(ShapePoints::roundedRectangle({0, 0}, 8, 8, 99).distance({4, 4}), -4);
    EXPECT_DOUBLE_EQ(ShapePoints::triangle({0, 0}, {4, 0}, {0, 3}).distance({1, 1}), -1);
    EXPECT_NEAR(ShapePoints::regularPolygon({0, 0}, 2, 6).distance({0, 0}), -std::sqrt(3), 1e-12);
    EXPECT_NEAR(ShapePoints::regularPolygon({0, 0}, 2, 3).distance({0, -5}), 3, 1e-12);
    EXPECT_DOUBLE_EQ(ShapePoints::circle({0, 0}, 1).transformed(Transform::scale(10, 2)).distance({30, 0}), 2);
    EXPECT_TRUE(ShapePoints{}.contains({1e9, -4}));
    EXPECT_FALSE(ShapePoints{}.inverted().contains({0, 0}));
}

TEST(Shape, TheOutlineBelongsToTheShapeAndNotItsInverse) {
    const ShapePoints circle = ShapePoints::circle({0, 0}, 5);
    EXPECT_TRUE(circle.contains({3, 4}));
    EXPECT_FALSE(circle.inverted().contains({3, 4}));
}

TEST(Shape, CurvesFollowTheirEquations) {
    // The parabola y = x^2 / 40.
    const Curve parabola = Curve::quadratic({-40, 40}, {0, -40}, {40, 40});
    for (const double t : {0.0, 0.2, 0.5, 0.9, 1.0}) {
        const Point p = parabola.at(t);
        EXPECT_NEAR(p.y, p.x * p.x / 40, 1e-9);
        EXPECT_NEAR(ShapePoints::fromCurve(parabola).distance(p), 0, 0.02);
    }
    EXPECT_NEAR(ShapePoints::fromCurve(parabola).distance({0, 3}), 3, 0.02);
    EXPECT_NEAR(ShapePoints::fromCurve(Curve{parabola}.close()).distance({0, 3}), -3, 0.02);
    EXPECT_EQ(Curve::cubic({0, 0}, {0, 8}, {8, 8}, {8, 0}).at(0.5), (Point{4, 6}));
    EXPECT_EQ(Curve::line({0, 0}, {6, 0}).lineTo({6, 12}).at(0.75), (Point{6, 6}));
    // Halfway between two knots, Catmull-Rom weighs the four about it by -1, 9, 9 and -1 sixteenths.
    const Point middle = Curve::throughPoints({{0, 0}, {16, 32}, {32, 16}, {64, 0}}).at(0.5);
    EXPECT_NEAR((middle - Point{23, 27}).length(), 0, 1e-9);
    EXPECT_EQ(blob.segmentCount(), 6);
}

TEST(Shape, MalformedOnesAreRefused) {
    WEFT_EXPECT_REFUSED(ShapePoints::regularPolygon({}, 4, 2), "three sides");
    WEFT_EXPECT_REFUSED(Curve::throughPoints({{1, 1}}), "two points");
    WEFT_EXPECT_REFUSED(ShapePoints::fromCurve({{{0, 0}, {1, 1}}}), "three points for each segment");
    WEFT_EXPECT_REFUSED(ShapePoints::circle({NAN, 0}, 1).distance({}), "finite");
    EXPECT_THROW(Curve{}.lineTo({1, 1}), std::logic_error);
    EXPECT_THROW(Curve{}.at(0), std::logic_error);
}

class Shapes : public SceneTest {
protected:
    /// Through the fold, or through an ordinary shader.
    Image drawn(const ShapePoints& shape, bool folded = true, int scale = 1) {
        const Effect effect = folded ? Effect{.kind = Kind::ColorFill, .fill = red}
                                     : Effect{.kind = Kind::PaletteQuantize, .quantizePalette = {red}};
        return render({.regions = {{.shape = shape, .effects = {effect}}}}, scale);
    }

    static Image contained(const ShapePoints& shape, int scale = 1) {
        Image picture{{64 * scale, 48 * scale}};
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                picture.at(x, y) = shape.contains(Point{x + 0.5, y + 0.5} / scale) ? red : colors::black;
            }
        }
        return picture;
    }
};
WEFT_ON_EACH_BACKEND(Shapes);

TEST_P(Shapes, WhatIsDrawnIsWhatTheyContain) {
    ShapePoints star;
    for (int i = 0; i < 201; ++i)
        star.points.push_back(Point{32, 24} + Transform::rotation(i * 360.0 / 201).apply({i % 3 == 0 ? 22 : 13, 0}));
    const ShapePoints shapes[]{
        {},
        ShapePoints::circle({20.5, 20.5}, 13),
        ShapePoints::circle({200, 20}, 13),
        ShapePoints::capsule({5.5, 8.5}, {70, 30}, 4),
        ShapePoints::rectangle({3.5, 4.5, 20, 10}),
        ShapePoints::rectangle({-3.2, 40.7}, 30, -20),
        ShapePoints::roundedRectangle({8, 8, 40, 20}, 7),
        ShapePoints::triangle({0.5, 0.5}, {40.5, 40.5}, {0.5, 40.5}),
        {{{32, 2}, {45, 44}, {8, 17}, {56, 17}, {19, 44}}},
        {ShapePoints::regularPolygon({30, 24}, 22, 5).points, -3},
        star,
        ShapePoints::fromCurve(blob),
        ShapePoints::fromCurve(Curve::cubic({2, 40}, {90, -20}, {-20, -20}, {60, 40}), 2),
        ShapePoints::circle({1e7, -1e7}, 9).transformed(Transform::translation(30 - 1e7, 20 + 1e7)),
    };
    const Transform transforms[]{{},
                                 Transform::rotation(25).then(Transform::scale(0.8, 1.1)).about({32, 24}),
                                 Transform::perspective(0.002, -0.03).about({32, 10}),
                                 Transform::scale(0, 1)};
    for (const ShapePoints& plain : shapes) {
        for (const Transform& transform : transforms) {
            const ShapePoints moved = plain.transformed(transform);
            for (const ShapePoints& shape : {moved, moved.inverted(), moved.stroked(3)}) {
                SCOPED_TRACE(testing::Message{} << &plain - shapes << ", " << &transform - transforms);
                const Image expected = contained(shape);
                EXPECT_TRUE(samePicture(drawn(shape), expected));
                EXPECT_TRUE(samePicture(drawn(shape, false), expected));
            }
        }
    }
}

TEST_P(Shapes, TheOutputGridDrawsThemFiner) {
    renderer.evaluationGrid(EvaluationGrid::Output);
    for (const ShapePoints& shape : {ShapePoints::circle({20, 20}, 13), ShapePoints::rectangle({3.3, 4.6, 20, 10}),
                                     ShapePoints::rectangle({3, 4, 20, 10})}) {
        EXPECT_TRUE(samePicture(drawn(shape, true, 4), contained(shape, 4)));
        EXPECT_TRUE(samePicture(drawn(shape, false, 4), contained(shape, 4)));
    }
}

TEST_P(Shapes, ABakedCurveMatchesTheExactOne) {
    const Curve open = Curve::quadratic({5, 40}, {30, -20}, {60, 40});
    const Transform turn = Transform::rotation(20).about({32, 24});
    for (const ShapePoints& baked :
         {renderer.bakeCurveRegion(blob), renderer.bakeCurveRegion(blob, 3, turn).stroked(2),
          renderer.bakeCurveRegion(blob, 0, {}, 0, 100).inverted(), renderer.bakeCurveRegion(open, 12, {}, 1)}) {
        EXPECT_TRUE(samePicture(drawn(baked), contained(baked), exact.resampled()));
        EXPECT_TRUE(samePicture(drawn(baked, false), drawn(baked)));
    }

    // The mask alone is enough to draw from, and outlasts the device.
    const ShapePoints bare{.curveMask = renderer.bakeCurveMask(blob)};
    coreOf(device)->recovery().simulateLoss();
    EXPECT_TRUE(samePicture(drawn(bare), contained(ShapePoints::fromCurve(blob)), exact.resampled()));
    renderer.release(bare.curveMask);
    WEFT_EXPECT_REFUSED(drawn(bare), "curve mask was released");
    WEFT_EXPECT_REFUSED(renderer.bakeCurveMask(blob, 8, 1), "resolution");
    WEFT_EXPECT_REFUSED(renderer.bakeCurveRegion(blob, 9, {}, -1), "padding");
    WEFT_EXPECT_REFUSED(renderer.bakeCurveMask({}), "a start");
}

TEST_P(Shapes, AStencilRevealsWhatIsBehindItsLayer) {
    const ShapePoints hole = ShapePoints::circle({30, 20}, 11);
    FrameDrawState frame = frameOf({{.atlas = block({64, 48}, colors::black)}});
    frame.background = red;
    frame.layers[0].regions = {stencil(hole)};
    EXPECT_TRUE(samePicture(render(frame), contained(hole)));
    frame.layers[0].regions = {stencil(hole, StencilMode::TransparentOutside)};
    EXPECT_TRUE(samePicture(render(frame), contained(hole.inverted())));
}

}  // namespace
}  // namespace weft::test
