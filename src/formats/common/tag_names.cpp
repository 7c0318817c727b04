#include "formats/common/tag_names.h"

#include <map>

#include "core/text.h"

namespace weft::detail {

void numberNamesakes(std::vector<AnimationTag>& tags) {
    std::map<std::string, int> lastNumbers;
    for (const AnimationTag& tag : tags) lastNumbers.emplace(tag.name, 0);
    for (AnimationTag& tag : tags) {
        int& number = lastNumbers[tag.name];
        if (++number == 1) continue;
        while (lastNumbers.contains(text(tag.name, '#', number))) ++number;
        tag.name += text('#', number);
    }
}

}  // namespace weft::detail
