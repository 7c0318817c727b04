// Runs the corpus's own checker over real PNG, Tiled, Aseprite and LDtk files, and over the reported faults.
#include <sstream>

#include "support/backends.h"
#include "support/child.h"

namespace weft::test {
namespace {

using Corpus = BackendTest;
WEFT_ON_EACH_BACKEND(Corpus);

void check(BackendKind backend, const std::string& kinds, const std::filesystem::path& set = corpusDir()) {
    WEFT_NEEDS(std::filesystem::exists(corpusDir() / "check"), "the corpus");
    WEFT_NEEDS(std::filesystem::exists(set / "cases.tsv"), set);
    WEFT_NEEDS(Child({"/usr/bin/python3", "-c", "import numpy, PIL"}).wait() == 0, "Python with NumPy and Pillow");
    useTestDrivers();
    Child checker{{corpusDir() / "check", binaryDir() / "bin/weft", "--set", set, "--kinds", kinds, "--backend",
                   std::string{backendName(backend)}}};
    // It starts the command for every file, which on a busy machine outlasts one wait.
    for (int waits = 0; waits < 10 && checker.running(); ++waits) checker.wait();
    EXPECT_EQ(checker.wait(), 0);
    std::istringstream report{checker.output()};
    int passed = 0;
    for (std::string line; std::getline(report, line);) {
        if (line.ends_with(" failed")) {
            passed = std::stoi(line);
        } else {
            ADD_FAILURE() << line;
        }
    }
    EXPECT_GT(passed, 0) << checker.output();
}

TEST_P(Corpus, Png) { check(GetParam(), "png"); }
TEST_P(Corpus, Tiled) { check(GetParam(), "tiled"); }
TEST_P(Corpus, Aseprite) { check(GetParam(), "aseprite"); }
TEST_P(Corpus, Ldtk) { check(GetParam(), "ldtk"); }
TEST_P(Corpus, Reports) { check(GetParam(), "png,tiled,aseprite,ldtk", reportPath({})); }

}  // namespace
}  // namespace weft::test
