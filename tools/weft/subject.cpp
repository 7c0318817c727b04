#include "subject.h"

#include <weft/aseprite.h>
#include <weft/error.h>
#include <weft/limits.h>
#include <weft/map_fonts.h>
#include <weft/map_world.h>

#include <numeric>
#include <set>

#include "core/files.h"
#include "core/text.h"
#include "formats/common/tag_names.h"
#include "formats/gif/read.h"
#include "formats/map/outline.h"
#include "formats/packed/packed_sheet.h"
#include "formats/raster/pixels.h"
#include "formats/raster/raster.h"

namespace weft::cli {

using namespace detail;

namespace {

namespace fs = std::filesystem;

/// The frames of one loop, or the one of them that `--frame` holds still.
class Loop {
public:
    Loop(std::span<const int> durations, const SubjectOptions& options) : held_{options.frame} {
        for (const int duration : durations) starts_.push_back(starts_.back() + std::max(duration, 1));
        if (held_ >= std::ssize(durations)) {
            fail<FileError>(pathText(options.file), ": there is no frame ", *held_, "; ",
                            options.tag.empty() ? "it" : "the tag", " has frames 0 to ", durations.size() - 1);
        }
    }

    std::vector<int> durations() const {
        std::vector<int> each;
        for (int frame = held_.value_or(0); frame < (held_ ? *held_ + 1 : std::ssize(starts_) - 1); ++frame) {
            each.push_back(static_cast<int>(starts_[frame + 1] - starts_[frame]));
        }
        return each;
    }
    std::int64_t time(std::int64_t milliseconds) const { return held_ ? starts_[*held_] : milliseconds; }
    int frameAt(std::int64_t milliseconds) const {
        return static_cast<int>(std::ranges::upper_bound(starts_, time(milliseconds) % starts_.back()) -
                                starts_.begin()) -
               1;
    }

private:
    std::vector<std::int64_t> starts_{0};
    std::optional<int> held_;
};

/// A picture or a sprite. Frames are made as they are shown, so a long animation takes the memory of one.
class PictureSubject : public Subject {
public:
    PictureSubject(std::function<Image(int)> makeFrame, std::span<const int> durations, const SubjectOptions& options,
                   std::vector<fs::path> pages = {})
        : makeFrame_{std::move(makeFrame)}, loop_{durations, options}, options_{options}, files_{std::move(pages)} {
        files_.insert(files_.begin(), options.file);
        show(loop_.frameAt(0));
    }

    IntRect bounds() const override { return IntRect::of(image_.size()); }
    std::vector<int> durations() const override { return loop_.durations(); }
    std::vector<fs::path> files() const override { return files_; }

    void fill(FrameDrawState& frame, const Camera& camera, std::int64_t milliseconds) override {
        show(loop_.frameAt(milliseconds));
        frame.background = options_.background.value_or(colors::transparent);
        // A picture may be larger than a texture.
        constexpr int side = 4096;
        int z = 0;
        for (int y = 0; y < image_.height(); y += side) {
            for (int x = 0; x < image_.width(); x += side) {
                const IntRect part = bounds().intersected({x, y, side, side});
                if (!camera.view().grown(side / 4.0).overlaps(Rect::of(part.size()).moved(part.position()))) continue;
                frame.layers.push_back(camera.place(
                    {.key = {Key{"picture", y}, x},
                     .z = --z,
                     .scroll = {-x, -y},
                     .content = ImageContent{.pixels = image_.view().cropped(part), .version = version_}}));
            }
        }
    }

private:
    void show(int frame) {
        if (frame == shown_) return;
        image_ = makeFrame_(frame);
        premultiply(image_);
        shown_ = frame;
        // A reloaded file takes over the old one's layers, so no two pictures may share a version.
        static std::uint64_t versions = 0;
        version_ = ++versions;
    }

