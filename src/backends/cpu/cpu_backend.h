#pragma once

#include <memory>

#include "seam/backend.h"

namespace weft::detail::cpu {

std::unique_ptr<seam::Backend> makeBackend(const BackendOptions& options);

}  // namespace weft::detail::cpu
