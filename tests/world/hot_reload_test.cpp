#include <weft/animation.h>
#include <weft/hot_reload.h>
#include <weft/log.h>
#include <weft/map.h>
#include <weft/png.h>

#include "core/files.h"
#include "core/text.h"
#include "sprite_stage.h"
#include "support/pictures.h"
#include "support/places.h"

namespace weft::test {

using namespace detail;

namespace {

namespace fs = std::filesystem;

class HotReloading : public testing::Test, protected SpriteStage {
protected:
    ~HotReloading() override { setLogHandler(std::move(oldHandler_)); }

    /// Each save is a second after the last, whatever the file system's clock can tell apart.
    void save(const fs::path& name, const Bytes& bytes) {
        replaceFile(dir / name, bytes);
        fs::last_write_time(dir / name, clock_ += std::chrono::seconds{1});
    }
    void saveText(const fs::path& name, std::string_view words) { save(name, {words.begin(), words.end()}); }
    void saveRow(const fs::path& name, const Row& row) { save(name, encodePng(Image{{int(row.size()), 1}, row})); }

    void saveTileset(const fs::path& name, std::string_view image) {
        saveText(name, text(R"(<tileset tilewidth="1" tileheight="1" tilecount="2" columns="2"><image source=")", image,
                            R"(" width="2" height="1"/></tileset>)"));
    }
    void saveTemplate(int gid) {
        saveText("a.tx", text(R"(<template><tileset firstgid="1" source="a.tsx"/><object width="1" height="1" gid=")",
                              gid, R"("/></template>)"));
    }
    /// One cell on the left, and an object from the template on the right.
    void saveMap(int cell, std::string_view tileset = "a.tsx") {
        saveText("a.tmx", text(R"(<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">)",
                               R"(<tileset firstgid="1" source=")", tileset, R"("/>)",
                               R"(<layer width="2" height="1"><data encoding="csv">)", cell, ",0</data></layer>",
                               R"(<objectgroup><object template="a.tx" x="1" y="1"/></objectgroup></map>)"));
    }
    Map firstMap() {
        saveRow("a.png", {red, green});
        saveTileset("a.tsx", "a.png");
        saveTemplate(1);
        saveMap(1);
        return loadMap(renderer, dir / "a.tmx");
    }

    using SpriteStage::shown;
    Row shown(const Map& map) {
        FrameDrawState frame;
        map.addLayers(frame, Camera{{.viewport = {2, 1}}});
        return renderer.captureViewport(frame);
    }

    ScratchDir dir;
    HotReload reload{renderer};
    std::vector<std::string> log;

private:
    fs::file_time_type clock_ = fs::file_time_type::clock::now();
    LogHandler oldHandler_ = setLogHandler([this](std::string_view line) { log.emplace_back(line); });
};

TEST_F(HotReloading, AChangedImageShowsInAFrameThatWasBeingSkipped) {
    saveRow("a.png", {red});
    const AtlasId atlas = renderer.loadAtlas(dir / "a.png").atlasId;
    int calls = 0;
    Watch watch = reload.watch(atlas, dir / "a.png", [&] { ++calls; });
    const FrameDrawState frame{.layers = {{.key = "picture", .content = ImageContent{.atlas = atlas}}}};
    Image screen{{2, 1}};
    for (int i = 0; i < 3; ++i) renderer.renderInto(frame, screen);
    EXPECT_EQ(reload.check(), 0);

    saveRow("a.png", {green, blue});
    EXPECT_EQ(reload.poll(), 1);
    renderer.renderInto(frame, screen);
    EXPECT_EQ(screen, (Image{{2, 1}, {green, blue}}));

    watch.reset();
    saveRow("a.png", {red});
    EXPECT_EQ(reload.check(), 0);
    EXPECT_EQ(calls, 1);
}

TEST_F(HotReloading, AHalfWrittenFileKeepsTheOldArtAndLogsOnce) {
    save("a.ase", AsepriteBuilder{{1, 1}}.layer().fill({}, red).bytes());
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.ase");
    const Watch watch = reload.watch(sheet);
    const Bytes next = AsepriteBuilder{{1, 1}}.layer().fill({}, blue).bytes();

    fs::remove(dir / "a.ase");
    EXPECT_EQ(reload.check(), 0);
    for (std::size_t size = 0; size < next.size(); size += 40) {
        save("a.ase", {next.data(), next.data() + size});
        EXPECT_EQ(reload.check(), 0);
        EXPECT_EQ(shown(sheet), (Row{red, black}));
    }
    ASSERT_EQ(log.size(), 1);
    EXPECT_NE(log[0].find("a.ase"), std::string::npos);

    save("a.ase", next);
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(sheet), (Row{blue, black}));
    save("a.ase", {});
    reload.check();
    EXPECT_EQ(log.size(), 2) << "a new failure is logged again";
}

