// The file is {"version": 1, "settings": {NAME: VALUE, ...}}. Later versions may only add to that, so every file that
// was ever written opens, and one from a later version opens here and loses nothing.
#include <weft/error.h>
#include <weft/limits.h>
#include <weft/settings.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "app/system.h"
#include "core/environment.h"
#include "core/files.h"
#include "core/moved_from.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;

constexpr int fileVersion = 1;

/// Throws FileError.
Json readDocument(const fs::path& file) {
    const auto limitNesting = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > limits::nesting) fail<FileError>(pathText(file), ": nested past the limit of ", limits::nesting);
        return true;
    };
    Json document;
    try {
        document = Json::parse(readFile(file), limitNesting, true, /*ignore_comments=*/true);
    } catch (const Json::exception& cause) {
        const std::string_view message = cause.what();
        fail<FileError>(pathText(file), ": ", message.substr(message.find("] ") + 2));
    }
    if (!document.contains("settings") || !document["settings"].is_object()) {
        fail<FileError>(pathText(file), ": has no \"settings\" object");
    }
    return document;
}

/// A name that no earlier damaged file has.
fs::path asideName(const fs::path& file) {
    for (int count = 1;; ++count) {
        fs::path aside = file;
        aside += count == 1 ? ".damaged" : text(".damaged-", count);
        if (std::error_code unreadable; !fs::exists(aside, unreadable)) return aside;
    }
}

/// `name` with what no file system allows in a folder's name replaced.
std::string folderName(std::string_view name) {
    std::string safe = printable(name);
    std::ranges::replace_if(
        safe, [](char c) { return std::string_view{"<>:\"/\\|?*"}.find(c) != std::string::npos; }, '_');
    if (!safe.empty() && (safe.back() == '.' || safe.back() == ' ')) safe.back() = '_';
    return safe;
}

/// Each returns what `json` should have been, or null once it has converted it.
const char* convert(const Json& json, bool& to) {
    if (!json.is_boolean()) return "true or false";
    json.get_to(to);
    return nullptr;
}

const char* convert(const Json& json, double& to) {
    if (!json.is_number()) return "a number";
    json.get_to(to);
    return nullptr;
}

const char* convert(const Json& json, std::int64_t& to) {
    // Some tools write 3 as 3.0.
    const bool whole = json.is_number_float()
                           ? std::trunc(json.get<double>()) == json && std::abs(json.get<double>()) < 0x1p53
                           : json.is_number() && json <= INT64_MAX;
    if (!whole) return "a whole number";
    json.get_to(to);
    return nullptr;
}

const char* convert(const Json& json, std::string& to) {
    if (!json.is_string()) return "text";
    json.get_to(to);
    return nullptr;
}

template <class Item>
const char* convert(const Json& json, std::vector<Item>& to) {
    const auto add = [&](const Json& item) { return convert(item, to.emplace_back()) == nullptr; };
    if (json.is_array() && std::ranges::all_of(json, add)) return nullptr;
    return std::is_class_v<Item>      ? "a list of texts"
           : std::is_integral_v<Item> ? "a list of whole numbers"
                                      : "a list of numbers";
}

}  // namespace

struct SettingsManager::State {
    fs::path file;
    Json document = {{"version", fileVersion}, {"settings", Json::object()}};
    Json savedSettings = Json::object();
    std::string problem;
    /// The file could be neither read nor moved, so saving would destroy it.
    bool stuck = false;
    std::set<std::string, std::less<>> warned;

    Json& settings() { return document.at("settings"); }

    /// The file as it is now, with this object's changes made to it: another engine may have saved since it was read.
    Json merged() {
        Json onDisk;
        try {
            onDisk = readDocument(file);
        } catch (const FileError&) {
            return document;
        }
        onDisk.emplace("version", fileVersion);
        Json& theirs = onDisk["settings"];
        for (const auto& [name, value] : savedSettings.items()) {
            if (!settings().contains(name)) theirs.erase(name);
        }
        for (const auto& [name, value] : settings().items()) {
            if (!savedSettings.contains(name) || savedSettings[name] != value) theirs[name] = value;
        }
        return onDisk;
    }
};

