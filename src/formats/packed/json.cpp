// TexturePacker's JSON, with what Aseprite, Phaser and PixiJS each add to it.
#include <map>

#include "core/files.h"
#include "formats/document/document.h"
#include "formats/packed/readers.h"

namespace weft::detail {
namespace {

/// "walk_02.png" as "walk" and 2. With no number it has no stem.
struct NumberedName {
    /// How many digits, and which. Any length of number sorts rightly so.
    using Number = std::pair<std::size_t, std::string_view>;

    explicit NumberedName(std::string_view name) {
        constexpr std::string_view digits = "0123456789";
        if (name.find_last_of(digits) + 1 != name.size()) name = name.substr(0, name.rfind('.'));
        std::string_view tail = name.substr(name.find_last_not_of(digits) + 1);
        name.remove_suffix(tail.size());
        if (!tail.empty()) stem = name.substr(0, name.find_last_not_of(" _-./") + 1);
        tail.remove_prefix(std::min(tail.find_first_not_of('0'), tail.size()));
        number = {tail.size(), tail};
    }

    std::string_view stem;
    Number number;
};

IntPoint pointIn(Node node) { return {node["x"].integer(), node["y"].integer()}; }
PixelSize sizeIn(Node node) { return {node.require("w").integer(0, 0), node.require("h").integer(0, 0)}; }
IntRect rectIn(Node node) { return IntRect::of(sizeIn(node)).moved(pointIn(node)); }

void readTrim(Node node, PackedFrame& frame) {
    const IntRect packed = rectIn(node.require("frame"));
    const Node kept = node["spriteSourceSize"];
    // Aseprite counts its inner padding in the packed rectangle alone.
    const int extra = packed.width - kept["w"].integer(packed.width, 0);
    const bool padded = extra > 0 && extra % 2 == 0 && extra == packed.height - kept["h"].integer(packed.height, 0);
    const IntRect art = packed.grown(padded ? -extra / 2 : 0);
    frame.corner = art.position();
    frame.turns = node["rotated"].flag(false) ? 1 : 0;
    frame.art = IntRect::of(art.size());
    frame.size = art.size();
    if (const Node whole = node["sourceSize"]; whole && node["trimmed"].flag(true)) {
        frame.art = frame.art.moved(pointIn(kept));
        frame.size = sizeIn(whole);
    }
}

void readFrame(Node node, PackedSheet& sheet) {
    PackedFrame& frame = sheet.frames.emplace_back(PackedFrame{.page = static_cast<int>(sheet.pages.size()) - 1});
    frame.name = node.name().empty() ? node["filename"].orElse(node["name"]).text() : node.name();
    frame.milliseconds = node["duration"].integer(0, 0);
    readTrim(node, frame);
    const auto [width, height] = frame.size;
    if (const Node pivot = node["pivot"].orElse(node["anchor"])) {
        // Shares are saved to six digits, which would leave a pivot on a pixel's corner just beside it.
        const auto pixels = [](double share, int side) { return std::round(share * side * 64) / 64; };
        frame.pivot = Vec2{pixels(pivot["x"].number(), width), pixels(pivot["y"].number(), height)};
    }
    if (const Node center = node["scale9Borders"]) {
        addNinePatch(sheet, rectIn(center));
    } else if (const Node borders = node["borders"]) {
        const auto side = [&](std::string_view name) { return borders[name].integer(0, 0); };
        addNinePatch(sheet,
                     IntRect::fromEdges(side("left"), side("top"), width - side("right"), height - side("bottom")));
    }
}

/// Aseprite's tags count frames, so this undoes the work of a tool that sorted the keys and put "hero 10" before "hero
/// 2".
void restoreOrder(std::vector<Node>& frames) {
    if (frames.empty() || !frames[0]["duration"] || !std::ranges::is_sorted(frames, {}, &Node::name)) return;
    const std::string_view stem = NumberedName{frames[0].name()}.stem;
    if (std::ranges::any_of(frames, [&](Node frame) { return NumberedName{frame.name()}.stem != stem; })) return;
    if (!stem.empty()) std::ranges::stable_sort(frames, {}, [](Node each) { return NumberedName{each.name()}.number; });
}

void readPage(Node holder, Node image, PackedSheet& sheet) {
    sheet.pages.push_back({.reference = image.string()});
    checkCount(sheet.pages.size(), limits::sheetPages, "pages", holder.document().path());
    if (!holder["frames"]) holder.fail("not a packed sheet: \"frames\" is missing");
    std::vector<Node> frames;
    for (const Node frame : holder["frames"]) {
        frames.push_back(frame);
        checkCount(sheet.frames.size() + frames.size(), limits::sheetFrames, "frames", holder.document().path());
    }
    restoreOrder(frames);
    for (const Node frame : frames) readFrame(frame, sheet);
}

PlayDirection directionIn(Node node) {
    const std::string_view name = node.text("forward");
    if (name == "forward") return PlayDirection::Forward;
    if (name == "reverse") return PlayDirection::Reverse;
    if (name == "pingpong") return PlayDirection::PingPong;
    if (name == "pingpong_reverse") return PlayDirection::PingPongReverse;
    node.fail("unknown tag direction ", inQuotes(name));
}

/// What Aseprite lists beside the frames. Its tags count frames that an export may have left out.
void readTimeline(Node meta, PackedSheet& sheet) {
    const int last = static_cast<int>(sheet.frames.size()) - 1;
    for (const Node tag : meta["frameTags"]) {
        const int first = std::min(tag.require("from").integer(0, 0), last);
        sheet.tags.push_back({tag["name"].string(), first, std::clamp(tag.require("to").integer(0, 0), first, last),
                              directionIn(tag["direction"]), tag["repeat"].integer(0, 0), tag["data"].string()});
    }
    for (const Node node : meta["slices"]) {
        Slice& slice = sheet.slices.emplace_back(Slice{.name = node["name"].string(), .note = node["data"].string()});
        for (const Node key : node["keys"]) {
            SliceKey& made = slice.keys.emplace_back(SliceKey{key["frame"].integer(), rectIn(key.require("bounds"))});
            if (key["center"]) made.center = rectIn(key["center"]);
            if (key["pivot"]) made.pivot = pointIn(key["pivot"]);
        }
        std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    }
    for (const Node layer : meta["layers"]) {
        for (const Node cel : layer["cels"]) {
            const int frame = cel["frame"].integer(0, 0);
            if (frame <= last && !cel["data"].text().empty()) sheet.frames[frame].notes.push_back(cel["data"].string());
        }
    }
}

/// PixiJS's lists of frames by name.
void readAnimations(Node animations, PackedSheet& sheet) {
    std::map<std::string_view, int> byName;
    for (int i = 0; i < std::ssize(sheet.frames); ++i) byName.emplace(sheet.frames[i].name, i);
    for (const Node animation : animations) {
        std::vector<int> frames;
        for (const Node name : animation) {
            const auto found = byName.find(name.text());
            if (found == byName.end()) name.fail("there is no frame ", inQuotes(name.text()));
            frames.push_back(found->second);
        }
        if (!frames.empty()) sheet.tags.push_back(tagOf(std::string{animation.name()}, std::move(frames)));
    }
}

/// Makes "walk" of "walk_1.png", "walk_2.png" and so on.
void tagNumberedNames(PackedSheet& sheet) {
    std::map<std::string_view, std::multimap<NumberedName::Number, int>> runs;
    for (int i = 0; i < std::ssize(sheet.frames); ++i) {
        if (const NumberedName name{sheet.frames[i].name}; !name.stem.empty()) runs[name.stem].emplace(name.number, i);
    }
    for (const auto& [name, run] : runs) {
        std::vector<int> frames;
        for (const auto& each : run) frames.push_back(each.second);
        sheet.tags.push_back(tagOf(std::string{name}, std::move(frames)));
    }
}

}  // namespace

PackedSheet readSheetJson(std::span<const std::uint8_t> bytes, const std::filesystem::path& path) {
    const Document document{bytes, path};
    const Node root = document.root();
    PackedSheet sheet;
    if (const Node pages = root["textures"]) {
        for (const Node page : pages) readPage(page, page["image"], sheet);
    } else {
        readPage(root, root["meta"]["image"], sheet);
    }
    if (sheet.frames.empty()) return sheet;
    readTimeline(root["meta"], sheet);
    if (root["animations"].kind() == NodeKind::Object) readAnimations(root["animations"], sheet);
    // Only Aseprite times its frames, and it numbers them whatever they show.
    if (sheet.tags.empty() && sheet.frames[0].milliseconds == 0) tagNumberedNames(sheet);
    return sheet;
}

}  // namespace weft::detail
