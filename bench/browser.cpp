#include "browser.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weft/png.h>

#include <iterator>
#include <sstream>

#include "core/environment.h"
#include "core/text.h"

namespace weft::bench {

Browser::Browser() {
    // scripts/bench.sh sets this once it has built the page.
    std::string node = detail::environment("WEFT_BENCH_NODE");
    if (node.empty()) throw Unavailable{"needs Chromium and the web build, which ./run bench --only web-tiles makes"};
    std::string script = WEFT_BENCH_DRIVER;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw std::runtime_error{"cannot make a socket"};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    char* arguments[]{node.data(), script.data(), nullptr};
    const int failed = posix_spawn(&driver_, node.c_str(), &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failed != 0) {
        close(ends[0]);
        throw std::runtime_error{"cannot start " + node};
    }
    channel_ = fdopen(ends[0], "r");
}

Browser::~Browser() {
    std::fclose(channel_);
    waitpid(driver_, nullptr, 0);
}

std::string Browser::ask(const std::string& request) {
    const std::string line = request + '\n';
    send(fileno(channel_), line.data(), line.size(), MSG_NOSIGNAL);
    std::string answer;
    for (int letter = 0; (letter = std::fgetc(channel_)) != '\n'; answer += static_cast<char>(letter)) {
        if (letter == EOF) throw std::runtime_error{"the browser did not answer to " + request};
    }
    return answer;
}

Side browserSide(const std::shared_ptr<Browser>& browser, const std::string& way, std::string name,
                 Expectation expected) {
    const auto timeFrames = [=](int first, int count, double ms) {
        std::istringstream times{browser->ask(detail::text("timeFrames ", way, ' ', first, ' ', count, ' ', ms))};
        return std::vector<double>{std::istream_iterator<double>{times}, {}};
    };
    return {.name = std::move(name),
            .draw = [=](int frame) { timeFrames(frame, 1, 0); },
            .picture = [=] { return loadPng(browser->ask("picture " + way)).image; },
            .expected = std::move(expected),
            .hardware = browser->ask("hardware"),
            .timeFrames = timeFrames};
}

}  // namespace weft::bench
