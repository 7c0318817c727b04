// Files on the disk that a test edits under a HotReload.
#pragma once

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
        map.addLayers(frame, camera_);
        return renderer.captureViewport(frame);
    }

    /// Expects that a reload is put off with one warning, which has `cause` in it.
    void expectPutOff(std::string_view cause) {
        log.clear();
        EXPECT_EQ(reload.check() + reload.check(), 0) << cause;
        ASSERT_EQ(log.size(), 1) << cause;
        EXPECT_NE(log[0].find(cause), std::string::npos) << log[0];
    }

    ScratchDir dir;
    HotReload reload{renderer};
    std::vector<std::string> log;

private:
    /// A map remembers something for each address that it has lately seen a camera at.
    Camera camera_{{.viewport = {2, 1}}};
    fs::file_time_type clock_ = fs::file_time_type::clock::now();
    LogHandler oldHandler_ = setLogHandler([this](std::string_view line) { log.emplace_back(line); });
};

}  // namespace weft::test
