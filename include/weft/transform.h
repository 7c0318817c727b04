// Library: weft::formats
#pragma once

#include <weft/geometry.h>

#include <array>
#include <optional>

namespace weft {

/// A 3x3 projective matrix, row-major, that takes the column (x, y, 1) to (X, Y, W); the point is (X / W, Y / W).
/// Points where W is not positive lie behind the horizon and are not drawn.
struct Transform {
    std::array<double, 9> m{1, 0, 0, 0, 1, 0, 0, 0, 1};

    static constexpr Transform translation(double x, double y) { return {{1, 0, x, 0, 1, y, 0, 0, 1}}; }
    static constexpr Transform translation(Point by) { return translation(by.x, by.y); }
    static constexpr Transform scale(double x, double y) { return {{x, 0, 0, 0, y, 0, 0, 0, 1}}; }
    static constexpr Transform scale(double both) { return scale(both, both); }
    /// Clockwise on screen. Multiples of 90 degrees are exact.
    static Transform rotation(double degrees);
    /// x moves by `xPerY` for each unit of y, and y by `yPerX` for each unit of x.
    static constexpr Transform skew(double xPerY, double yPerX) { return {{1, xPerY, 0, yPerX, 1, 0, 0, 0, 1}}; }
    /// W = 1 + perX * x + perY * y: things shrink towards where W grows.
    static constexpr Transform perspective(double perX, double perY) { return {{1, 0, 0, 0, 1, 0, perX, perY, 1}}; }

    /// This transform, followed by `next`.
    constexpr Transform then(const Transform& next) const {
        Transform both;
        for (int row = 0; row < 9; row += 3) {
            for (int column = 0; column < 3; ++column) {
                both.m[row + column] =
                    next.m[row] * m[column] + next.m[row + 1] * m[3 + column] + next.m[row + 2] * m[6 + column];
            }
        }
        return both;
    }
    /// The same transform with `pivot` in place of (0, 0).
    constexpr Transform about(Point pivot) const { return translation(-pivot).then(*this).then(translation(pivot)); }

    /// W at `p`.
    constexpr double weight(Point p) const { return m[6] * p.x + m[7] * p.y + m[8]; }
    constexpr Point apply(Point p) const {
        return Point{m[0] * p.x + m[1] * p.y + m[2], m[3] * p.x + m[4] * p.y + m[5]} / weight(p);
    }
    /// Nothing if the transform flattens the plane.
    std::optional<Transform> inverse() const;
    /// The smallest rectangle that holds the part of `area` that lands inside `within`.
    Rect bounds(const Rect& area, const Rect& within) const;

    constexpr bool isIdentity() const { return *this == Transform{}; }
    constexpr bool isAffine() const { return m[6] == 0 && m[7] == 0; }
    bool isFinite() const;
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace weft
