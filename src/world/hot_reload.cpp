// Files are polled, which is the same on every system and survives editors that save by renaming.
#include <weft/aseprite.h>
#include <weft/error.h>
#include <weft/hot_reload.h>
#include <weft/renderer.h>
#include <weft/sprite_sheet.h>

#include <utility>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

struct Stamp {
    fs::file_time_type time;
    std::uintmax_t size;

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// A missing file has a stamp too.
Stamp stampOf(const fs::path& path) {
    std::error_code missing;
    return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

}  // namespace

class HotReload::Entry {
public:
    Entry(Files files, std::function<Files()> reload, Then then) : reload_{std::move(reload)}, then_{std::move(then)} {
        follow(std::move(files));
    }

    /// Returns whether it reloaded.
    bool check() {
        // A failure may lie in a file that is not watched yet, such as a new tileset, so it is retried regardless.
        if (!restamp() && !failing_) return false;
        try {
            follow(reload_());
        } catch (const FileError& error) {
            return keepOld(error);
        } catch (const std::invalid_argument& error) {
            return keepOld(error);
        }
        failing_ = false;
        if (then_) then_();
        return true;
    }

private:
    /// Returns whether any file changed.
    bool restamp() {
        bool changed = false;
        for (std::size_t i = 0; i < files_.size(); ++i) {
            const Stamp now = stampOf(files_[i]);
            changed |= std::exchange(stamps_[i], now) != now;
        }
        return changed;
    }

    /// A file keeps the stamp from before it was read, so that a write during the reading is seen next time.
    void follow(Files files) {
        std::vector<Stamp> stamps;
        for (const fs::path& file : files) {
            const auto known = std::ranges::find(files_, file);
            stamps.push_back(known != files_.end() ? stamps_[known - files_.begin()] : stampOf(file));
        }
        files_ = std::move(files);
        stamps_ = std::move(stamps);
    }

    bool keepOld(const std::exception& error) {
        if (!std::exchange(failing_, true)) warn(text(error.what(), "; keeping what was loaded before"));
        return false;
    }

    std::function<Files()> reload_;
    Then then_;
    Files files_;
    std::vector<Stamp> stamps_;
    bool failing_ = false;
};

Watch HotReload::watch(Files files, std::function<Files()> reload, Then then) {
    if (!reload) fail<std::invalid_argument>("a watch needs a function to reload with");
    auto entry = std::make_shared<Entry>(std::move(files), std::move(reload), std::move(then));
    entries_.push_back(entry);
    return entry;
}

Watch HotReload::watch(const SpriteSheet& sheet, Then then) {
    const auto reload = [&renderer = *renderer_, shared = sheet]() mutable {
        shared.reload(renderer);
        return Files{shared.path()};
    };
    return watch({sheet.path()}, reload, std::move(then));
}

Watch HotReload::watch(AtlasId atlas, const fs::path& image, Then then) {
    renderer_->manifest(atlas);  // Throws now for a wrong handle.
    const auto reload = [&renderer = *renderer_, atlas, image] {
        renderer.replaceAtlas(atlas, loadImage(image));
        return Files{image};
    };
    return watch({image}, reload, std::move(then));
}

int HotReload::poll() {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    if (start < nextCheck_) return 0;
    const int reloaded = check();
    // Retrying a large broken file takes no more than a tenth of the game's time.
    const Clock::duration rest = reloaded > 0 ? Clock::duration{} : 10 * (Clock::now() - start);
    nextCheck_ = start + std::max<Clock::duration>(std::chrono::milliseconds{250}, rest);
    return reloaded;
}

int HotReload::check() {
    entries_.remove_if([](const std::weak_ptr<Entry>& entry) { return entry.expired(); });
    int reloaded = 0;
    // A callback may add watches or drop its own; the list and the lock allow both.
    for (const std::weak_ptr<Entry>& watched : entries_) {
        if (const std::shared_ptr<Entry> entry = watched.lock(); entry && entry->check()) ++reloaded;
    }
    return reloaded;
}

}  // namespace weft
