#pragma once

#include <memory>

#include "seam/backend.h"

namespace weft::detail {

/// The way into weft::gpu, which weft::render does not link.
struct GpuEntry {
    std::unique_ptr<seam::Backend> (*make)(const BackendOptions& options, bool hardwareOnly);
    void* (*nativeWindowOf)(SDL_Window* window);
};

/// Called before `main` in a program that links weft::gpu.
void provideGpuBackend(const GpuEntry& entry);

/// `kind`, unless that is Auto and the variable WEFT_BACKEND names another. Throws Error if it names none.
BackendKind requestedBackend(BackendKind kind);

/// Throws NotSupported if that back end was not built, and Error if it does not start.
std::unique_ptr<seam::Backend> makeBackend(BackendKind kind, const BackendOptions& options);

}  // namespace weft::detail
