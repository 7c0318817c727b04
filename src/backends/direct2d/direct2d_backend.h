// The seam on Direct2D 1.1: enough of it for SpriteBatch. It has no shaders, tile maps or indexed art.
#pragma once

#include <memory>

#include "seam/backend.h"

namespace weft::detail::direct2d {

/// Throws Error if no device starts.
std::unique_ptr<seam::Backend> makeBackend(const BackendOptions& options);

}  // namespace weft::detail::direct2d
