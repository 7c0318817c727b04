// Results as a table, as JSON and as a chart.
#pragma once

#include <iosfwd>

#include "harness.h"

namespace weft::bench {

/// The table is Markdown.
void printTableHead(std::ostream& out);
void printTableRow(std::ostream& out, const Result& result);
void printJson(std::ostream& out, std::span<const Result> results);
/// SVG bars of the ratios on a logarithmic axis, with a tick at each goal.
void printChart(std::ostream& out, std::span<const Result> results);

}  // namespace weft::bench
