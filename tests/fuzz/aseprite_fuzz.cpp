#include <weft/aseprite.h>

#include "refusal.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::fuzz::readOrRefuse([&] {
        weft::AsepriteFile file = weft::decodeAseprite({data, size});
        const int frames = static_cast<int>(file.frames.size());
        // A large canvas is allowed, but only makes the same code slower.
        file.size = {std::min(file.size.width, 32), std::min(file.size.height, 32)};
        for (int frame = 0; frame < std::min(frames, 8); ++frame) weft::flatten(file, frame);
        for (const weft::AnimationTag& tag : file.tags) {
            const int last = tag.frameAt(tag.totalSteps());
            if (last < 0 || last >= frames) std::abort();
        }
        for (const weft::Slice& slice : file.slices) slice.at(frames - 1);
    });
    return 0;
}
