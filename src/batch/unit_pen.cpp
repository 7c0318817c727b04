#include "batch/unit_pen.h"

#include "batch/shapes.h"

namespace weft::detail {
namespace {

/// A line is stamped in stretches of whole runs, of at most this many steps. Its runs have only two lengths, in a
/// regular order, so there are only about 2,000 such stretches, whatever the slopes.
constexpr int stretchSteps = 96;
/// In pixels. A larger stamp is mostly clear pixels, which cost more than its runs would.
constexpr int widestShapeStamp = 160;

/// The units of one row whose centres are inside a circle; empty, in the middle, if there are none.
struct Chord {
    double left = 0;
    double right = 0;

    Chord() = default;
    Chord(double centerX, double offsetY, double radius) {
        if (std::abs(offsetY) > radius || radius <= 0) return;
        const double half = std::sqrt((radius - offsetY) * (radius + offsetY));
        left = -floored(0.5 - (centerX - half));
        right = floored(centerX + half + 0.5);
    }
    friend bool operator==(const Chord&, const Chord&) = default;

private:
    /// Baseline x86-64 has no instruction for it.
    static double floored(double v) {
        if (!(std::abs(v) < 1e9)) return std::floor(v);
        const double whole = static_cast<int>(v);
        return whole - static_cast<int>(whole > v);
    }
};

/// The Chords of some rows of a circle that fits ints, from a loop with no branch, for the compiler to vectorise.
struct Chords {
    static constexpr int mostRows = 64, together = 4;
    std::array<int, mostRows> left, right;

    Chords(Point center, int top, int rows, double radius) {
        for (int first = 0; first < rows; first += together) {
            for (int i = 0; i < together; ++i) {
                const double offsetY = top + first + i + 0.5 - center.y,
                             square = (radius - offsetY) * (radius + offsetY);
                const double half = std::sqrt(std::abs(square)), meets = 0.5 + std::copysign(0.5, square);
                // Neither sum is under -1, so truncating floors them once a negative one has lost 1.
                const double before = 0.5 - (center.x - half);
                left[first + i] = -static_cast<int>((before + (std::copysign(0.5, before) - 0.5)) * meets);
                right[first + i] = static_cast<int>((center.x + half + 0.5) * meets);
            }
        }
    }
};

/// Calls `fill(Rect)` for the runs of a ring's rows. Rows that are alike share them. `center.x` is from 0 to 1.
void forEachRun(Point center, double radius, double holeRadius, double top, double rows, const auto& fill) {
    Chord disc, hole;
    const auto endAt = [&](double bottom) {
        if (hole.left < hole.right) fill(Rect::fromEdges(disc.left, top, hole.left, bottom));
        fill(Rect::fromEdges(hole.left < hole.right ? hole.right : disc.left, top, disc.right, bottom));
        top = bottom;
    };
    const double end = top + rows;
    forEachUnit(top, rows, [&](double y, double height) {
        const Chord outer{center.x, y + height / 2 - center.y, radius};
        const Chord inner{center.x, y + height / 2 - center.y, holeRadius};
        if (outer == disc && inner == hole) return;
        endAt(y);
        disc = outer;
        hole = inner;
    });
    endAt(end);
}

}  // namespace

bool ShapeStamps::suit(const BatchOptions& options, const DeviceCore& core) {
    const BlendState& blend = options.blend;
    return core.capabilities().shaders && options.sort != SpriteSortMode::Texture &&
           (blend == BlendState::AlphaBlend || blend == BlendState::NonPremultiplied || blend == BlendState::Additive);
}

UnitPen::UnitPen(SpriteQueue& queue, const seam::Patch& white, const QuadStyle& style, ShapeStamps* stamps)
    : queue_{queue}, white_{white}, style_{style}, scanner_{queue} {
    const auto& m = queue.toTarget().m;
    // Turned, every run would be a warped quad, so stamps save all the more.
    if (queue.toTarget().isAffine() && (m[1] != 0 || m[3] != 0)) stamps_ = stamps;
    if (queue.wholeScale() == 0 || !(std::abs(m[2]) + std::abs(m[5]) < pixelReach / 2)) return;
    scale_ = queue.wholeScale();
    origin_ = {firstPixelFrom(m[2]), firstPixelFrom(m[5])};
    stamps_ = stamps;
}

void UnitPen::putTurned(seam::Patch patch, IntPoint at) {
    const PixelSize shown = patch.size();
    const std::uint32_t orientation = std::exchange(patch.orientation, seam::Upright);
    const Transform swap = (orientation & seam::SwapAxes) != 0 ? Transform{{0, 1, 0, 1, 0, 0, 0, 0, 1}} : Transform{};
    const Transform mirror =
        Transform::scale((orientation & seam::MirrorX) != 0 ? -1 : 1, (orientation & seam::MirrorY) != 0 ? -1 : 1);
    const Transform toUnits =
        swap.then(mirror.about(Point{shown.width, shown.height} / 2)).then(Transform::translation(at));
    queue_.add({patch, IntRect::of(patch.size()), toUnits.then(queue_.toTarget()), SamplerState::PointClamp}, style_);
}

[[gnu::always_inline]] inline void UnitPen::put(const seam::Patch& patch, IntPoint at) {
    if (scale_ == 0) return putTurned(patch, at);
    at = origin_ + at * scale_;
    const PixelSize size = patch.size();
    const IntRect& clip = queue_.surface().clip;
    if (at.x < clip.right() && at.y < clip.bottom() && at.x + size.width * scale_ > clip.x &&
        at.y + size.height * scale_ > clip.y) {
        queue_.add(patch, at, scale_, style_);
    }
}

void UnitPen::scanUpright(int most, IntRect bounds, const auto& walk) {
    queue_.addBoxes(white_.texture, style_, most, [&](seam::Box* out) {
        // A copy stays in registers.
        const BoxScanner scanner = scanner_;
        if (scanner.holds(bounds)) {
            walk([&](IntRect units) { out = scanner.held(units, out); });
        } else if (scanner.way() == BoxScanner::Way::Whole) {
            walk([&](IntRect units) { out = scanner.whole(units, out); });
        } else {
            walk([&](IntRect units) { out = scanner.upright(units, out); });
        }
        return out;
    });
}

bool UnitPen::scanTurned(int most, PixelSize size, const auto& walk) {
    const std::uint32_t doubt = scanner_.way() == BoxScanner::Way::Turned ? scanner_.doubtFor(size) : 0;
    if (doubt == 0) return false;
    bool sure = false;
    queue_.addBoxes(white_.texture, style_, most * scanner_.mostRows(size), [&](seam::Box* first) {
        const BoxScanner scanner = scanner_;
        seam::Box* out = first;
        walk([&](IntRect units) { out = out != nullptr ? scanner.turned(units, doubt, out) : nullptr; });
        sure = out != nullptr;
        return sure ? out : first;
    });
    return sure;
}

void UnitPen::fill(const Rect& area) {
    if (area.empty()) return;
    if (scanner_.way() == BoxScanner::Way::Turned && Rect{}.grown(reach).contains(area)) {
        const IntRect units{static_cast<int>(area.x), static_cast<int>(area.y), static_cast<int>(area.width),
                            static_cast<int>(area.height)};
        if (scanTurned(1, units.size(), [&](const auto& add) { add(units); })) return;
    }
    if (scale_ == 0 || std::max(area.width, area.height) * scale_ > white_.width ||
        !(std::abs(area.x) + std::abs(area.y) < reach)) {
        return queue_.fill(area, white_, style_);
    }
    const IntRect texels{white_.x, white_.y, static_cast<int>(area.width), static_cast<int>(area.height)};
    put(seam::Patch::of(white_.texture, texels), {static_cast<int>(area.x), static_cast<int>(area.y)});
}

seam::Patch UnitPen::stampOf(std::uint64_t key, PixelSize size, const auto& draw) {
    const seam::Patch stamp = stamps_->cache.add(key, size);
    if (stamp.texture == seam::TextureId::None) return stamp;
    const ImageSpan pixels = stamps_->cache.pixelsOf(stamp);
    const auto paint = [&](IntRect area, Rgba8 color) {
        for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&pixels.at(area.x, y), area.width, color);
    };
    paint(IntRect::of(size), colors::transparent);
    draw([&](IntRect area) { paint(area, colors::white); });
    stamps_->cache.upload();
    return stamp;
}

