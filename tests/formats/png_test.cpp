#include <weft/png.h>
#include <zlib.h>
#include <zstd.h>

#include "core/files.h"
#include "formats/common/inflate.h"
#include "support/aseprite_builder.h"
#include "support/corpus.h"
#include "support/damage.h"
#include "support/pictures.h"
#include "support/places.h"
#include "support/random_scene.h"

namespace weft::test {

using namespace detail;

namespace {

/// Lays out a PNG by its specification, with no help from libpng.
class PngBytes {
public:
    PngBytes(PixelSize size, std::uint8_t depth, std::uint8_t colorType) {
        Bytes header;
        appendNumber(header, size.width);
        appendNumber(header, size.height);
        header.insert(header.end(), {depth, colorType, 0, 0, 0});
        chunk("IHDR", header);
    }

    PngBytes& chunk(std::string_view type, const Bytes& body) {
        appendNumber(bytes_, body.size());
        const std::size_t start = bytes_.size();
        bytes_.insert(bytes_.end(), type.begin(), type.end());
        bytes_.insert(bytes_.end(), body.begin(), body.end());
        appendNumber(bytes_, crc32(0, &bytes_[start], bytes_.size() - start));
        return *this;
    }

    /// Each row starts with its filter type.
    Bytes withRows(const Bytes& rows) { return chunk("IDAT", zlibPacked(rows)).chunk("IEND", {}).bytes_; }

private:
    static void appendNumber(Bytes& to, std::size_t number) {
        for (const int shift : {24, 16, 8, 0}) to.push_back(static_cast<std::uint8_t>(number >> shift));
    }

