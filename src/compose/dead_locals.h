// No compiler can see that a frame which borrows a draw callback's local will be drawn after that local has gone. But
// once the callback has returned, its locals are the stack just below its caller's, and that is easy to test for.
#pragma once

#include <weft/frame.h>

namespace weft::detail {

/// Warns of the first layer whose content points into the stack of a function that the caller called. Returns whether
/// there is one.
bool warnOfDeadLocal(const FrameDrawState& frame);

}  // namespace weft::detail
