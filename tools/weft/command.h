// How a subcommand describes itself. Only main.cpp knows the command-line library, which is slow to compile.
#pragma once

#include <weft/backend.h>

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace weft::cli {

/// Wrong usage: exit status 2. Any other exception is status 1. Either is printed as one line.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Option {
    /// "-o,--output", or "FILE" for one that is given by position.
    std::string names{};
    /// What the help calls its value; empty for a flag, and for one given by position.
    std::string value{};
    std::string help{};
    /// Takes the value, or "" for a flag. A UsageError that it throws gets the option's name in front.
    std::function<void(const std::string&)> take{};
    bool required = false;
    /// It may be given many times; `take` gets each in order.
    bool repeats = false;
};

/// `options` and `run` share their settings through a captured std::shared_ptr.
struct Command {
    std::string name{};
    std::string summary{};
    std::vector<Option> options{};
    std::function<void()> run{};
};

// Readers of values, for `Option::take`. Each throws UsageError.

int parseInteger(std::string_view text, int least, int most);
/// A finite number, with a decimal point in any locale.
double parseNumber(std::string_view text);
/// #RRGGBB or #RRGGBBAA, with or without the #.
Rgba8 parseColor(std::string_view text);
/// The pieces between separators.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Arguments are UTF-8 on every system.
std::filesystem::path parsePath(std::string_view text);

/// `--backend`. `into` must last as long as the command; its value now is the default.
Option backendOption(BackendKind& into);

// The subcommands, each in a file of its name and listed in main.cpp.
Command demoCommand();
Command newCommand();

Command renderCommand();
Command infoCommand();
Command asciiCommand();
Command viewCommand();

}  // namespace weft::cli
