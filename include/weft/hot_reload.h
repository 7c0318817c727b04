// Shows changed files in a running game.
// Library: weft::world
#pragma once

#include <weft/atlas.h>

#include <filesystem>
#include <functional>
#include <list>
#include <weft/chrono.inc>

namespace weft {

class Font;
class Map;
class MapWorld;
class Renderer;
class SpriteSheet;
namespace detail {
class LoadedAudio;
}

/// Keeps something watched until the last copy goes. Declare it after what it watches, so that it goes first.
using Watch = std::shared_ptr<const void>;

/// Loads files again when their time or size on the disk changes. One that cannot be loaded, as when it is half
/// written, keeps the old art, is logged once, and is tried again until it loads. So does one that lacks a layer or a
/// rectangle that the game uses. `GameEngine::hotReload` is one that is polled for you. One that was moved from throws
/// std::logic_error.
class HotReload {
public:
    using Files = std::vector<std::filesystem::path>;
    /// Runs after a reload, for a game to rebuild what it took from the file. What it throws is logged.
    using Then = std::function<void()>;

    /// `renderer` must not move or go while this is polled.
    explicit HotReload(Renderer& renderer) : renderer_{&renderer} {}
    HotReload(const HotReload&) = default;
    HotReload& operator=(const HotReload&) = default;
    HotReload(HotReload&& other) noexcept;
    HotReload& operator=(HotReload&& other) noexcept;
    ~HotReload() = default;

    /// Watches the map and its tilesets, templates, levels and images. `map` must stay where it is.
    [[nodiscard]] Watch watch(Map& map, Then then = {});
    /// Watches the world's own file, and each level while it is loaded. `world` must stay where it is.
    [[nodiscard]] Watch watch(MapWorld& world, Then then = {});
    /// Watches the sheet and, if it is packed, its pages.
    [[nodiscard]] Watch watch(const SpriteSheet& sheet, Then then = {});
    /// Watches the picture or Aseprite file that an atlas came from. The handle stays.
    [[nodiscard]] Watch watch(AtlasId atlas, const std::filesystem::path& image, Then then = {});
    /// Watches the files of a font and of its fallbacks. Every copy, and every StyledText made with one, follows.
    [[nodiscard]] Watch watch(const Font& font, Then then = {});
    /// Watches the file of a LoadedSound or a LoadedMusic.
    template <std::derived_from<detail::LoadedAudio> Audio>
    [[nodiscard]] Watch watch(const Audio& audio, Then then = {}) {
        const auto reload = [audio] {
            audio.reload();
            return Files{audio.path()};
        };
        return watch(Files{audio.path()}, reload, std::move(then));
    }
    /// Watches any files. `reload` returns those to watch from then on. To keep the old state it throws.
    [[nodiscard]] Watch watch(Files files, std::function<Files()> reload, Then then = {});

    /// Call it between frames, as often as you like: it does a `check` four times a second.
    int poll();
    /// Looks at every file now, and returns how many things it reloaded.
    int check();

private:
    class Entry;

    Renderer& renderer() const;
    /// For what looks at its own files. `reload` runs at each check, and returns whether it changed anything.
    Watch watchBy(std::function<bool()> reload, Then then);

    Renderer* renderer_;
    std::list<std::weak_ptr<Entry>> entries_;
    std::chrono::steady_clock::time_point nextCheck_;
};

}  // namespace weft
