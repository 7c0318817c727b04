// Which adapters Auto takes, and GPU devices that start on several threads.
#include <weft/graphics_device.h>

#include <future>
#include <latch>

#include "app/engine_kit.h"
#include "backends/gpu/device.h"
#include "support/backends.h"

namespace weft::test {
namespace {

TEST(GpuStart, SoftwareAdaptersAreKnownByName) {
    for (const char* name : {"Microsoft Basic Render Driver", "Microsoft Basic Display Adapter",
                             "Microsoft Direct3D12 (Microsoft Basic Render Driver)", "SwiftShader Device (Subzero)",
                             "Virtio-GPU Venus (llvmpipe (LLVM 15.0.7, 256 bits))"}) {
        EXPECT_TRUE(detail::gpu::isSoftwareAdapter(name)) << name;
    }
    for (const char* name : {"NVIDIA GeForce RTX 3060", "AMD Radeon RX 6600 (RADV NAVI23)", "Apple M2",
                             "Microsoft Direct3D12 (Intel(R) UHD Graphics 620)"}) {
        EXPECT_FALSE(detail::gpu::isSoftwareAdapter(name)) << name;
    }
}

TEST(GpuStart, AutoPassesOverASoftwareAdapter) {
    const Variable unnamed{"WEFT_BACKEND", ""};
    const bool software =
        detail::gpu::isSoftwareAdapter(GraphicsDevice{BackendKind::Gpu, {backendOptions()}}.hardware());
    EXPECT_EQ(GraphicsDevice{BackendKind::Auto}.backend(), software ? BackendKind::Cpu : BackendKind::Gpu);
}

TEST(GpuStart, DevicesAreMadeAndDestroyedOnSeveralThreadsAtOnce) {
    const BackendOptions options = backendOptions();
    constexpr int threads = 6;
    std::latch ready{threads};
    const auto work = [&](Rgba8 color) {
        ready.arrive_and_wait();
        for (int round = 0; round < 3; ++round) {
            GraphicsDevice device{BackendKind::Gpu, {options}};
            const Image picture{{2, 2}, color};
            EXPECT_EQ(Texture2D(device, picture).getData(), picture);
        }
        SDL_CleanupTLS();
    };
    std::vector<std::future<void>> workers(threads);
    for (int i = 0; i < threads; ++i) workers[i] = std::async(std::launch::async, work, rgb(0x010203 * i));
    for (std::future<void>& worker : workers) worker.get();
    EXPECT_EQ(SDL_WasInit(0), 0);
}

}  // namespace
}  // namespace weft::test
