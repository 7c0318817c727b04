#pragma once

#include <memory>

#include "seam/backend.h"

namespace weft::cpu {

std::unique_ptr<seam::Backend> makeBackend(const BackendOptions& options);

}  // namespace weft::cpu
