// Windows' headers, and the one place where an HRESULT becomes an exception.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <d2d1_1.h>
#include <d3d11.h>
#include <wrl/client.h>

namespace weft::detail::direct2d {

using Microsoft::WRL::ComPtr;
using Bitmap = ComPtr<ID2D1Bitmap1>;

/// Throws if `result` is a failure: DeviceLost if it means that, whether Direct2D, Direct3D or DXGI said so; else
/// Error.
void check(HRESULT result, const char* doing);

}  // namespace weft::detail::direct2d
