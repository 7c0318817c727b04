// An input is a project and then, after a zero byte, any file that it names. Maps use its classes in every way.
#include <weft/log.h>
#include <weft/map_data.h>

#include "refusal.h"

namespace {

constexpr std::string_view xmlMap = R"(<map class="Door" width="1" height="1" tilewidth="1" tileheight="1">
<properties><property name="p" type="class" propertytype="Door"><properties>
<property name="lock" type="class" propertytype="Lock"/></properties></property></properties>
<tileset class="Door"><tile id="0" type="Door"><objectgroup><object type="Lock"/></objectgroup></tile></tileset>
<objectgroup class="Door"><object gid="1"/><object type="Lock"/></objectgroup></map>)";

constexpr std::string_view jsonMap = R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":[],"properties":[
{"name":"p","type":"class","propertytype":"Door","value":{"locked":1,"creak":"a.wav","lock":{"pins":"x","metal":"#102030"},
"keys":[{"type":"class","propertytype":"Lock","value":{"wear":2}}],"side":null}}]})";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::setLogHandler([](std::string_view) {});
    const std::uint8_t* const end = data + size;
    const std::uint8_t* const zero = std::find(data, end, 0);
    const auto files = [&](const std::filesystem::path& path) -> std::optional<std::vector<std::uint8_t>> {
        if (path == "project") return std::vector<std::uint8_t>{data, zero};
        if (zero == end) return std::nullopt;
        return std::vector<std::uint8_t>{zero + 1, end};
    };
    for (const std::string_view map : {xmlMap, jsonMap}) {
        weft::fuzz::readOrRefuse([&] {
            const std::vector<std::uint8_t> bytes{map.begin(), map.end()};
            const weft::MapData read = weft::readMapFromMemory(bytes, "map", {.files = files, .project = "project"});
            if (read.properties.items.at(0).name != "p") std::abort();
        });
    }
    return 0;
}
