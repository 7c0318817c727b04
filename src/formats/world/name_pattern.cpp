// std::regex recurses and backtracks without limit, so an expression's size and the steps of a match are limited here.
#include "formats/world/name_pattern.h"

#include <charconv>
#include <regex>

namespace weft::detail {
namespace {

struct OutOfSteps {};

/// Walks a name, and spends a step on each look at it.
class MeteredIterator {
public:
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    MeteredIterator() = default;
    MeteredIterator(const char* at, int& stepsLeft) : at_{at}, stepsLeft_{&stepsLeft} {}

    reference operator*() const { return *at_; }
    MeteredIterator& operator++() { return ++at_, *this; }
    MeteredIterator& operator--() { return --at_, *this; }
    MeteredIterator operator++(int) { return {at_++, *stepsLeft_}; }
    MeteredIterator operator--(int) { return {at_--, *stepsLeft_}; }
    bool operator==(const MeteredIterator& other) const {
        if (stepsLeft_ != nullptr && --*stepsLeft_ < 0) throw OutOfSteps{};
        return at_ == other.at_;
    }

private:
    const char* at_ = nullptr;
    int* stepsLeft_ = nullptr;
};

/// At least its length once each counted repeat is written out.
double expandedLength(std::string_view expression) {
    auto length = static_cast<double>(expression.size());
    double copies = 1;
    for (std::size_t open = 0; (open = expression.find('{', open + 1)) != std::string_view::npos;) {
        double count = 0, most = 1;
        for (const char c : expression.substr(open + 1)) {
            if (c != ',' && (c < '0' || c > '9')) break;
            count = c == ',' ? 0 : 10 * count + (c - '0');
            most = std::max(most, count);
        }
        const bool repeatsOne = std::string_view{")}*+?"}.find(expression[open - 1]) == std::string_view::npos;
        length += repeatsOne ? most : 0;
        copies *= repeatsOne ? 1 : most + 1;
    }
    return length * copies;
}

int wholeNumber(std::string_view digits) {
    if (digits.starts_with('+')) digits.remove_prefix(1);
    int number = 0;
    const char *begin = digits.data(), *end = begin + digits.size();
    return std::from_chars(begin, end, number).ptr == end ? number : 0;
}

}  // namespace

struct NamePattern::Compiled {
    std::regex expression;
};

NamePattern::NamePattern(Node expression) : source_{expression}, compiled_{std::make_unique<Compiled>()} {
    std::string_view written = expression.text();
    if (expandedLength(written) > limits::worldPattern) {
        expression.fail("the pattern is past the limit of ", limits::worldPattern, " characters, with its repeats");
    }
    // Tiled's expressions are Perl's. Of what that adds to ECMAScript's, names of files call for these two.
    const bool anyCase = written.starts_with("(?i)");
    if (anyCase) written.remove_prefix(4);
    const std::string unnamed = std::regex_replace(std::string{written}, std::regex{R"(\(\?P?<\w+>)"}, "(");
    try {
        compiled_->expression.imbue(std::locale::classic());
        compiled_->expression.assign(unnamed,
                                     anyCase ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
    } catch (const std::regex_error&) {
        expression.fail(inQuotes(expression.text()), " is not an ECMAScript regular expression");
    }
    if (const auto captures = compiled_->expression.mark_count(); captures != 2) {
        expression.fail(inQuotes(expression.text()), " must capture 2 numbers, not ", captures);
    }
}

NamePattern::~NamePattern() = default;

std::optional<IntPoint> NamePattern::match(std::string_view name) const {
    int stepsLeft = limits::worldPatternSteps;
    try {
        std::match_results<MeteredIterator> found;
        const char* first = name.data();
        const MeteredIterator begin{first, stepsLeft}, end{first + name.size(), stepsLeft};
        if (!std::regex_search(begin, end, found, compiled_->expression)) return std::nullopt;
        return IntPoint{wholeNumber(found.str(1)), wholeNumber(found.str(2))};
    } catch (const OutOfSteps&) {        // NOLINT(bugprone-empty-catch): refused below.
    } catch (const std::regex_error&) {  // NOLINT(bugprone-empty-catch): some libraries have such a limit too.
    }
    source_.fail("matching ", inQuotes(name), " passes the limit of ", limits::worldPatternSteps, " steps");
}

}  // namespace weft::detail
