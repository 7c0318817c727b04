#pragma once

#include <weft/depth.h>

namespace weft::test {

/// The rules of docs/depth.md, one pixel at a time in double precision, on one thread. It uses only public headers and
/// shares no code with DepthRenderer. `scroll` must be whole.
Image referenceDepthPicture(const DepthScene& scene, PixelSize size, Point scroll = {});

}  // namespace weft::test
