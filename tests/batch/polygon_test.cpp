// Polygons and polylines, against tests of each unit's centre.
#include <numbers>
#include <random>

#include "batch/suite.h"
#include "support/heap.h"

namespace weft::test {
namespace {

using Points = std::vector<Point>;

/// Translucent, so that a pixel that is covered twice shows.
constexpr Rgba8 wash{255, 0, 0, 102};

using Polygons = BatchTest;
WEFT_ON_EACH_BATCH_BACKEND(Polygons);

Image washedWhere(PixelSize size, const std::function<bool(Point centre)>& covers) {
    return painted(
        size, [&](int x, int y) { return covers({x + 0.5, y + 0.5}) ? Rgba8{102, 0, 0, 102} : colors::transparent; });
}

Points scattered(unsigned seed, int count) {
    std::mt19937 random{seed};
    Points points;
    for (int i = 0; i < count; ++i) points.push_back({random() % 40009 / 1000.3 - 4, random() % 32003 / 1000.3 - 4});
    return points;
}

/// By the sum of the angles that the edges take up.
bool windsRound(const Points& corners, Point at) {
    double angle = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point a = corners[i] - at, b = corners[(i + 1) % corners.size()] - at;
        angle += std::atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
    }
    return std::abs(angle) > std::numbers::pi;
}

double distanceToPath(const Points& points, bool closed, Point at) {
    double least = (at - points[0]).length();
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        const Point along = points[(i + 1) % points.size()] - points[i], to = at - points[i];
        const double share = (to.x * along.x + to.y * along.y) / (along.x * along.x + along.y * along.y);
        least = std::min(least, (to - along * std::clamp(share, 0.0, 1.0)).length());
    }
    return least;
}

TEST_P(Polygons, CoverOnceTheCentresThatTheyWindRound) {
    for (unsigned seed = 1; seed <= 20; ++seed) {
        const Points corners = scattered(seed, 2 + static_cast<int>(seed));
        EXPECT_TRUE(samePicture(render({}, [&] { batch.drawPolygon(corners, {wash}); }),
                                washedWhere(canvas, [&](Point p) { return windsRound(corners, p); })))
            << "seed " << seed;
    }
}

TEST_P(Polygons, NeighboursMeetWithNoGapOrOverlap) {
    // The shared edges pass exactly through centres.
    const Image drawn = render({}, [&] {
        batch.drawPolygon({{0, 0}, {4.5, 0}, {4.5, 6.5}, {13.5, 9.5}, {7.5, 15.5}, {32, 15.5}, {32, 24}, {0, 24}},
                          {wash});
        batch.drawPolygon({{32, 0}, {4.5, 0}, {4.5, 6.5}, {13.5, 9.5}, {7.5, 15.5}, {32, 15.5}}, {wash});
    });
    EXPECT_TRUE(samePicture(drawn, washedWhere(canvas, [](Point) { return true; })));
}

TEST_P(Polygons, OutlinesLieInside) {
    const Points corners{{3, 2}, {14, 2}, {14, 11}, {29, 11}, {29, 22}, {3, 22}};
    for (const int stroke : {1, 3, 20}) {
        const auto inHole = [&](Point p) {
            return Rect{3, 2, 11, 20}.grown(-stroke).contains(p) || Rect{3, 11, 26, 11}.grown(-stroke).contains(p);
        };
        EXPECT_TRUE(samePicture(render({}, [&] { batch.drawPolygon(corners, {wash, stroke}); }),
                                washedWhere(canvas, [&](Point p) { return windsRound(corners, p) && !inHole(p); })));
    }
}

TEST_P(Polygons, AreMadeOfWholeUnitsAndCostOnlyWhatShows) {
    const Points corners{{1, 1}, {15.2, 3.1}, {6.3, 5}, {4.1, 11}};
    const Image small = render({}, [&] { batch.drawPolygon(corners, {wash}); });
    EXPECT_TRUE(samePicture(render({.transform = Transform::scale(2)}, [&] { batch.drawPolygon(corners, {wash}); }),
                            enlarged(small.view().cropped({0, 0, 16, 12}), 2)));
    EXPECT_TRUE(samePicture(render({}, [&] { batch.drawPolygon({{-1e9, -1e9}, {1e9, 1e9}, {-1e9, 1e9}}, {wash}); }),
                            washedWhere(canvas, [](Point p) { return p.x < p.y; })));
}

TEST_P(Polygons, ARoundLineCoversOnceWhatIsWithinHalfItsWidth) {
    for (unsigned seed = 1; seed <= 24; ++seed) {
        const Points points = scattered(seed, 1 + static_cast<int>(seed % 7));
        const double width = 1.5 + seed % 5 * 1.7;
        const bool closed = seed % 2 == 0 && points.size() > 1;
        const Image drawn = render(
            {}, [&] { batch.drawPolyline(points, {wash, width, PolylineJoin::Round, PolylineCap::Round, closed}); });
        const Image expected = washedWhere(canvas, [&](Point p) {
            const double past = distanceToPath(points, closed, p) - width / 2;
            // An arc is made of chords, which may fall this far short.
            return past < -1.0 / 128 || (past < 0 && drawn.at(int(p.x), int(p.y)).a != 0);
        });
        EXPECT_TRUE(samePicture(drawn, expected)) << "seed " << seed;
    }
}

