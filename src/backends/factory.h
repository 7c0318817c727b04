#pragma once

#include <memory>

#include "seam/backend.h"

namespace weft {

/// `kind`, unless that is Auto and the variable WEFT_BACKEND names another. Throws Error if it names none.
BackendKind requestedBackend(BackendKind kind);

/// Throws NotSupported if that back end was not built, and Error if it does not start.
std::unique_ptr<seam::Backend> makeBackend(BackendKind kind, const BackendOptions& options);

}  // namespace weft
