#pragma once

#include <weft/timeline.h>

namespace weft::detail {

/// Renames the second "walk" to "walk#2", and so on, so that a name picks one tag. A name in use is passed over.
void numberNamesakes(std::vector<AnimationTag>& tags);

}  // namespace weft::detail
