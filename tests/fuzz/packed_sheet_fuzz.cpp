// The JSON of Aseprite and TexturePacker, and libGDX's atlas.
#include <weft/png.h>

#include "formats/packed/packed_sheet.h"
#include "refusal.h"

using namespace weft::detail;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<std::uint8_t> page = weft::encodePng(weft::Image{{12, 9}, weft::colors::white});
    weft::fuzz::readOrRefuse([&] {
        const PackedSheet sheet =
            readPackedSheet({data, size}, "sheet", [](const std::filesystem::path&) { return std::optional{page}; });
        const int frames = static_cast<int>(sheet.frames.size());
        for (int frame = 0; frame < frames; ++frame) {
            // A large frame is allowed, but only makes the same code slower.
            if (sheet.frames[frame].size.area() <= 1 << 12) unpackFrame(sheet, frame);
        }
        for (const weft::AnimationTag& tag : sheet.tags) {
            const int last = tag.frameAt(tag.totalSteps() + tag.cycleSteps() - 1);
            if (last < 0 || last >= frames) std::abort();
        }
        for (const weft::Slice& slice : sheet.slices) slice.at(frames - 1);
    });
    return 0;
}