TEST_F(HotReloading, AnimationsAndOldSpritesOutliveTheirFramesAndTags) {
    AsepriteBuilder file{{1, 1}};
    save("a.ase", file.tags({{"a", 2, 2}, {"b", 2, 2}}).layer().fill({}, red).frame().frame().bytes());
    const SpriteSheet sheet = loadSpriteSheet(renderer, dir / "a.ase");
    const Watch watch = reload.watch(sheet);
    Animation moved{sheet, "a"};
    Animation removed{sheet, "b"};
    Sprite first;
    Sprite last;
    sheet.apply(first);
    removed.apply(last);

    save("a.ase", AsepriteBuilder{{1, 1}}.tags({{"a", 0, 0}}).layer().fill({}, green).frame().bytes());
    reload.check();
    EXPECT_EQ(shown(first), (Row{green, black}));
    EXPECT_EQ(shown(last), (Row{black, black}));
    moved.tick();
    removed.tick();
    EXPECT_EQ(moved.frame(), 0);
    EXPECT_EQ(removed.frame(), 1);

    AsepriteBuilder indexed{{2, 1}, AsepriteColorMode::Indexed};
    indexed.transparentIndex = 1;
    save("a.ase", indexed.palette({blue, red}).layer().cel({.size = {2, 1}}, {1, 0}).bytes());
    reload.check();
    EXPECT_NO_THROW(shown(last));
    EXPECT_EQ(shown(sheet), (Row{black, blue}));
}

TEST_F(HotReloading, AMapFollowsItsImageTilesetAndTemplate) {
    Map map = firstMap();
    const Watch watch = reload.watch(map);
    const auto reloaded = [&] { return reload.check() == 1 ? shown(map) : Row{}; };
    EXPECT_EQ(shown(map), (Row{red, red}));
    saveMap(2);
    EXPECT_EQ(reloaded(), (Row{green, red}));
    saveTemplate(2);
    EXPECT_EQ(reloaded(), (Row{green, green}));
    saveRow("a.png", {red, blue});
    EXPECT_EQ(reloaded(), (Row{blue, blue}));
    saveRow("b.png", {blue, red});
    saveTileset("a.tsx", "b.png");
    EXPECT_EQ(reloaded(), (Row{red, red}));
    saveRow("b.png", {blue, green});
    EXPECT_EQ(reloaded(), (Row{green, green}));
    EXPECT_TRUE(log.empty());
}

TEST_F(HotReloading, AMapWaitsForATilesetThatIsSavedAfterIt) {
    Map map = firstMap();
    const Watch watch = reload.watch(map);
    saveMap(2, "b.tsx");
    EXPECT_EQ(reload.check() + reload.check(), 0);
    EXPECT_EQ(shown(map), (Row{red, red}));
    saveTileset("b.tsx", "a.png");
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(map), (Row{green, red}));
    EXPECT_EQ(log.size(), 1);
}

}  // namespace
}  // namespace weft::test
