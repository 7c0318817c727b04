// What must hold of every sweep, on seeded random maps. Half the numbers are whole, since those meet seams exactly.
#include "collider_kit.h"

namespace weft::test {
namespace {

class Sweeping : public Colliding {
protected:
    /// Flipped pieces and turned objects, on layers with offsets, round `origin`.
    MapCollider randomWorld(IntPoint origin) {
        MapData data = blank();
        data.infinite = true;
        solids.clear();
        MapLayer &ground = data.layers[0], &things = data.layers[1];
        ground.offset = {below(9) - 4, below(9) - 4};
        things.offset = {below(9) / 2.0, below(9) / -2.0};
        room = Rect{0, 0, 160, 160}.moved(Point{origin} * 16 + ground.offset);
        for (int i = 0; i < 144; ++i) {
            const IntPoint at{i % 12 - 1, i / 12 - 1};
            const bool fence = !IntRect{0, 0, 10, 10}.contains(at);
            if (!fence && below(4) != 0) continue;
            const MapCell cell{(fence ? Block : 1U + below(5)) | static_cast<std::uint32_t>(below(8)) << 29};
            ground.cells.set(origin + at, cell);
            solids.push_back(cornersOfCell(cell, Point{origin + at} * 16 + ground.offset));
        }
        for (int i = 0; i < 3; ++i) {
            // A shape, or a tile at twice its size that stands on its position.
            const MapCell tile{i == 0 ? 0 : (1U + below(5)) | static_cast<std::uint32_t>(below(4)) << 30};
            const MapObject& thing =
                things.objects.emplace_back(MapObject{.position = room.position() + Point{below(160), below(160)},
                                                      .size = tile ? Point{32, 32} : Point{40, 0.25},
                                                      .anchor = {0, tile ? 1 : 0},
                                                      .rotation = below(2) * uniform(0, 360),
                                                      .tile = tile});
            Corners corners = tile ? cornersOfCell(tile, {0, -16}) : Corners{{0, 0}, {20, 0}, {20, 0.125}, {0, 0.125}};
            const double c = 2 * std::cos(thing.rotation * pi / 180), s = 2 * std::sin(thing.rotation * pi / 180);
            for (Point& p : corners) p = thing.position + things.offset + Point{c * p.x - s * p.y, s * p.x + c * p.y};
            solids.push_back(corners);
        }
        return start(std::move(data));
    }

    void forEachWorld(int count, const std::function<void(const MapCollider&)>& check) {
        for (int seed = 0; seed < count && !HasFailure(); ++seed) {
            SCOPED_TRACE(text("seed ", seed));
            random.seed(seed);
            whole = seed % 2 == 0;
            check(randomWorld(seed % 3 == 0 ? IntPoint{-20'000'005, 30'000'000} : IntPoint{-5, -5}));
        }
    }

    double number(double low, double high) {
        return whole ? 2 * std::round(uniform(low, high) / 2) : uniform(low, high);
    }
    Rect randomBox() {
        return Rect{number(0, 140), number(0, 140), number(1, 20), number(1, 20)}.moved(room.position());
    }
    Rect freeBox() {
        Rect box = randomBox();
        while (inSolid(box, 1e-6)) box = randomBox();
        return box;
    }
    Point randomStep() {
        const double speed = std::array{1.0, 1.0, 8.0, 8.0, 1e6, 1e200}[below(6)];
        return Point{below(5) == 0 ? 0 : number(-6, 6), below(5) == 0 ? 0 : number(-6, 6)} * speed;
    }

    /// By more than `depth`; a negative one looks round the box.
    bool inSolid(const Rect& box, double depth = 0.002) const {
        const Rect inner = box.grown(-depth), near = box.grown(48);
        return std::ranges::any_of(solids,
                                   [&](const Corners& c) { return near.contains(c[0]) && reachesInto(c, inner); });
    }
    static std::string describe(const Rect& box, Point step) {
        return text("box ", box.x, ", ", box.y, ", ", box.width, ", ", box.height, "; step ", step.x, ", ", step.y);
    }

