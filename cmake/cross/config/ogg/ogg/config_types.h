// What libogg's configuration would write.
#pragma once

#include <stdint.h>

// NOLINTBEGIN(modernize-use-using): C includes this too.
typedef int16_t ogg_int16_t;
typedef uint16_t ogg_uint16_t;
typedef int32_t ogg_int32_t;
typedef uint32_t ogg_uint32_t;
typedef int64_t ogg_int64_t;
typedef uint64_t ogg_uint64_t;
// NOLINTEND(modernize-use-using)
