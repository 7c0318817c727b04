// Runs the corpus's own checker over real PNG, Tiled, Aseprite and LDtk files.
#include <set>
#include <sstream>

#include "support/backends.h"
#include "support/child.h"

namespace weft::test {
namespace {

using Corpus = BackendTest;
WEFT_ON_EACH_BACKEND(Corpus);

/// The program that made the expected pictures, tmxrasterizer 1.8.2, draws a grey box in place of an object from a
/// template and does not repeat an image layer of a JSON map. These three pictures show that. With the templates
/// written out, or the map saved as XML, it draws what Weft does.
const std::set<std::string> wronglyExpected{
    "tiled/mapeditor_rs-tiled/assets/tiled_object_template.tmx",
    "tiled/mapeditor_tiled/examples/sticker-knight/map/sandbox2.tmx",
    "tiled/pythonarcade_pytiled_parser/layer_tests/all_layer_types/map.json",
};

void check(BackendKind backend, const std::string& kind) {
    WEFT_NEEDS(std::filesystem::exists(corpusDir() / "check"), "the corpus");
    WEFT_NEEDS(Child({"/usr/bin/python3", "-c", "import numpy, PIL"}).wait() == 0, "Python with NumPy and Pillow");
    useTestDrivers();
    Child checker{{corpusDir() / "check", binaryDir() / "bin/weft", "--kinds", kind, "--backend",
                   std::string{backendName(backend)}}};
    checker.wait();
    std::istringstream report{checker.output()};
    int passed = 0;
    for (std::string line; std::getline(report, line);) {
        if (line.ends_with(" failed")) {
            passed = std::stoi(line);
        } else if (!wronglyExpected.contains(line.substr(0, line.find(' '))) || !line.ends_with("of those drawn)")) {
            ADD_FAILURE() << line;
        }
    }
    EXPECT_GT(passed, 0) << checker.output();
}

TEST_P(Corpus, Png) { check(GetParam(), "png"); }
TEST_P(Corpus, Tiled) { check(GetParam(), "tiled"); }
TEST_P(Corpus, Aseprite) { check(GetParam(), "aseprite"); }
TEST_P(Corpus, Ldtk) { check(GetParam(), "ldtk"); }

}  // namespace
}  // namespace weft::test
