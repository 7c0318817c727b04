#pragma once

#include <memory>

#include "core/thread_pool.h"
#include "seam/backend.h"

namespace weft::detail::cpu {

std::unique_ptr<seam::Backend> makeBackend(const BackendOptions& options, std::shared_ptr<ThreadPool> threads);

}  // namespace weft::detail::cpu
