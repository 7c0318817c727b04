#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include "support/child.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weft/png.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "core/files.h"

namespace weft::test {

using namespace detail;

namespace {

std::string firstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{3});
    }
    return true;
}

Child::Child(const std::vector<std::string>& command, const ChildOptions& options) {
    // No test is to be heard.
    std::vector<std::string> words{"env", "SDL_AUDIO_DRIVER=dummy"};
    words.insert(words.end(), options.environment.begin(), options.environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    int stream = open((scratch_ / "output").c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ == 0) {
        if (!options.terminal.empty()) {
            setsid();
            stream = open(options.terminal.c_str(), O_RDWR);
            ioctl(stream, TIOCSCTTY, 0);
        }
        for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(stream, standard);
        const rlimit noCoreFile{};
        setrlimit(RLIMIT_CORE, &noCoreFile);
        if (options.folder.empty() || chdir(options.folder.c_str()) == 0) execv("/usr/bin/env", arguments.data());
        _exit(127);
    }
    close(stream);
    if (id_ < 0) throw std::runtime_error{"cannot start " + command.front()};
}

Child::~Child() {
    // Politely first, so that an X server removes its socket.
    for (const int number : {SIGTERM, SIGKILL}) {
        signal(number);
        wait();
    }
}

void Child::signal(int number) const {
    if (!status_) kill(id_, number);
}

bool Child::running() {
    rusage usage{};
    if (int status = 0; !status_ && wait4(id_, &status, WNOHANG, &usage) == id_) {
        peakKilobytes_ = usage.ru_maxrss;
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    return !status_;
}

int Child::wait() {
    eventually([&] { return !running(); });
    return status_.value_or(999);
}

std::string Child::output() const {
    const std::vector<std::uint8_t> bytes = readFile(scratch_ / "output");
    return {bytes.begin(), bytes.end()};
}

bool Desktop::available() { return onPath("Xvfb") && onPath("xdotool") && onPath("import"); }

Desktop::Desktop()
    : server_{{"sh", "-c", "exec Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset 2>/dev/null"}} {
    eventually([&] { return server_.output().ends_with('\n') || !server_.running(); });
    if (server_.output().empty()) throw std::runtime_error{"Xvfb did not start"};
    display_ = "DISPLAY=:" + firstLine(server_.output());
}

std::vector<std::string> Desktop::environment() const {
    return {display_, "SDL_VIDEO_DRIVER=x11", "WEFT_DISPLAY=window", "XDG_DATA_HOME=" + scratch_.path().string()};
}

void Desktop::attach(const std::string& titlePattern) {
    eventually([&] { return !(window_ = firstLine(xdotool("search --onlyvisible --name " + titlePattern))).empty(); });
    if (window_.empty()) throw std::runtime_error{"no window is named " + titlePattern};
    xdotool("windowmove WINDOW 0 0 windowfocus --sync WINDOW");
}

std::string Desktop::xdotool(const std::string& words) const {
    std::vector<std::string> command{"xdotool"};
    std::istringstream in{words};
    for (std::string word; in >> word;) command.push_back(word == "WINDOW" ? window_ : word);
    Child child{command, {.environment = {display_}}};
    return child.wait() == 0 ? child.output() : "";
}

Image Desktop::screenshot() const {
    const std::filesystem::path file = scratch_ / "screenshot.png";
    Child child{{"import", "-silent", "-window", window_, "-quality", "10", "png24:" + file.string()},
                {.environment = {display_}}};
    return child.wait() == 0 ? loadPng(file).image : Image{};
}

}  // namespace weft::test
#endif