SettingsManager::SettingsManager() : state_{std::make_unique<State>()} {}
SettingsManager::~SettingsManager() = default;
SettingsManager::SettingsManager(SettingsManager&&) noexcept = default;
SettingsManager& SettingsManager::operator=(SettingsManager&&) noexcept = default;

SettingsManager::State& SettingsManager::state() const { return stateOf(state_, "SettingsManager"); }

SettingsManager::SettingsManager(fs::path file) : SettingsManager{} {
    State& s = state();
    s.file = std::move(file);
    std::error_code error;
    if (!fs::is_regular_file(s.file, error)) return;
    try {
        s.document = readDocument(s.file);
        s.document.emplace("version", fileVersion);
        s.savedSettings = s.settings();
    } catch (const FileError& cause) {
        const fs::path aside = asideName(s.file);
        fs::rename(s.file, aside, error);
        s.stuck = static_cast<bool>(error);
        s.problem = printable(text(cause.what(), "; using the defaults",
                                   s.stuck ? "" : text(", and keeping the file as ", pathText(aside.filename()))));
        warn(s.problem);
    }
}

std::string SettingsManager::get(std::string_view name, const char* fallback) const {
    return get<std::string>(name, fallback);
}

void SettingsManager::set(std::string_view name, const char* value) { set<std::string>(name, value); }

fs::path SettingsManager::userFile(std::string_view organization, std::string_view application) {
    return makePreferencesFolder(folderName(organization), application.empty() ? "Weft" : folderName(application)) /
           "settings.json";
}

bool SettingsManager::read(std::string_view name, Value& value) const {
    const Json& settings = state().settings();
    const auto found = settings.find(name);
    if (found == settings.end() || found->is_null()) return false;
    const char* wanted = std::visit([&](auto& to) { return convert(*found, to); }, value);
    if (wanted != nullptr && !state().warned.contains(name)) warnOnce(name, text("is not ", wanted));
    return wanted == nullptr;
}

void SettingsManager::write(std::string_view name, const Value& value) {
    Json json = std::visit([](const auto& from) { return Json(from); }, value);
    // A single value iterates as a list of one.
    for (const Json& item : json) {
        if (item.is_number_float() && !std::isfinite(item.get<double>())) {
            fail<std::invalid_argument>("setting \"", name, "\" cannot be ", item.get<double>());
        }
    }
    try {
        Json::array({name, json}).dump();
    } catch (const Json::type_error&) {
        fail<std::invalid_argument>("setting \"", name, "\" is not UTF-8");
    }
    state().settings()[name] = std::move(json);
}

void SettingsManager::warnOnce(std::string_view name, std::string_view fault) const {
    if (state().warned.contains(name)) return;
    state().warned.emplace(name);
    warn(text(pathText(file()), file().empty() ? "" : ": ", "setting \"", name, "\" ", fault, "; using its default"));
}

void SettingsManager::remove(std::string_view name) { state().settings().erase(std::string{name}); }

bool SettingsManager::changed() const { return state().settings() != state().savedSettings; }

void SettingsManager::save() {
    State& s = state();
    if (!s.file.empty()) {
        if (s.stuck) fail<FileError>(pathText(s.file), ": not replaced, since it could be neither read nor kept aside");
        std::error_code reportedByWriting;
        fs::create_directories(s.file.parent_path(), reportedByWriting);
        static std::mutex saving;
        const std::lock_guard lock{saving};
        const std::string json = s.merged().dump(2) + '\n';
        replaceFile(s.file, {reinterpret_cast<const std::uint8_t*>(json.data()), json.size()});
    }
    s.savedSettings = s.settings();
}

const fs::path& SettingsManager::file() const { return state().file; }
const std::string& SettingsManager::problem() const { return state().problem; }

}  // namespace weft
