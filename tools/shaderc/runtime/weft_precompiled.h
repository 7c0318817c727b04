// <weft/weft.h> as it is precompiled: see <weft/chrono.inc> and <weft/target_shaders.inc> for what it leaves out.
#ifndef WEFT_LEAN_CHRONO
#define WEFT_LEAN_CHRONO
#endif
#define WEFT_PRECOMPILING
#include <weft/weft.h>
#undef WEFT_PRECOMPILING
