// Files are polled, which is the same on every system and survives editors that save by renaming.
#include <weft/aseprite.h>
#include <weft/graphics_device.h>
#include <weft/hot_reload.h>
#include <weft/renderer.h>

#include <utility>

#include "core/files.h"
#include "core/moved_from.h"
#include "device/art_store.h"
#include "device/long_sheet.h"
#include "world/reload_guards.h"
#include "world/sheet_state.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

/// What tells one save of a file from the next.
struct FileVersion {
    fs::file_time_type time;
    std::uintmax_t size;

    friend bool operator==(const FileVersion&, const FileVersion&) = default;
};

/// A missing file has a version too.
FileVersion versionOf(const fs::path& path) {
    std::error_code missing;
    return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

/// The message of the exception that is being handled.
std::string caughtMessage() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "something that is not a std::exception was thrown";
    }
}

}  // namespace

class HotReload::Entry {
public:
    Entry(Files files, std::function<Files()> reload, Then then) : reload_{std::move(reload)}, then_{std::move(then)} {
        follow(std::move(files));
    }

    /// Returns whether it reloaded.
    bool check() {
        if (!updateVersions() && !retries_) return false;
        retries_ = false;
        try {
            follow(reload_());
        } catch (const ReloadPutOff& putOff) {
            // Every file was read, so nothing can change until one of them does.
            follow(*putOff.files);
            return keepOld();
        } catch (...) {
            // The fault may lie in a file that is not watched yet, such as a new tileset.
            retries_ = true;
            return keepOld();
        }
        warned_ = false;
        try {
            if (then_) then_();
        } catch (...) {
            warn(
                text("after a reload", files_.empty() ? "" : " of " + pathText(files_.front()), ": ", caughtMessage()));
        }
        return true;
    }

private:
    /// Returns whether any file changed.
    bool updateVersions() {
        bool changed = false;
        for (std::size_t i = 0; i < files_.size(); ++i) {
            const FileVersion now = versionOf(files_[i]);
            changed |= std::exchange(versions_[i], now) != now;
        }
        return changed;
    }

    /// A file keeps the version from before it was read, so that a write during the reading is seen next time.
    void follow(Files files) {
        std::vector<FileVersion> versions;
        for (const fs::path& file : files) {
            const auto known = std::ranges::find(files_, file);
            versions.push_back(known != files_.end() ? versions_[known - files_.begin()] : versionOf(file));
        }
        files_ = std::move(files);
        versions_ = std::move(versions);
    }

    bool keepOld() {
        if (!std::exchange(warned_, true)) warn(text(caughtMessage(), "; keeping what was loaded before"));
        return false;
    }

    std::function<Files()> reload_;
    Then then_;
    Files files_;
    std::vector<FileVersion> versions_;
    bool retries_ = false;
    bool warned_ = false;
};

HotReload::HotReload(HotReload&& other) noexcept
    : renderer_{std::exchange(other.renderer_, nullptr)},
      entries_{std::move(other.entries_)},
      nextCheck_{other.nextCheck_} {}

HotReload& HotReload::operator=(HotReload&& other) noexcept {
    renderer_ = std::exchange(other.renderer_, nullptr);
    entries_ = std::exchange(other.entries_, {});
    nextCheck_ = other.nextCheck_;
    return *this;
}

Renderer& HotReload::renderer() const { return stateOf(renderer_, "HotReload"); }

Watch HotReload::watch(Files files, std::function<Files()> reload, Then then) {
    renderer();
    if (!reload) fail<std::invalid_argument>("a watch needs a function to reload with");
    auto entry = std::make_shared<Entry>(std::move(files), std::move(reload), std::move(then));
    entries_.push_back(entry);
    return entry;
}

Watch HotReload::watch(const SpriteSheet& sheet, Then then) {
    const Files watched = sheet.state().filesOf(sheet.state().layout);
    const auto reload = [&renderer = renderer(), sheet] {
        SpriteSheet::State& state = sheet.state();
        SheetLayout next = state.read();
        Files files = state.filesOf(next);
        if (const std::string lost = state.whatGameWouldLose(next); !lost.empty()) throw ReloadPutOff{lost, files};
        state.replace(renderer, std::move(next));
        return files;
    };
    return watch(watched, reload, std::move(then));
}

Watch HotReload::watch(AtlasId atlas, const fs::path& image, Then then) {
    renderer().manifest(atlas);  // Throws now for a wrong handle.
    const auto reload = [&renderer = renderer(), atlas, image] {
        LoadedImage picture = loadImage(image);
        try {
            foldIfLong(picture, renderer.manifest(atlas).grid, pathText(image));
            coreOf(renderer.device())->art().reload(atlas, std::move(picture));
        } catch (const std::invalid_argument& error) {
            throw ReloadPutOff{error.what(), {image}};
        }
        return Files{image};
    };
    return watch({image}, reload, std::move(then));
}

int HotReload::poll() {
    using Clock = std::chrono::steady_clock;
    renderer();
    const Clock::time_point start = Clock::now();
    if (start < nextCheck_) return 0;
    const int reloaded = check();
    // Retrying a large broken file takes no more than a tenth of the game's time.
    const Clock::duration rest = reloaded > 0 ? Clock::duration{} : 10 * (Clock::now() - start);
    nextCheck_ = start + std::max<Clock::duration>(std::chrono::milliseconds{250}, rest);
    return reloaded;
}

int HotReload::check() {
    renderer();
    entries_.remove_if([](const std::weak_ptr<Entry>& entry) { return entry.expired(); });
    int reloaded = 0;
    // A callback may add watches or drop its own; the list and the lock allow both.
    for (const std::weak_ptr<Entry>& watched : entries_) {
        if (const std::shared_ptr<Entry> entry = watched.lock(); entry && entry->check()) ++reloaded;
    }
    return reloaded;
}

}  // namespace weft