TEST_P(Polygons, JoinsAndCapsHaveTheirShapes) {
    const Points bend{{6, 6}, {15, 6}, {15, 6}, {24, 6}, {24, 18}};
    const auto drawn = [&](PolylineJoin join, PolylineCap cap) {
        return render({}, [&] { batch.drawPolyline(bend, {wash, 8.4, join, cap}); });
    };
    const auto band = [](Point p, double past) {
        return Rect::fromEdges(6 - past, 1.8, 28.2, 10.2).contains(p) ||
               Rect::fromEdges(19.8, 1.8, 28.2, 18 + past).contains(p);
    };
    EXPECT_TRUE(samePicture(drawn(PolylineJoin::Miter, PolylineCap::Butt),
                            washedWhere(canvas, [&](Point p) { return band(p, 0); })));
    EXPECT_TRUE(samePicture(drawn(PolylineJoin::Bevel, PolylineCap::Square),
                            washedWhere(canvas, [&](Point p) { return band(p, 4.2) && p.x - 24 + 6 - p.y < 4.2; })));

    // The tip of a turn whose half angle has sine s lies 2 / s past the corner; past 8 it is cut off.
    const auto tip = [&](double sine) {
        const Point arm = Point{-std::sqrt(1 - sine * sine), sine} * 40, corner{16, 12.5};
        const Points points{corner + arm, corner, corner + Point{arm.x, -arm.y}};
        return inkBounds(render({}, [&] { batch.drawPolyline(points, {.strokeWidth = 4}); })).right();
    };
    EXPECT_EQ(tip(0.26), 24);
    EXPECT_EQ(tip(0.24), 16);
}

TEST_P(Polygons, SegmentsLeaveNoCrackAtCentres) {
    Points diagonal;
    for (int i = -4; i < 30; ++i) diagonal.push_back({i + 0.5, i + 0.5});
    EXPECT_TRUE(
        samePicture(render({}, [&] { batch.drawPolyline(diagonal, {wash, 9}); }),
                    washedWhere(canvas, [](Point p) { return std::abs(p.x - p.y) < 4.5 * std::numbers::sqrt2; })));
}

TEST_P(Polygons, AThinLineIsTheUnitsOfDrawLine) {
    for (unsigned seed = 1; seed <= 40; ++seed) {
        const Points points = scattered(seed, 2 + static_cast<int>(seed % 5));
        const bool closed = seed % 2 == 0;
        const Image lines = render({}, [&] {
            for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i)
                batch.drawLine(points[i], points[(i + 1) % points.size()]);
        });
        EXPECT_TRUE(samePicture(render({}, [&] { batch.drawPolyline(points, {.color = wash, .closed = closed}); }),
                                washedWhere(canvas, [&](Point p) { return lines.at(int(p.x), int(p.y)).a != 0; })))
            << "seed " << seed;
    }
    for (const int width : {2, 3}) {
        const Image line = render({}, [&] { batch.drawLine({-1, 9}, {40, 9}, {wash, width}); });
        EXPECT_TRUE(
            samePicture(render({}, [&] { batch.drawPolyline({{-1, 9}, {40, 9}}, {wash, 1.0 * width}); }), line));
    }
}

TEST_P(Polygons, WrongArgumentsDrawNothing) {
    const Points good = scattered(1, 4);
    const Image drawn = render({}, [&] {
        EXPECT_THROW(batch.drawPolygon({{0, 0}, {9, 0}, {NAN, 9}}), std::invalid_argument);
        EXPECT_THROW(batch.drawPolygon({{0, 0}, {9, 0}, {1e300, 9}}), std::invalid_argument);
        EXPECT_THROW(batch.drawPolygon(good, {.strokeWidth = -1}), std::invalid_argument);
        EXPECT_THROW(batch.drawPolyline({{0, 0}, {9, INFINITY}}), std::invalid_argument);
        EXPECT_THROW(batch.drawPolyline(good, {.strokeWidth = NAN}), std::invalid_argument);
        EXPECT_THROW(batch.drawPolyline(good, {.join = PolylineJoin{3}}), std::invalid_argument);
        EXPECT_THROW(batch.drawPolyline(good, {.cap = PolylineCap{3}}), std::invalid_argument);
        batch.drawPolygon({});
        batch.drawPolygon({{2, 2}, {20, 20}});
        batch.drawPolyline({}, {.strokeWidth = 3});
        batch.drawPolyline({{5, 5}}, {.strokeWidth = 3});
    });
    EXPECT_TRUE(samePicture(drawn, Image{canvas}));
    EXPECT_THROW(batch.drawPolygon(good), std::logic_error);
}

TEST_P(Polygons, AllocateNothingOnceWarm) {
    if (!onCpu()) return;
    const Points points = scattered(1, 30);
    const std::array<BatchVertex, 3> corners{{{{0, 0}}, {{30, 2}}, {{4, 20}}}};
    const auto frame = [&] {
        batch.begin();
        batch.drawPolygon(points, {.strokeWidth = 2});
        batch.drawPolyline(points, {.strokeWidth = 3, .join = PolylineJoin::Round});
        batch.drawTriangles({corners});
        batch.end();
    };
    frame();
    EXPECT_EQ(allocationsIn(frame), 0U);
}

}  // namespace
}  // namespace weft::test
