// std::chrono's durations and clocks. In GCC's library <chrono> also brings <format>, whose templates are instantiated
// again in every unit, even from a precompiled header. There <filesystem> has all that Weft uses.
#include <filesystem>
#if !defined(__GLIBCXX__) || !defined(WEFT_LEAN_CHRONO)
#include <chrono>
#endif