bool UnitPen::stretch(LineWalk& walk, int runs) {
    const UnitLine& line = walk.line();
    const PixelSize largest{runs * (walk.leastSteps() + 1), runs - 1 + line.height};
    LineWalk after = walk;
    const auto eachRun = [&](const auto& add) {
        LineWalk rest = walk;
        for (int i = 0; i < runs; ++i) add(rest.next());
        after = rest;
    };
    if (scanTurned(runs, largest, eachRun)) {
        walk = after;
        return true;
    }
    // The key has a bit for each run, which is set if it is a long one.
    std::uint64_t key = 16 * static_cast<std::uint64_t>(walk.leastSteps()) + line.height;
    IntRect last;
    int steps = 0;
    const auto stepsOf = [&](IntRect run) { return line.steep ? run.height : run.width; };
    eachRun([&](IntRect run) {
        key = 2 * key + (stepsOf(run) - walk.leastSteps());
        steps += stepsOf(run);
        last = run;
    });
    key = 32 * key + runs;
    seam::Patch stamp = stamps_->cache.find(key);
    if (stamp.texture == seam::TextureId::None) {
        stamp = stampOf(key, {steps, largest.height}, [&](const auto& fill) {
            IntPoint at;
            eachRun([&](IntRect run) {
                fill({at.x, at.y, stepsOf(run), line.height});
                at += IntPoint{stepsOf(run), 1};
            });
        });
        if (stamp.texture == seam::TextureId::None) return false;
    }
    if (walk.rises()) stamp.orientation = line.steep ? seam::MirrorX : seam::MirrorY;
    if (line.steep) stamp.orientation |= seam::SwapAxes;
    put(stamp, walk.next().united(last).position());
    walk = after;
    return true;
}

