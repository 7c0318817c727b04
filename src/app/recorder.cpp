#include "app/recorder.h"

#include <set>

#include "app/resize.h"
#include "app/system.h"
#include "core/environment.h"
#include "core/text.h"

namespace weft::detail {

void Recorder::add(ImageView picture, double seconds) {
    resizeNearest(picture, frame_);
    writer_.add(frame_, seconds * 1000);
    empty_ = false;
}

void Recorder::finish() {
    if (!empty_) writer_.finish();
}

std::filesystem::path unusedName(std::string_view stem, std::string_view extension) {
    // A recording has no file until it ends, so another engine's must be remembered.
    static std::set<std::filesystem::path> given;
    const std::lock_guard lock{processMutex()};
    for (int count = 1;; ++count) {
        std::filesystem::path name = captureFolder() / text(stem, '-', count, extension);
        std::error_code unreadable;
        if (!exists(name, unreadable) && given.insert(absolute(name, unreadable)).second) return name;
    }
}

}  // namespace weft::detail
