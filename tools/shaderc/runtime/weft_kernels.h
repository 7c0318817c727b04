// All that a file of generated kernels includes. It has no guard: Highway includes that file once for each instruction
// set, and the order matters.
// clang-format off
#include "weft_targets.h"
#include <weft/shader.h>
#include <hwy/foreach_target.h>
#include "weft_lanes-inl.h"
