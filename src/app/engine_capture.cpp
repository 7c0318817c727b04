// GameEngine's screenshots and recordings. A file that cannot be written never ends the game.
#include <weft/error.h>
#include <weft/limits.h>
#include <weft/png.h>

#include "app/engine_state.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

bool GameEngine::State::trySaving(const char* what, const auto& save) {
    try {
        save();
        return true;
    } catch (const FileError& cause) {
        const std::string message = text(what, " was not saved: ", cause.what());
        warn(message);
        painter.notice.show(message);
        return false;
    }
}

void GameEngine::State::handleCaptureKeys() {
    if (input.pressed(Button::F10)) {
        gameRecords = false;
        trySaving("the recording",
                  [&] { recorder ? endRecording() : beginRecording(unusedName("recording", ".gif"), 1); });
    }
    if (input.pressed(Button::F12) && renderer.renderStats().presentPasses + renderer.renderStats().presentSkips > 0) {
        trySaving("the screenshot", [&] { savePng(unusedName("screenshot", ".png"), renderer.screenshot()); });
    }
}

void GameEngine::State::beginRecording(const std::filesystem::path& gif, int scale) {
    const PixelSize viewport = renderer.viewport().size();
    const int most = limits::textureSize / std::max(viewport.width, viewport.height);
    if (scale < 1 || scale > most)
        fail<std::invalid_argument>("a recording's scale is from 1 to ", most, ", not ", scale);
    Recorder next{gif, shownSize(viewport, 1, scale)};
    endRecording();
    recorder = std::move(next);
    recordingFault = nullptr;
}

void GameEngine::State::endRecording() {
    if (std::optional<Recorder> ended = std::exchange(recorder, std::nullopt)) ended->finish();
}

void GameEngine::State::recordFromEnvironment() {
    const std::filesystem::path gif = pathFromUtf8(environment("WEFT_RECORD"));
    if (gif.empty()) return;
    // A misspelt folder is the user's to mend before the run, and a full disk is not.
    if (std::error_code unreadable; gif.has_parent_path() && !is_directory(gif.parent_path(), unreadable)) {
        fail<FileError>(pathText(gif), ": cannot write: there is no such folder");
    }
    trySaving("the recording", [&] { beginRecording(gif, 1); });
}

void GameEngine::State::captureFrame() {
    const auto addFrame = [&] {
        const double seconds = timestep.getFrameDeltaTime();
        try {
            recorder->add(renderer.screenshot(), seconds > 0 ? seconds : timestep.getUpdateDeltaTime());
        } catch (const FileError&) {
            if (gameRecords) recordingFault = std::current_exception();
            throw;
        }
    };
    if (recorder && !trySaving("the recording has ended and", addFrame)) recorder.reset();
    // The game is over by now, and whoever asked for this picture must learn that there is none.
    if (exitCode && !finalScreenshot.empty()) savePng(std::exchange(finalScreenshot, {}), renderer.screenshot());
}

Image GameEngine::screenshot() { return renderer().screenshot(); }
bool GameEngine::recording() const { return state().recorder.has_value(); }

void GameEngine::startRecording(const std::filesystem::path& gif, int scale) {
    state().beginRecording(gif, scale);
    state().gameRecords = true;
}

void GameEngine::stopRecording() {
    State& s = state();
    s.gameRecords = false;
    if (s.recordingFault) std::rethrow_exception(std::exchange(s.recordingFault, nullptr));
    s.endRecording();
}

}  // namespace weft
