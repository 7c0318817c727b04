#include <weft/png.h>
#include <weft/testing.h>

#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"

namespace weft {

using namespace detail;

namespace fs = std::filesystem;
namespace {

Image premultipliedCopy(ImageView straightAlpha) {
    Image copy{straightAlpha};
    premultiply(copy);
    return copy;
}

}  // namespace

PictureComparison compareWithStored(ImageView actual, const fs::path& stored, PictureTolerance tolerance) {
    PictureComparison result{.message = "no stored picture; WEFT_UPDATE_PICTURES=1 makes it"};
    std::error_code ignored;
    if (fs::exists(stored, ignored)) {
        result = comparePictures(premultipliedCopy(actual), premultipliedCopy(loadPng(stored).image), tolerance);
    }
    const fs::path actualFile = fs::path{stored}.replace_extension(".actual.png");
    const fs::path differenceFile = fs::path{stored}.replace_extension(".difference.png");
    fs::remove(actualFile, ignored);
    fs::remove(differenceFile, ignored);
    if (result) return result;

    fs::create_directories(stored.parent_path(), ignored);
    if (environment("WEFT_UPDATE_PICTURES") == "1") {
        savePng(stored, actual);
        return {.matches = true};
    }
    savePng(actualFile, actual);
    result.message = text(pathText(stored), ": ", result.message, "; see ", pathText(actualFile.filename()));
    if (!result.difference.size().empty()) {
        savePng(differenceFile, result.difference);
        result.message += text(" and ", pathText(differenceFile.filename()));
    }
    return result;
}

}  // namespace weft
