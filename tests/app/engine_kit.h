// What the engine's tests share.
#pragma once

#include <gtest/gtest.h>
#include <weft/game_engine.h>
#include <weft/log.h>

#include <cstdlib>

#include "core/environment.h"
#include "core/files.h"

namespace weft::test {

/// Sets a variable while it lives.
struct Variable {
    Variable(std::string variable, const std::string& value) : name{std::move(variable)} {
        if (std::getenv(name.c_str()) != nullptr) before = detail::environment(name.c_str());
        set(value);
    }
    ~Variable() { set(before); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

    void set(const std::optional<std::string>& value) const {
#ifdef _WIN32
        _wputenv_s(detail::pathFromUtf8(name).c_str(), detail::pathFromUtf8(value.value_or("")).c_str());
#else
        value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
#endif
    }

    std::string name;
    std::optional<std::string> before;
};

/// Collects the warnings while it lives.
struct WarningLog : std::vector<std::string> {
    WarningLog() {
        setLogHandler([this](std::string_view line) { emplace_back(line); });
    }
    ~WarningLog() { setLogHandler({}); }
    WarningLog(const WarningLog&) = delete;
    WarningLog& operator=(const WarningLog&) = delete;

    /// Whether there has been just one since the last call, with these words in it.
    testing::AssertionResult saidOnce(std::string_view words) {
        const std::vector<std::string> said = std::exchange<std::vector<std::string>>(*this, {});
        if (said.size() == 1 && said[0].find(words) != std::string::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << testing::PrintToString(said);
    }
};

inline EngineConfig headlessConfig(ViewportResolution viewport = {64, 48}) {
    return {.viewport = viewport, .backend = BackendKind::Cpu, .display = DisplayKind::Headless, .threads = 1};
}

/// The smallest rectangle round every pixel of one colour.
inline IntRect boundsOf(const Image& image, Rgba8 color) {
    IntRect bounds;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.at(x, y) == color) bounds = bounds.united({x, y, 1, 1});
        }
    }
    return bounds;
}

}  // namespace weft::test