    static constexpr double pi = 3.141592653589793;
    std::vector<Corners> solids;
    Rect room;
    bool whole = false;
};

TEST_F(Sweeping, OverlapAgreesWithClipping) {
    forEachWorld(12, [&](const MapCollider& collider) {
        for (int i = 0; i < 300; ++i) {
            const Rect box = randomBox();
            if (inSolid(box) != inSolid(box, 1e-6)) continue;
            ASSERT_EQ(collider.overlap(box).has_value(), inSolid(box)) << describe(box, {});
        }
    });
}

TEST_F(Sweeping, ABoxStopsAtTheFirstThingInItsWayAndNoSooner) {
    forEachWorld(24, [&](const MapCollider& collider) {
        for (int i = 0; i < 80; ++i) {
            const Rect box = freeBox();
            const Point step = randomStep();
            SCOPED_TRACE(describe(box, step));
            const std::optional<MapHit> hit = collider.sweep(box, step);
            const Point gone = step * (hit ? hit->fraction : 1);
            ASSERT_LT(gone.length(), 256) << "it left the room";
            const int samples = 1 + static_cast<int>(gone.length());
            for (int k = 1; k <= samples; ++k) ASSERT_FALSE(inSolid(box.moved(gone * k / samples))) << k;
            if (!hit) continue;
            ASSERT_LT((hit->position - box.position() - gone).length(), 1e-5);
            ASSERT_NEAR(hit->normal.length(), 1, 1e-9);
            ASSERT_LT(hit->normal.x * step.x + hit->normal.y * step.y, 0);
            const auto blockedAt = [&](double more) {
                return inSolid(box.moved(gone + step / step.length() * more), 0);
            };
            ASSERT_TRUE(blockedAt(0.001) || blockedAt(0.01)) << "it stopped at nothing";
        }
    });
}

TEST_F(Sweeping, ARayStopsAtTheFirstThingInItsWayAndNoSooner) {
    forEachWorld(24, [&](const MapCollider& collider) {
        for (int i = 0; i < 80; ++i) {
            const Point from = freeBox().position(), step = randomStep();
            SCOPED_TRACE(describe(Rect{}.moved(from), step));
            const std::optional<MapHit> hit = collider.castRay(from, from + step);
            const Point gone = step * (hit ? hit->fraction : 1);
            ASSERT_LT(gone.length(), 256) << "it left the room";
            const auto at = [&](Point offset) { return Rect{}.moved(from + offset); };
            // On a surface, one side or the other is in the open.
            const Point aside = Point{step.y, -step.x} / std::max(step.length(), 1e-9) * 0.001;
            const int samples = static_cast<int>(gone.length());
            for (int k = 0; k < samples; ++k) {
                const Point place = gone * (k + 0.5) / samples;
                ASSERT_FALSE(inSolid(at(place + aside), -1e-5) && inSolid(at(place - aside), -1e-5)) << k;
            }
            if (!hit) continue;
            ASSERT_LT((hit->position - from - gone).length(), 1e-5);
            ASSERT_TRUE(inSolid(at(gone), -0.01)) << "it stopped at nothing";
        }
    });
}

TEST_F(Sweeping, NoRunOfMovesEndsInASolidOrOutsideTheRoom) {
    forEachWorld(30, [&](const MapCollider& collider) {
        for (const bool walks : {false, true}) {
            Rect box = freeBox();
            for (int i = 0; i < 200; ++i) {
                const Point step = randomStep();
                SCOPED_TRACE(describe(box, step) + (walks ? " walking" : ""));
                const MapMove move = walks ? collider.walk(box, step, {.stepHeight = 4}) : collider.slide(box, step);
                ASSERT_FALSE(move.stuck);
                ASSERT_FALSE(inSolid(move.box));
                ASSERT_TRUE(room.grown(0.002).contains(move.box));
                ASSERT_EQ(move.moved, move.box.position() - box.position());
                if (walks && move.floor) {
                    ASSERT_TRUE(inSolid(move.box.moved({0, 0.01}), 0)) << "it stands on nothing";
                } else if (!walks) {
                    ASSERT_LE(move.moved.length(), step.length() + 0.002);
                }
                box = move.box;
            }
        }
    });
}

TEST_F(Sweeping, ABoxThatStartsInsideIsPushedToTheNearestFreePlace) {
    forEachWorld(8, [&](const MapCollider& collider) {
        for (int i = 0; i < 40; ++i) {
            const Rect box = randomBox();
            const MapMove move = collider.slide(box, {});
            SCOPED_TRACE(describe(box, {}));
            ASSERT_EQ(inSolid(move.box), move.stuck);
            for (int halves = 0; halves / 2.0 < (move.stuck ? 16 : move.moved.length() - 0.05); ++halves) {
                const double push = halves / 2.0;
                for (const Point way : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
                    ASSERT_TRUE(inSolid(box.moved(way * push), 0)) << push;
                }
            }
        }
    });
}

TEST_F(Sweeping, NothingCatchesOnAFlatSideOfTiles) {
    std::vector<std::string> rows(40, '#' + std::string(38, ' ') + '#');
    rows.front() = rows.back() = std::string(40, '#');
    const MapCollider collider = start(drawn(rows));
    for (int i = 0; i < 4000; ++i) {
        whole = i % 2 == 0;
        const Point step{number(-32, 32), number(-32, 32)};
        const double width = number(1, 32), height = number(1, 32);
        // Near a side or a corner of the room.
        const auto place = [&](double size) {
            return std::array{16 + number(0, 8), 624 - size - number(0, 8), number(64, 500)}[below(3)];
        };
        const Rect box{place(width), place(height), width, height};
        const Point expected{std::clamp(box.x + step.x, 16.0, 624 - width),
                             std::clamp(box.y + step.y, 16.0, 624 - height)};
        ASSERT_LT((collider.slide(box, step).box.position() - expected).length(), 1e-9) << describe(box, step);
        ASSERT_LT((collider.walk(box, step, {.maxSlope = 0, .stepHeight = 0}).box.position() - expected).length(), 1e-9)
            << describe(box, step);
    }
}

TEST_F(Sweeping, NothingCatchesOnASlopeOfTiles) {
    // The surface is x + y = 640.
    std::vector<std::string> rows(40);
    for (int y = 0; y < 40; ++y) rows[y] = std::string(39 - y, ' ') + '/' + std::string(y, '#');
    const MapCollider collider = start(drawn(rows));
    for (int i = 0; i < 4000; ++i) {
        whole = i % 2 == 0;
        const double x = number(200, 400), width = number(1, 32), height = number(1, 32);
        const Point corner{x, 640 - x - number(0, 6)}, step{number(-32, 32), number(-32, 32)};
        const Rect box{corner.x - width, corner.y - height, width, height};
        const double past = std::max(corner.x + step.x + corner.y + step.y - 640, 0.0);
        const Point expected = step - Point{past, past} / 2;
        ASSERT_LT((collider.slide(box, step).moved - expected).length(), 1e-6) << describe(box, step);
        const std::optional<MapHit> ray = collider.castRay(corner, corner + step);
        if (past == 0) continue;
        ASSERT_TRUE(ray) << describe(box, step);
        ASSERT_LT((ray->normal + Point{1, 1} / std::sqrt(2)).length(), 1e-9) << describe(box, step);
    }
}

TEST_F(Sweeping, AWalkerKeepsItsSpeedAndItsFeetOnHills) {
    const MapCollider collider = start(drawn({R"(        /\    ab#BA           )",  //
                                              R"(     /####\/#######BA         )",  //
                                              R"(    /################         )",  //
                                              R"(##############################)"}));
    // The height of the ground at each multiple of 16.
    const std::vector<double> heights{48, 48, 48, 48, 48, 32, 16, 16, 16, 0,  16,
                                      32, 16, 16, 16, 8,  0,  0,  8,  16, 24, 32};
    const auto groundUnder = [&](double left, double right) {
        const auto at = [&](double x) {
            const auto i = static_cast<std::size_t>(x / 16);
            return std::lerp(heights[i], heights[i + 1], x / 16 - static_cast<double>(i));
        };
        double top = std::min(at(left), at(right));
        for (int x = static_cast<int>(std::ceil(left / 16)) * 16; x < right; x += 16) top = std::min(top, at(x));
        return top;
    };
    for (int i = 0; i < 60; ++i) {
        whole = i % 2 == 0;
        const double width = number(1, 24), gravity = std::array{0.0, 0.25, 30.0}[i % 3];
        Rect box{16, 28, width, 20};
        for (int tick = 0; tick < 60; ++tick) {
            const double across = std::clamp(number(-4, 8) * (tick % 8 == 0 ? 20 : 1), 1 - box.x, 330 - box.right());
            SCOPED_TRACE(describe(box, {across, gravity}));
            const MapMove move = collider.walk(box, {across, gravity});
            box = move.box;
            ASSERT_NEAR(move.moved.x, across, 1e-6);
            ASSERT_NEAR(box.bottom(), groundUnder(box.x, box.right()), 0.002);
            ASSERT_TRUE(move.floor && !move.wall && !move.ceiling);
        }
    }
}

}  // namespace
}  // namespace weft::test
