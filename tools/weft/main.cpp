#include <CLI/CLI.hpp>
#include <cstdio>

#include "command.h"
#include "core/text.h"

namespace weft::cli {

using namespace detail;

namespace {

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    commands.push_back(demoCommand());
#ifndef WEFT_TOUR_ONLY
    commands.push_back(renderCommand());
    commands.push_back(viewCommand());
    commands.push_back(infoCommand());
    commands.push_back(asciiCommand());
    commands.push_back(newCommand());
#endif
    return commands;
}

void describe(CLI::App& app, const Option& option) {
    if (option.value.empty() && option.names.starts_with('-')) {
        app.add_flag_callback(option.names, [&option] { option.take({}); }, option.help);
        return;
    }
    const auto takeEach = [&option](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) option.take(value);
        } catch (const UsageError& error) {
            fail<UsageError>(split(option.names, ',').back(), ": ", error.what());
        }
        return true;
    };
    app.add_option(option.names, takeEach, option.help)
        ->type_name(option.value)
        ->required(option.required)
        ->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw);
}

int run(int argumentCount, char** arguments) {
    const std::vector<Command> commands = allCommands();
    CLI::App app{"Draws pixel-art maps, sprites and pictures.", "weft"};
    app.set_version_flag("--version", "weft " WEFT_VERSION);
    app.require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
        for (const Option& option : command.options) describe(subcommand, option);
    }
    try {
        app.parse(argumentCount, app.ensure_utf8(arguments));
    } catch (const CLI::Success& helpOrVersion) {
        return app.exit(helpOrVersion);
    } catch (const CLI::ParseError& error) {
        throw UsageError{error.what()};
    }
    for (const Command& command : commands) {
        if (!app.got_subcommand(command.name)) continue;
        command.run();
        if (std::fflush(stdout) != 0) fail<std::runtime_error>("cannot write to standard output");
        return 0;
    }
    fail<UsageError>("name a command");
}

int report(int status, std::string_view message, const char* advice = "") {
    std::fprintf(stderr, "weft: %s%s\n", printable(message).c_str(), advice);
    return status;
}

}  // namespace
}  // namespace weft::cli

int main(int argumentCount, char** arguments) {
    using namespace weft::cli;
    try {
        return run(argumentCount, arguments);
    } catch (const UsageError& error) {
        return report(2, error.what(), " (see weft --help)");
    } catch (const std::bad_alloc&) {
        return report(1, "out of memory");
    } catch (const std::exception& error) {
        return report(1, error.what());
    }
}