    std::function<Image(int)> makeFrame_;
    Loop loop_;
    SubjectOptions options_;
    std::vector<fs::path> files_;
    Image image_;
    int shown_ = -1;
    std::uint64_t version_ = 0;
};

/// The frames of one cycle of `--tag`, or else all `count` of them.
std::vector<int> framesToPlay(std::vector<AnimationTag> tags, std::size_t count, const SubjectOptions& options) {
    numberNamesakes(tags);
    AnimationTag tag{.last = static_cast<int>(count) - 1};
    if (!options.tag.empty()) {
        const auto found = std::ranges::find(tags, options.tag, &AnimationTag::name);
        if (found == tags.end()) {
            fail<FileError>(pathText(options.file), ": no tag is named \"", options.tag, "\"; weft info lists them");
        }
        tag = *found;
    }
    std::vector<int> frames(tag.cycleSteps());
    for (int step = 0; step < tag.cycleSteps(); ++step) frames[step] = tag.frameAt(step);
    return frames;
}

std::unique_ptr<Subject> openAseprite(AsepriteFile file, const SubjectOptions& options) {
    const std::vector<int> frames = framesToPlay(file.tags, file.frames.size(), options);
    std::vector<int> durations = frames;
    for (int& each : durations) each = file.frames[each].milliseconds;
    auto makeFrame = [file = std::move(file), frames](int step) { return flatten(file, frames[step]).image; };
    return std::make_unique<PictureSubject>(std::move(makeFrame), durations, options);
}

/// Frames may differ in size, so the picture is what holds all that are shown, with their pivots on one point.
std::unique_ptr<Subject> openPacked(PackedSheet sheet, const SubjectOptions& options) {
    const std::vector<int> frames = framesToPlay(sheet.tags, sheet.frames.size(), options);
    std::vector<int> durations;
    std::vector<IntRect> places;
    IntRect bounds;
    for (const int index : frames) {
        const PackedFrame& frame = sheet.frames[index];
        const auto pixels = [](float at) { return static_cast<int>(std::clamp(-at, -1e5F, 1e5F)); };
        const Vec2 pivot = frame.pivot.value_or(Vec2{});
        const IntRect place = IntRect::of(frame.size).moved({pixels(pivot.x), pixels(pivot.y)});
        if (!options.frame || *options.frame == std::ssize(places)) bounds = bounds.united(place);
        places.push_back(place);
        durations.push_back(shownFor(frame.milliseconds));
    }
    if (!bounds.empty()) checkImageSize(bounds.size(), pathText(options.file));
    std::vector<fs::path> pages(sheet.pages.size());
    std::ranges::transform(sheet.pages, pages.begin(), &PackedPage::path);
    auto makeFrame = [sheet = std::move(sheet), frames, places, bounds](int step) {
        LoadedImage picture{.image = Image{bounds.size()}};
        paste(unpackFrame(sheet, frames[step]), picture, places[step].position() - bounds.position());
        return std::move(picture.image);
    };
    return std::make_unique<PictureSubject>(std::move(makeFrame), durations, options, std::move(pages));
}

std::unique_ptr<Subject> openGif(std::vector<std::uint8_t> bytes, const SubjectOptions& options) {
    const std::string name = pathText(options.file);
    std::vector<int> durations = readGifOutline(bytes, name).milliseconds;
    std::ranges::transform(durations, durations.begin(), shownFor);
    const auto file = std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes));
    auto makeFrame = [file, player = std::make_shared<GifPlayer>(*file, name)](int frame) {
        return player->show(frame).image;
    };
    return std::make_unique<PictureSubject>(std::move(makeFrame), durations, options);
}

/// For each different animation, how long each of its frames lasts.
using TileTimings = std::set<std::vector<int>>;

/// Those of the animated tiles that a map shows.
TileTimings tileTimings(const MapData& map) {
    std::set<const MapTile*> tiles;
    const auto note = [&](MapCell cell) {
        if (const MapTile* tile = map.tileOf(cell); tile != nullptr && tile->animation.size() > 1) tiles.insert(tile);
    };
    for (const MapLayer& layer : map.layers) {
        if (!layer.visible) continue;
        layer.cells.forEach(layer.cells.bounds(), [&](IntPoint, MapCell cell) { note(cell); });
        for (const MapObject& object : layer.objects) note(object.visible ? object.tile : MapCell{});
    }
    TileTimings timings;
    for (const MapTile* tile : tiles) {
        const auto each = tile->animation | std::views::transform(&MapTileFrame::milliseconds);
        timings.emplace(each.begin(), each.end());
    }
    return timings;
}

/// A map has a new frame whenever any tile does. Its loop ends when all theirs end together or, if that takes too long,
/// with the longest of them.
std::vector<int> mapDurations(const TileTimings& tiles) {
    constexpr std::int64_t longestLoop = 60'000;
    std::int64_t together = 1;
    std::int64_t longest = 0;
    for (const std::vector<int>& tile : tiles) {
        std::int64_t length = std::accumulate(tile.begin(), tile.end(), std::int64_t{0});
        length = std::clamp<std::int64_t>(length, 1, longestLoop);
        longest = std::max(longest, length);
        if (together <= longestLoop) together = std::lcm(together, length);
    }
    if (longest <= 1) return {stillMilliseconds};

    std::vector<bool> changes(together <= longestLoop ? together : longest);
    for (const std::vector<int>& tile : tiles) {
        for (std::size_t time = 0, step = 0; time < changes.size(); ++step) {
            changes[time] = true;
            const int duration = tile[step % tile.size()];
            time = duration > 0 ? time + duration : changes.size();
        }
    }
    std::vector<int> durations;
    for (const bool change : changes) ++(change ? durations.emplace_back() : durations.back());
    return durations;
}

