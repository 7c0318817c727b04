// Runs a test on each back end that was built:
//
//     using Sprites = test::BackendTest;
//     WEFT_ON_EACH_BACKEND(Sprites);
//     TEST_P(Sprites, Overlap) { GraphicsDevice device{GetParam(), test::backendOptions()}; ... blends(2) ... }
#pragma once

#include <gtest/gtest.h>
#include <weft/backend.h>

#include <vector>

#include "support/tolerances.h"

namespace weft {
void PrintTo(BackendKind kind, std::ostream* out);
}

namespace weft::test {

/// Those that can serve a Renderer.
std::vector<BackendKind> builtBackends();
/// Those that can serve a SpriteBatch: Direct2D too.
std::vector<BackendKind> batchBackends();

/// Points this process, and those that it starts, at the environment's lavapipe and validation layer. A VK_DRIVER_FILES
/// that is already set wins, so the tests can run on real hardware. A validation message is printed and then stops the
/// process, which fails the test.
void useTestDrivers();

/// Calls `useTestDrivers`, and turns validation on.
BackendOptions backendOptions(PixelScreen screen = {});

class BackendTest : public testing::TestWithParam<BackendKind> {
protected:
    static bool onCpu() { return GetParam() == BackendKind::Cpu; }
    /// The allowance on this back end for `count` blends on one pixel.
    static Tolerance blends(int count) { return test::blends(onCpu(), count); }
    static Tolerance blends(std::span<const int> counts) { return test::blends(onCpu(), counts); }
};

}  // namespace weft::test

#define WEFT_ON_EACH_BACKEND(Suite) \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(weft::test::builtBackends()), testing::PrintToStringParamName())
#define WEFT_ON_EACH_BATCH_BACKEND(Suite) \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(weft::test::batchBackends()), testing::PrintToStringParamName())
