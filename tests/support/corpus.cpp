#include "support/corpus.h"

#include <array>
#include <fstream>
#include <sstream>

#include "support/places.h"

namespace weft::test {

std::vector<CorpusCase> corpusCases(std::string_view kind) {
    std::vector<CorpusCase> cases;
    std::ifstream table{corpusDir() / "cases.tsv"};
    for (std::string line; std::getline(table, line);) {
        std::istringstream row{line};
        std::array<std::string, 6> cells;
        for (std::string& cell : cells) std::getline(row, cell, '\t');
        if (cells[0] != kind) continue;
        cases.push_back({corpusDir() / cells[1], std::stoi(cells[2]), cells[3], corpusDir() / cells[4], cells[5]});
    }
    return cases;
}

}  // namespace weft::test
