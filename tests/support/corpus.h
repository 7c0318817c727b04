#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft::test {

/// A real file, and the picture that its own tool made of it.
struct CorpusCase {
    std::filesystem::path input;
    int frame = 0;
    std::string level;
    std::filesystem::path expected;
    std::string features;
};

/// The cases of one kind: png, tiled, aseprite or ldtk. None if the corpus is missing.
std::vector<CorpusCase> corpusCases(std::string_view kind);

}  // namespace weft::test
