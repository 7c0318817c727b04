#include "formats/ldtk/read_rules.h"

namespace weft::detail {
namespace {

/// LDtk allows 9.
constexpr int widestPattern = 31;
/// In a pattern, a group is its UID plus one, times this; and a value is below it.
constexpr int groupUnit = 1000;
constexpr int anyValue = 1000001;

std::vector<int> integersOf(Node list, MapBuilder& builder) {
    std::vector<int> integers;
    list.forEachWord([&](std::string_view word) {
        const std::optional<double> number = parseDecimal(word);
        if (!number || std::abs(*number) > limits::mapCoordinate) list.fail(inQuotes(word), " is out of range");
        integers.push_back(static_cast<int>(*number));
    });
    builder.countItems(list, 1 + std::ssize(integers) / 16);
    return integers;
}

/// Of a list, or of one string.
std::set<std::string_view> wordsOf(Node node, MapBuilder& builder) {
    std::set<std::string_view> words;
    const auto add = [&](std::string_view word) {
        builder.countItems(node);
        words.insert(word);
    };
    node.forEachWord(add);
    for (const Node item : node) add(item.text());
    return words;
}

/// What a level says about a layer's groups of rules.
struct Switches {
    /// The UIDs of the optional groups that are on.
    std::set<std::string_view> chosen;
    /// Nothing if the layer has no biome field.
    std::optional<std::set<std::string_view>> biomes{};
};

bool isOn(Node group, const Switches& switches, MapBuilder& builder) {
    const bool active = group["active"].flag(true);
    const std::set<std::string_view> required = wordsOf(group["requiredBiomeValues"], builder);
    if (!active || required.empty() || !switches.biomes) {
        return switches.chosen.contains(group["uid"].text()) || (active && !group["isOptional"].flag(false));
    }
    const auto met = [&](std::string_view biome) { return switches.biomes->contains(biome); };
    const bool needsAll = group["biomeRequirementMode"].integer() == 1;
    return needsAll ? std::ranges::all_of(required, met) : std::ranges::any_of(required, met);
}

std::vector<AutoRule::Test> readPattern(Node rule, MapBuilder& builder) {
    const int size = rule["size"].integer(1, 1);
    const std::vector<int> pattern = integersOf(rule["pattern"], builder);
    if (size > widestPattern || size % 2 == 0 || std::ssize(pattern) != size * size) {
        rule.fail("a pattern of ", pattern.size(), " cells for a rule of size ", size);
    }
    std::vector<AutoRule::Test> tests;
    for (int i = 0; i < size * size; ++i) {
        using enum AutoRule::Test::Kind;
        const int code = std::abs(pattern[i]);
        if (code == 0) continue;
        const auto kind = code == anyValue ? Anything : code >= groupUnit ? Group : Value;
        tests.push_back({{i % size - size / 2, i / size - size / 2},
                         kind,
                         kind == Group ? code / groupUnit - 1 : code,
                         pattern[i] > 0});
    }
    // The centre rules out the most cells.
    std::ranges::partition(tests, [](const AutoRule::Test& test) { return test.offset == IntPoint{}; });
    return tests;
}

/// A stamp keeps the layout that its tiles have in the sheet, about the rule's pivot.
std::vector<AutoRule::Piece> readStamp(std::vector<int> ids, Node rule, const RuleSheet& sheet,
                                       const TileFitting& fitting) {
    std::erase_if(ids, [&](int id) { return id < 0 || id >= sheet.tiles.area(); });
    const auto slotOf = [&](int id) { return IntPoint{id % sheet.tiles.width, id / sheet.tiles.width}; };
    IntRect slots;
    for (const int id : ids) slots = slots.united(IntRect{0, 0, 1, 1}.moved(slotOf(id)));
    const Point pivot{rule["pivotX"].number() * (slots.width - 1), rule["pivotY"].number() * (slots.height - 1)};
    const bool spreads = rule["tileMode"].text() == "Stamp";
    std::vector<AutoRule::Piece> pieces;
    for (const int id : ids) {
        const Point offset = (Point{slotOf(id) - slots.position()} - pivot + fitting.pivot) * fitting.cellSide;
        pieces.push_back({sheet.firstId + id, spreads ? Point{std::trunc(offset.x), std::trunc(offset.y)} : Point{},
                          id < std::ssize(sheet.opaque) && sheet.opaque[id] == '1'});
    }
    return pieces;
}

std::vector<std::vector<int>> readChoices(Node rule, MapBuilder& builder) {
    std::vector<std::vector<int>> choices;
    for (const Node ids : rule["tileRectsIds"]) choices.push_back(integersOf(ids, builder));
    // Before version 1.5 there was one list: a stamp, or single tiles to choose from.
    const std::vector<int> old = integersOf(rule["tileIds"], builder);
    if (!choices.empty() || old.empty()) return choices;
    if (rule["tileMode"].text() == "Stamp") return {old};
    for (const int id : old) choices.push_back({id});
    return choices;
}

AutoRule::Shift readShift(Node fixed, Node least, Node most) {
    return {fixed.integer() + least.integer(), std::max(most.integer() - least.integer(), 0)};
}

}  // namespace

std::vector<Node> activeRules(Node definition, Node layer, Node level, MapBuilder& builder) {
    Switches switches{wordsOf(layer["optionalRules"], builder)};
    const std::string_view biomeField = definition["biomeFieldUid"].text("none");
    for (const Node field : level["fieldInstances"]) {
        builder.countItems(field);
        if (field["defUid"].text() == biomeField) switches.biomes = wordsOf(field["__value"], builder);
    }
    std::vector<Node> rules;
    for (const Node group : definition["autoRuleGroups"]) {
        builder.countItems(group);
        if (!isOn(group, switches, builder)) continue;
        for (const Node rule : group["rules"]) {
            builder.countItems(rule);
            if (rule["active"].flag(true)) rules.push_back(rule);
        }
    }
    return rules;
}

void readRule(Node node, const RuleSheet& sheet, AutoTiling& tiling, MapBuilder& builder) {
    using enum AutoRule::Checker;
    const std::string_view checker = node["checker"].text();
    AutoRule rule{.uid = node["uid"].integer(),
                  .tests = readPattern(node, builder),
                  .flips = (node["flipX"].flag(false) ? 1 : 0) | (node["flipY"].flag(false) ? 2 : 0),
                  .opacity = node["alpha"].opacity(),
                  .chance = node["chance"].number(1),
                  .columns = {node["xModulo"].integer(1, 1), node["xOffset"].integer()},
                  .rows = {node["yModulo"].integer(1, 1), node["yOffset"].integer()},
                  .checker = checker == "Horizontal" ? Horizontal
                             : checker == "Vertical" ? Vertical
                                                     : None,
                  .shiftX = readShift(node["tileXOffset"], node["tileRandomXMin"], node["tileRandomXMax"]),
                  .shiftY = readShift(node["tileYOffset"], node["tileRandomYMin"], node["tileRandomYMax"]),
                  .stops = node["breakOnMatch"].flag(false)};
    if (const Node outside = node["outOfBoundsValue"]) rule.outside = outside.integer();
    if (node["perlinActive"].flag(false)) {
        rule.noise = {node["perlinSeed"].integer(), node["perlinScale"].number(0.2),
                      std::min(node["perlinOctaves"].integer(2), 16)};
    }
    for (std::vector<int>& ids : readChoices(node, builder)) {
        rule.stamps.push_back(readStamp(std::move(ids), node, sheet, tiling.fitting));
    }
    const auto isStill = [](AutoRule::Shift shift) { return shift.least == 0 && shift.spread == 0; };
    rule.covers = rule.opacity == 1 && isStill(rule.shiftX) && isStill(rule.shiftY);
    tiling.reach = std::max(tiling.reach, node["size"].integer(1) / 2);
    tiling.rules.push_back(std::move(rule));
}

}  // namespace weft::detail
