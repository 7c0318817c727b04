// Apart from font_file.cpp, so that a program that opens only bitmap fonts links neither FreeType nor HarfBuzz.
#include <weft/font.h>

#include "batch/text_layout.h"

namespace weft {

Font Font::bitmap(GraphicsDevice& device, const std::filesystem::path& file, const FileSource& files) {
    const auto open = [=] { return detail::openBitmapTypeface(files.read(file), file, files); };
    return Font{detail::typesetterOf(detail::coreOf(device), open)};
}

}  // namespace weft
