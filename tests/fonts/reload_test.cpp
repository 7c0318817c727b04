// Fonts that change on the disk.
#include <weft/hot_reload.h>
#include <weft/renderer.h>

#include "fonts/font_kit.h"

namespace weft::test {
namespace {

class FontReload : public FontTest {
protected:
    /// Each save has another size, since two may fall within one tick of the disk's clock.
    void save(const char* name, FileBytes bytes) {
        bytes.resize(4096 + bytes.size() / 4096 * 4096 + ++saves, '\n');
        detail::replaceFile(folder / name, bytes);
    }

    ScratchDir folder;
    std::size_t saves = 0;
    Renderer renderer{device, ViewportResolution::Snes};
    HotReload reload{renderer};
};
WEFT_ON_EACH_BACKEND(FontReload);

TEST_P(FontReload, FollowsAFallbacksFileAndItsPages) {
    const std::string content = sampleFont("bmfont/text.fnt");
    save("face.fnt", bytesOf(content));
    save("page 0.png", encodePng(colored));
    save("page 1.png", encodePng(solid));
    const Font own = Font::bitmap(device, folder / "face.fnt"), font = Font{device}.withFallback(own);
    StyledText text{font, "日日日日日", {.wrapWidth = 10}, {.linesPerPage = 1}};
    text.nextPage();
    text.nextPage();
    std::vector<Sprite> before;
    font.addSprites(before, "日");
    const Watch watch = reload.watch(font);
    EXPECT_EQ(reload.check(), 0);

    save("page 1.png", encodePng(Image{{8, 8}, red}));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(written(own, "日").at(0, 1), red);
    EXPECT_EQ(shown(text).at(0, 3), red);
    EXPECT_NO_THROW(renderer.manifest(before[0].atlas));

    save("face.fnt", bytesOf(content.substr(0, content.find("xadvance=5"))));
    EXPECT_EQ(reload.check(), 0);
    EXPECT_EQ(warnings.size(), 1U);
    EXPECT_EQ(font.measure("日").x, 5);

    save("other.png", encodePng(solid));
    save("face.fnt", bytesOf(edited(edited(content, "xadvance=5", "xadvance=2"), "page 1.png", "other.png")));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(text.pageCount(), 1);
    EXPECT_EQ(text.page(), 0);
    save("other.png", encodePng(Image{{8, 8}, blue}));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(shown(text).at(0, 3), blue);
}

TEST_P(FontReload, ADamagedOutlineOnlyWarns) {
    WEFT_NEEDS(std::filesystem::exists(reportPath("fonts")), "the folder of reports");
    save("face", bytesOf(sampleFont("bdf/plain.bdf")));
    const Font font{device, folder / "face", {10, false}};
    const StyledText text{font, "AV"};
    const Watch watch = reload.watch(font);

    std::string outline = textIn(reportPath("fonts/blocks.ttf"));
    save("face", bytesOf(outline));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_EQ(text.size().x, 10);

    // A table's entry is its tag, a checksum, its place and its length, of which the last two are small here.
    const auto field = [&, entry = outline.find("glyf")](std::size_t at) {
        return std::size_t{std::uint8_t(outline[entry + at + 2])} << 8 | std::uint8_t(outline[entry + at + 3]);
    };
    outline.replace(field(8), field(12), field(12), '\x7f');
    save("face", bytesOf(outline));
    EXPECT_EQ(reload.check(), 1);
    EXPECT_TRUE(inkBounds(shown(text)).empty());
    EXPECT_FALSE(warnings.empty());
    EXPECT_THROW(written(Font{device, folder / "face"}, "A"), FileError);
}

}  // namespace
}  // namespace weft::test
