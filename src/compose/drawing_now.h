// What a Camera needs to know of the drawing that goes on around it. It is a plain value, and has no renderer to ask.
#pragma once

#include <cstdint>

namespace weft::detail {

/// While it lives, this thread is describing a frame that will be composed at `scale`.
class DescribingScope {
public:
    explicit DescribingScope(int scale) noexcept;
    ~DescribingScope();
    DescribingScope(const DescribingScope&) = delete;
    DescribingScope& operator=(const DescribingScope&) = delete;

    /// That of the innermost scope; 1 outside any.
    static int scale() noexcept;

private:
    int outer_;
};

/// A number that changes whenever a frame is drawn, or a camera's view is put into one.
std::uint32_t drawingCount() noexcept;
void countDrawing() noexcept;

}  // namespace weft::detail