struct MapViewOptions : SubjectOptions {
    std::optional<MapFonts> fonts;
};

MapDrawOptions drawOptions(const MapViewOptions& options, MapFormat format, std::int64_t milliseconds) {
    return {.tick = static_cast<std::uint64_t>(milliseconds),
            .ticksPerSecond = 1000,
            .parallax = options.parallax,
            .background = !options.background && (options.mapBackground || format == MapFormat::Ldtk),
            .fonts = options.fonts ? &*options.fonts : nullptr};
}

class MapSubject : public Subject {
public:
    MapSubject(Map map, const MapViewOptions& options)
        : map_{std::move(map)}, loop_{mapDurations(tileTimings(map_.data())), options}, options_{options} {}

    IntRect bounds() const override { return map_.data().bounds; }
    std::vector<int> durations() const override { return loop_.durations(); }
    std::vector<fs::path> files() const override { return map_.data().files; }

    void fill(FrameDrawState& frame, const Camera& camera, std::int64_t milliseconds) override {
        frame.background = options_.background.value_or(colors::transparent);
        map_.addLayers(frame, camera, drawOptions(options_, map_.data().format, loop_.time(milliseconds)));
    }

private:
    Map map_;
    Loop loop_;
    MapViewOptions options_;
};

/// Levels are loaded as they come into view, so a world of any size is drawn in the memory of a few strips.
class WorldSubject : public Subject {
public:
    /// Each of the world's `files` has been read, and its levels measured.
    WorldSubject(MapWorld world, std::vector<fs::path> files, const TileTimings& tiles, const MapViewOptions& options)
        : world_{std::move(world)}, files_{std::move(files)}, loop_{mapDurations(tiles), options}, options_{options} {}

    IntRect bounds() const override {
        const Rect all = world_.bounds();
        return IntRect::of({static_cast<int>(all.width), static_cast<int>(all.height)}).moved(IntPoint{all.position()});
    }
    std::vector<int> durations() const override { return loop_.durations(); }
    std::vector<fs::path> files() const override { return files_; }

    void fill(FrameDrawState& frame, const Camera& camera, std::int64_t milliseconds) override {
        world_.addLayers(frame, camera, drawOptions(options_, world_.data().format, loop_.time(milliseconds)));
        const std::optional<Rgba8> between = options_.mapBackground ? world_.data().background : options_.background;
        frame.background = between.value_or(colors::transparent);
    }

private:
    MapWorld world_;
    std::vector<fs::path> files_;
    Loop loop_;
    MapViewOptions options_;
};

std::unique_ptr<Subject> openWorld(Renderer& renderer, MapWorldData data, const MapViewOptions& options) {
    data.depth = options.depth.value_or(data.depth);
    std::erase_if(data.levels, [&](const MapLevel& level) { return level.depth != data.depth; });
    if (data.levels.empty()) fail<FileError>(pathText(options.file), ": no level is at the depth ", data.depth);
    std::set<fs::path> files{data.files.begin(), data.files.end()};
    TileTimings tiles;
    for (MapLevel& level : data.levels) {
        const MapData map = data.readLevel(level);
        level = map.levels.front();
        files.insert(map.files.begin(), map.files.end());
        tiles.merge(tileTimings(map));
    }
    files.erase(options.file);
    std::vector<fs::path> listed{options.file};
    listed.insert(listed.end(), files.begin(), files.end());
    return std::make_unique<WorldSubject>(MapWorld{renderer, std::move(data)}, std::move(listed), tiles, options);
}

std::unique_ptr<Subject> openMap(Renderer& renderer, std::span<const std::uint8_t> bytes,
                                 const MapViewOptions& options) {
    if (!options.world) {
        try {
            return std::make_unique<MapSubject>(
                loadMapFromMemory(renderer, bytes, options.file, {.level = options.level}), options);
        } catch (const WorldAsMap&) {
            if (!options.level.empty())
                return std::make_unique<MapSubject>(loadMap(renderer, fileOfLevel(options.file, options.level)),
                                                    options);
        }
    }
    return openWorld(renderer, readMapWorld(options.file, {.world = options.level}), options);
}

}  // namespace

