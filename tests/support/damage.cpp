#include "support/damage.h"

#include <weft/error.h>

#include <optional>
#include <random>

#include "core/text.h"

namespace weft::test {

using namespace detail;

namespace {

/// Nothing if `load` threw no FileError.
std::optional<testing::AssertionResult> judgeRefusal(const std::function<void()>& load, std::string_view name,
                                                     std::string_view cause) {
    try {
        load();
        return std::nullopt;
    } catch (const FileError& error) {
        const std::string message = error.what();
        const bool good =
            message.starts_with(name) && message.find(cause) != std::string::npos && printable(message) == message;
        return testing::AssertionResult{good} << "the message is: " << printable(message);
    }
}

}  // namespace

std::vector<std::uint8_t> damaged(std::span<const std::uint8_t> bytes, unsigned seed) {
    constexpr std::uint8_t edges[] = {0, 1, 2, 0x1B, 0x7F, 0x80, 0xFF};
    std::mt19937 random{seed};
    std::vector<std::uint8_t> result{bytes.begin(), bytes.end()};
    for (auto edits = 1 + random() % 4; edits > 0 && !result.empty(); --edits) {
        const auto at = result.begin() + random() % result.size();
        switch (random() % 16) {
        case 0: result.erase(at); break;
        case 1: result.insert(at, std::uint8_t{*at}); break;
        case 2:
        case 3:
        case 4: *at = edges[random() % std::size(edges)]; break;
        default: *at ^= 1 << random() % 8;
        }
    }
    return result;
}

testing::AssertionResult refuses(const std::function<void()>& load, std::string_view name, std::string_view cause) {
    return judgeRefusal(load, name, cause).value_or(testing::AssertionFailure() << "it loaded");
}

testing::AssertionResult loadsOrRefuses(const std::function<void()>& load, std::string_view name) {
    return judgeRefusal(load, name, {}).value_or(testing::AssertionSuccess());
}

}  // namespace weft::test