void UnitPen::line(const UnitLine& line, int first, int end) {
    if (first >= end) return;
    LineWalk walk{line, first, end};
    if (scansUpright()) {
        return queue_.addBoxes(white_.texture, style_, walk.runsLeft(),
                               [&](seam::Box* out) { return scanner_.line(walk, out); });
    }
    const auto fillRun = [&] {
        const IntRect run = walk.next();
        fill(Rect::of(run.size()).moved(run.position()));
    };
    fillRun();
    if (stamps_ != nullptr && line.height <= 8 && 16 * scale_ <= widestShapeStamp) {
        // A thick or turned stamp is drawn with all its clear pixels, so it is kept shorter.
        const int mostSteps = scale_ == 0 || line.height > 1 ? stretchSteps / 3 : stretchSteps;
        const int longest = walk.leastSteps() + 1;
        int runs =
            std::min(std::max(32 / longest, 8), std::min(mostSteps, widestShapeStamp / std::max(scale_, 1)) / longest);
        do {
            // The last run may be cut short.
            while (runs >= std::max(walk.runsLeft(), 1)) runs /= 2;
        } while (runs >= 2 && stretch(walk, runs));
    }
    while (walk.runsLeft() > 0) fillRun();
}

bool UnitPen::stampRing(IntPoint whole, Point part, double radius, double holeRadius) {
    // A circle that is between units is probably moving, and boxes draw it faster than its stamp could be made.
    const auto isRound = [](double v) { return v == 0 || v == 0.5; };
    if (stamps_ == nullptr || 2 * radius * std::max(scale_, 1) > widestShapeStamp ||
        (scansUpright() && !(isRound(part.x) && isRound(part.y)))) {
        return false;
    }
    const std::array settings{part.x, part.y, radius, holeRadius};
    const std::uint64_t key = hashBytes(std::as_bytes(std::span<const double>{settings}));
    const int margin = static_cast<int>(radius) + 1, side = 2 * margin + 1;
    seam::Patch stamp = stamps_->cache.find(key);
    const auto mark = static_cast<std::uint32_t>(key >> 32);
    if (stamp.texture == seam::TextureId::None &&
        std::exchange(stamps_->seen[key % stamps_->seen.size()], mark) == mark) {
        stamp = stampOf(key, {side, side}, [&](const auto& fill) {
            forEachRun(part, radius, holeRadius, -margin, side, [&](const Rect& run) {
                const IntPoint at = IntPoint{run.position()} + IntPoint{margin, margin};
                fill({at.x, at.y, static_cast<int>(run.width), static_cast<int>(run.height)});
            });
        });
    }
    if (stamp.texture != seam::TextureId::None) put(stamp, whole - IntPoint{margin, margin});
    return stamp.texture != seam::TextureId::None;
}

void UnitPen::ring(Point center, double radius, double holeRadius) {
    const Point whole{std::floor(center.x), std::floor(center.y)}, part = center - whole;
    const bool inReach = std::abs(whole.x) + std::abs(whole.y) < reach && radius < UnitLine::longest / 4.0;
    if (inReach && stampRing(IntPoint{whole}, part, radius, holeRadius)) return;
    // Most circles are small and in view, and need not be cut to it.
    const Rect bounds = Rect{whole.x, whole.y, 1, 1}.grown(std::floor(radius) + 1);
    const IntRect& clip = queue_.surface().clip;
    const bool inView = scansUpright() && radius < 64 &&
                        Rect::of(clip.size()).moved(clip.position()).contains(queue_.toTarget().apply(center));
    const Rect seen = inView ? bounds : visiblePart(queue_, Rect{center.x, center.y}.grown(radius + 1));
    if (!inReach || !scansUpright()) {
        return forEachRun(part, radius, holeRadius, seen.y - whole.y, seen.height,
                          [&](const Rect& run) { fill(run.moved(whole)); });
    }
    const IntPoint at{whole};
    const int top = static_cast<int>(seen.y) - at.y, rows = static_cast<int>(seen.height);
    const int margin = static_cast<int>(radius) + 1;
    const bool hasHole = holeRadius > 0;
    for (int y = top; radius > 0 && y < top + rows; y += Chords::mostRows) {
        const int count = std::min(Chords::mostRows, top + rows - y);
        const Chords disc{part, y, count, radius}, hole{part, y, hasHole ? count : 0, holeRadius};
        scanUpright(2 * count, {at.x - margin, at.y + y, 2 * margin + 1, count}, [&](const auto& add) {
            for (int i = 0; i < count; ++i) {
                const bool hollow = hasHole && hole.left[i] < hole.right[i];
                if (hollow) add({at.x + disc.left[i], at.y + y + i, hole.left[i] - disc.left[i], 1});
                const int left = hollow ? hole.right[i] : disc.left[i];
                add({at.x + left, at.y + y + i, disc.right[i] - left, 1});
            }
        });
    }
}

}  // namespace weft::detail
