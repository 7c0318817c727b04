#include "app/recorder.h"

#include <set>

#include "core/environment.h"
#include "core/text.h"

namespace weft::detail {

void Recorder::add(ImageView picture, double seconds) {
    const auto nearest = [](std::int64_t at, std::int64_t from, std::int64_t to) {
        return static_cast<int>((2 * at + 1) * from / (2 * to));
    };
    for (int y = 0; y < frame_.height(); ++y) {
        const std::span row = picture.row(nearest(y, picture.height, frame_.height()));
        for (int x = 0; x < frame_.width(); ++x) frame_.at(x, y) = row[nearest(x, picture.width, frame_.width())];
    }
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
        std::filesystem::path name = text(stem, '-', count, extension);
        std::error_code unreadable;
        if (!exists(name, unreadable) && given.insert(absolute(name, unreadable)).second) return name;
    }
}

}  // namespace weft::detail
