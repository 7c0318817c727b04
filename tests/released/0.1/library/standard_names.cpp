// The standard library, as a game that includes only <weft/weft.h> can use it.
#include <weft/weft.h>

#include "../check.h"

namespace released {

CASE(containersAndAlgorithms) {
    std::vector<int> numbers{3, 1, 2};
    std::ranges::sort(numbers);
    CHECK(std::ranges::equal(numbers, std::array{1, 2, 3}) && std::ssize(numbers) == 3);
    CHECK(std::ranges::any_of(std::span{numbers}, [](int n) { return n == 2; }));
    CHECK(std::erase_if(numbers, [](int n) { return n == 2; }) == 1);
    CHECK(std::find(numbers.begin(), numbers.end(), 3) == std::next(numbers.begin()));
    CHECK(std::clamp(7, 0, 5) == 5 && std::min(1, 2) == 1 && std::max(1, 2) == 2);
    CHECK(*(std::views::iota(0, 4) | std::views::reverse).begin() == 3);

    const std::map<int, int> sorted{{1, 2}};
    const std::unordered_map<int, int> hashed{{1, 2}};
    const std::list<int> linked{2};
    CHECK(sorted.at(1) == linked.front() && hashed.contains(1));
}

CASE(vocabularyTypes) {
    const std::function<int(int)> twice = [](int n) { return 2 * n; };
    const std::optional<int> none = std::nullopt;
    const std::variant<std::monostate, int> either = 4;
    const std::unique_ptr<int> owned = std::make_unique<int>(2);
    const std::shared_ptr<int> shared = std::make_shared<int>(4);
    CHECK(std::invoke(twice, *owned) == *shared && !none && std::get<int>(either) == 4);
    CHECK(std::get<1>(std::tuple{1, 2}) == std::pair{1, 2}.second);
    CHECK(std::string{"wave "} + std::to_string(3) == std::string_view{"wave 3"} && std::stoi("12") == 12);
    CHECK(fs::path{"maps/town.tmx"}.extension() == ".tmx" && fs::is_directory(fs::current_path()));

    using namespace std::chrono_literals;
    CHECK(std::chrono::duration_cast<std::chrono::milliseconds>(2s).count() == 2000);
    static_assert(std::chrono::steady_clock::is_steady);
    static_assert(std::numeric_limits<std::uint8_t>::max() == 255 && INT32_MAX == 0x7fffffff);
    static_assert(std::integral<std::size_t> && std::is_enum_v<std::byte>);
    static_assert(std::is_base_of_v<std::exception, std::runtime_error>);
}

CASE(mathematicsAndTheCLibrary) {
    CHECK(isAbout(std::sin(std::atan2(1, 0)), std::cos(0)) && std::sqrt(std::pow(3, 2)) == 3);
    CHECK(std::floor(1.5) == 1 && std::fmod(5, 3) == 2 && std::lerp(0.0, 4.0, 0.5) == 2 && std::lround(2.5) == 3);
    CHECK(std::abs(-2) == 2 && std::isfinite(std::hypot(3, 4)));

    char text[8]{};
    CHECK(std::snprintf(text, sizeof text, "%d", 42) == 2 && std::strtol(text, nullptr, 10) == 42);
    CHECK(std::fprintf(stderr, "%s", "") == 0 && std::fflush(stdout) == EXIT_SUCCESS);
    CHECK(std::getenv("WEFT_BACKEND") != nullptr && std::toupper('a') == 'A');
}

// GCC's library brings these with <chrono>, <filesystem> and <memory>.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 15
CASE(streamsAndFormatting) {
    std::ostringstream stream;
    stream << std::setw(3) << 7;
    CHECK(stream.str() == "  7");
    static_assert(std::is_same_v<decltype(std::vformat("", std::declval<std::format_args>())), std::string>);
}
#endif

}  // namespace released