    Bytes bytes_{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
};

testing::AssertionResult pngRefused(const Bytes& bytes, std::string_view cause = {}) {
    return refuses([&] { decodePng(bytes, "a.png"); }, "a.png: ", cause);
}

TEST(Png, RealFilesMatchTheirExpectedPicturesByteForByte) {
    const auto cases = corpusCases("png");
    WEFT_NEEDS(!cases.empty(), "the corpus");
    for (const CorpusCase& c : cases) EXPECT_TRUE(loadPng(c.input).image == loadPng(c.expected).image) << c.input;
}

TEST(Png, IndicesOfEqualColoursStayApartAtEveryDepth) {
    const Bytes palette{0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 255};
    const std::pair<int, Bytes> rows[] = {{2, {0, 0b00011011}}, {4, {0, 0x01, 0x23}}, {8, {0, 0, 1, 2, 3}}};
    for (const auto& [depth, row] : rows) {
        const LoadedImage loaded = decodePng(PngBytes({4, 1}, depth, 3).chunk("PLTE", palette).withRows(row));
        EXPECT_EQ(loaded.indices, (Bytes{0, 1, 2, 3})) << depth;
        EXPECT_EQ(loaded.palette, (std::vector{colors::black, rgb(0xFF0000), rgb(0xFF0000), rgb(0x0000FF)}));
        EXPECT_EQ(loaded.image.at(3, 0), rgb(0x0000FF));
    }
    const Bytes twoReds{255, 0, 0, 255, 0, 0};
    EXPECT_EQ(decodePng(PngBytes({2, 1}, 1, 3).chunk("PLTE", twoReds).withRows({0, 0x40})).indices, (Bytes{0, 1}));
}

TEST(Png, PaletteTakesAlphaAndCoversEveryIndex) {
    const LoadedImage loaded =
        decodePng(PngBytes({3, 1}, 8, 3).chunk("PLTE", {1, 2, 3, 4, 5, 6}).chunk("tRNS", {7}).withRows({0, 0, 1, 2}));
    EXPECT_EQ(loaded.palette, (std::vector<Rgba8>{{1, 2, 3, 7}, {4, 5, 6, 255}, colors::black}));
    EXPECT_TRUE(std::ranges::equal(loaded.image.pixels(), loaded.palette));
}

TEST(Png, SixteenBitsAreRoundedAndGammaIsIgnored) {
    const Bytes file = PngBytes({2, 1}, 16, 0).chunk("gAMA", {0, 1, 0x86, 0xA0}).withRows({0, 0, 0x81, 0x80, 0});
    EXPECT_EQ(decodePng(file).image, (Image{{2, 1}, {rgb(0x010101), rgb(0x808080)}}));
}

TEST(Png, ADamagedProfileIsHarmlessAndSilent) {
    testing::internal::CaptureStderr();
    const LoadedImage loaded = decodePng(PngBytes({1, 1}, 8, 0).chunk("iCCP", {1, 2, 3}).withRows({0, 9}));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(loaded.image.at(0, 0), rgb(0x090909));
}

TEST(Png, EveryTruncationIsRefusedSilently) {
    const Bytes whole = encodePng(noisePicture({5, 4}, 1));
    testing::internal::CaptureStderr();
    for (auto end = whole.begin() + 1; end != whole.end(); ++end) {
        EXPECT_TRUE(pngRefused({whole.begin(), end}, "truncated")) << end - whole.begin();
    }
    for (unsigned seed = 0; seed < 500; ++seed) {
        EXPECT_TRUE(loadsOrRefuses([&] { decodePng(damaged(whole, seed), "a.png"); }, "a.png: ")) << seed;
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Png, BadFilesNameTheCause) {
    EXPECT_TRUE(pngRefused({}, "empty"));
    EXPECT_TRUE(pngRefused({'G', 'I', 'F', '8', '9', 'a'}, "not a PNG"));
    // Past this, libpng itself refuses the header where a row cannot be addressed.
    const int widest = sizeof(void*) == 8 ? 0x7FFFFFFF : 0x0FFFFFFF;
    EXPECT_TRUE(pngRefused(PngBytes({widest, 0x7FFFFFFF}, 8, 6).withRows({0}), "image size limit"));
    EXPECT_TRUE(pngRefused(PngBytes({16384, 16384}, 8, 6).withRows({0}), "cannot hold"));
    EXPECT_TRUE(refuses([] { loadPng("missing.png"); }, "missing.png: ", "cannot read"));
}

TEST(PngWriter, StripsGiveTheSameFileAsTheWholePicture) {
    const ScratchDir dir;
    Image picture = noisePicture({9, 7}, 2);
    picture.at(1, 1) = {200, 100, 50, 3};
    PngWriter writer{dir / "a.png", picture.size()};
    writer.write(picture.view().cropped({0, 0, 9, 3}));
    EXPECT_THROW(writer.write(picture), std::invalid_argument);
    EXPECT_THROW(writer.finish(), std::logic_error);
    writer.write(picture.view().cropped({0, 3, 9, 4}));
    writer.finish();
    EXPECT_THROW(writer.finish(), std::logic_error);
    EXPECT_EQ(readFile(dir / "a.png"), encodePng(picture));
    EXPECT_TRUE(loadPng(dir / "a.png").image == picture);
}

TEST(PngWriter, AnUnfinishedFileLeavesTheOldOne) {
    const ScratchDir dir;
    const Image old{{1, 1}, colors::white};
    savePng(dir / "a.png", old);
    PngWriter{dir / "a.png", {1, 2}}.write(old);
    EXPECT_EQ(loadPng(dir / "a.png").image, old);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{dir.path()}, {}), 1);
    EXPECT_THROW(savePng(dir / "a.png", Image{}), std::invalid_argument);
}

TEST(Decompress, ABlockMustHoldExactlyWhatIsDeclared) {
    const Bytes plain(300'000, 7);
    Bytes zstd(1000);
    zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), plain.data(), plain.size(), 1));
    for (const auto& block : {std::pair{Compression::Zlib, zlibPacked(plain)}, std::pair{Compression::Zstd, zstd}}) {
        const std::span<const std::uint8_t> packed = block.second;
        const auto refused = [&](std::span<const std::uint8_t> bytes, std::uint64_t size, std::string_view cause) {
            return refuses([&] { decompress(block.first, bytes, size, "here"); }, "here: ", cause);
        };
        EXPECT_TRUE(decompress(block.first, packed, plain.size(), "here") == plain);
        EXPECT_TRUE(refused(packed, plain.size() - 1, "limit"));
        EXPECT_TRUE(refused(packed, plain.size() + 1, "holds 300000 bytes"));
        EXPECT_TRUE(refused(packed, 1ULL << 40, "limit"));
        EXPECT_TRUE(refused(packed.first(packed.size() - 2), plain.size(), "truncated"));
        EXPECT_TRUE(refused(packed.subspan(1), plain.size(), "damaged"));
    }
}

}  // namespace
}  // namespace weft::test