fs::path fileOfLevel(const fs::path& world, std::string_view name) {
    const MapWorldData data = readMapWorld(world);
    const MapLevel* level = data.findLevel(name);
    if (level == nullptr) fail<FileError>(pathText(world), ": no map is named \"", name, "\"; weft info lists them");
    return level->file;
}

std::vector<Option> subjectOptions(SubjectOptions& into) {
    return {{.names = "FILE",
             .help = "A picture, an Aseprite file, a packed sheet, a Tiled map or world, or an LDtk project",
             .take = [&into](const std::string& value) { into.file = parsePath(value); },
             .required = true},
            {.names = "--frame",
             .value = "N",
             .help = "Only this frame of the animation or the tag, from 0",
             .take = [&into](const std::string& value) { into.frame = parseInteger(value, 0, INT32_MAX); }},
            {.names = "--tag",
             .value = "NAME",
             .help = "The tag to play, of an Aseprite file or a packed sheet",
             .take = [&into](const std::string& value) { into.tag = value; }},
            {.names = "--level",
             .value = "NAME",
             .help = "The LDtk level, the first if left out; or one map of a Tiled world",
             .take = [&into](const std::string& value) { into.level = value; }},
            {.names = "--world",
             .help = "The whole LDtk world that --level names or is in",
             .take = [&into](const std::string&) { into.world = true; }},
            {.names = "--depth",
             .value = "N",
             .help = "The levels of that world which are at this depth",
             .take =
                 [&into](const std::string& value) {
                     into.depth = parseInteger(value, -limits::mapCoordinate, limits::mapCoordinate);
                     into.world = true;
                 }},
            {.names = "--text",
             .help = "Draw a Tiled map's text objects, in the built-in font",
             .take = [&into](const std::string&) { into.text = true; }},
            {.names = "--background",
             .value = "map|#RRGGBB",
             .help = "The map's own colour, or this one, behind the picture",
             .take = [&into](const std::string& value) {
                 into.mapBackground = value == "map";
                 into.background = into.mapBackground ? std::nullopt : std::optional{parseColor(value)};
             }}};
}

std::string extensionOf(const fs::path& file) {
    std::string extension = pathText(file.extension());
    for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return extension;
}

FileKind kindOf(std::span<const std::uint8_t> bytes, const fs::path& file) {
    const std::string_view start{reinterpret_cast<const char*>(bytes.data()), std::min<std::size_t>(bytes.size(), 4)};
    if (isAseprite(bytes)) return FileKind::Aseprite;
    if (rasterFormatOf(bytes)) return FileKind::Raster;
    if (isPackedSheet(bytes, file)) return FileKind::PackedSheet;
    if (start.starts_with('<') || start.starts_with('{')) return FileKind::Map;
    const std::string extension = extensionOf(file);
    if (extension == ".ase" || extension == ".aseprite") return FileKind::Aseprite;
    constexpr std::array rasters{".png", ".jpg", ".jpeg", ".bmp", ".gif"};
    return std::ranges::count(rasters, extension) > 0 ? FileKind::Raster : FileKind::Map;
}

std::unique_ptr<Subject> openSubject(Renderer& renderer, const SubjectOptions& options) {
    std::vector<std::uint8_t> bytes = readFile(options.file);
    const std::string name = pathText(options.file);
    const FileKind kind = kindOf(bytes, options.file);
    if (kind != FileKind::Aseprite && kind != FileKind::PackedSheet && !options.tag.empty())
        fail<UsageError>("--tag: ", name, " is not an Aseprite file or a packed sheet");
    if (kind != FileKind::Map && !options.level.empty()) fail<UsageError>("--level: ", name, " is not an LDtk project");
    if (kind != FileKind::Map && options.world) fail<UsageError>("--world: ", name, " is not an LDtk project");
    if (kind != FileKind::Map && options.text) fail<UsageError>("--text: ", name, " is not a map");

    if (kind == FileKind::Aseprite) return openAseprite(decodeAseprite(bytes, name), options);
    if (kind == FileKind::PackedSheet) return openPacked(readPackedSheet(bytes, options.file, {}), options);
    if (kind == FileKind::Map) {
        return openMap(renderer, bytes, {options, options.text ? std::optional{MapFonts{renderer}} : std::nullopt});
    }
    if (rasterFormatOf(bytes) == RasterFormat::Gif) return openGif(std::move(bytes), options);
    // It has one frame, which is asked for once.
    auto makeFrame = [image = decodeRaster(bytes, name).image](int) mutable { return std::move(image); };
    return std::make_unique<PictureSubject>(std::move(makeFrame), std::array{stillMilliseconds}, options);
}

}  // namespace weft::cli
