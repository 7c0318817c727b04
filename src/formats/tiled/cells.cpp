#include <weft/error.h>

#include <charconv>

#include "formats/common/inflate.h"
#include "formats/tiled/tiled.h"

namespace weft::detail::tiled {
namespace {

/// Takes the cells of a rectangle one at a time, in reading order.
class RowWriter {
public:
    RowWriter(Node where, IntRect area, CellGrid& cells, MapBuilder& builder)
        : where_{where}, area_{area}, cells_{cells}, builder_{builder} {}

    void add(MapCell cell) {
        if (count_ == area_.size().area()) where_.fail("more cells than the ", area_.size(), " that are declared");
        builder_.requireTileset(where_, cell);
        run_[runSize_++] = cell;
        ++count_;
        if (runSize_ == std::ssize(run_) || next_.x + runSize_ == area_.width) flush();
    }

    void finish() const {
        if (count_ != 0 && count_ != area_.size().area()) {
            where_.fail("only ", count_, " cells of the ", area_.size(), " that are declared");
        }
    }

private:
    void flush() {
        const IntPoint first = area_.position() + next_;
        const std::span run = std::span{run_}.first(runSize_);
        builder_.outline ? builder_.outlineCells(where_, cells_, first, run)
                         : builder_.setCells(where_, cells_, first, run);
        next_.x += std::exchange(runSize_, 0);
        if (next_.x == area_.width) next_ = {0, next_.y + 1};
    }

    Node where_;
    IntRect area_;
    CellGrid& cells_;
    MapBuilder& builder_;
    std::array<MapCell, 256> run_{};
    int runSize_ = 0;
    IntPoint next_;
    std::int64_t count_ = 0;
};

/// `format` has the encoding and compression; `data` has the cells of `area`.
void readArea(Node format, Node data, IntRect area, CellGrid& cells, MapBuilder& builder) {
    builder.countCells(data, area.size().area());
    RowWriter writer{data, area, cells, builder};
    const bool base64 = choose(format["encoding"], {"csv", "base64", "xml"}) == 1;
    if (base64 && data.kind() != NodeKind::Numbers) {
        const std::vector<std::uint8_t> packed = decodeBase64(data);
        const int compression = choose(format["compression"], {"", "zlib", "gzip", "zstd"});
        bool expanded = false;
        const auto addCells = [&](std::span<const std::uint8_t> bytes) {
            expanded = true;
            if (bytes.size() % 4 != 0) data.fail("the tile data ends within a cell");
            for (std::size_t i = 0; i < bytes.size(); i += 4) {
                writer.add({bytes[i] | bytes[i + 1] << 8U | bytes[i + 2] << 16U | std::uint32_t{bytes[i + 3]} << 24U});
            }
        };
        if (compression == 0 || packed.empty()) {
            addCells(packed);
        } else {
            constexpr std::array methods{Compression::Zlib, Compression::Gzip, Compression::Zstd};
            // Finding a node's place takes a search, so it is left until there is something to say.
            try {
                decompressInPieces(methods[compression - 1], packed, area.size().area() * 4, "tile data", addCells);
            } catch (const FileError& error) {
                if (expanded) throw;
                data.fail(error.what());
            }
        }
    } else {
        if (data.kind() == NodeKind::List) data.fail("the tile data holds something other than numbers");
        data.forEachWord([&](std::string_view word) { writer.add(parseCell(data, word)); });
        for (const Node tile : data) {
            if (tile.name() == "tile") writer.add(parseCell(tile, tile["gid"].text("0")));
        }
    }
    writer.finish();
}

}  // namespace

MapCell parseCell(Node where, std::string_view digits) {
    // Some exporters write the flags as a signed number, and some JSON writers add ".0".
    std::int64_t value = 0;
    const char* const last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const double number =
        error == std::errc{} && end == last ? static_cast<double>(value) : parseDecimal(digits).value_or(0.5);
    if (number < -0x1p31 || number >= 0x1p32 || number != std::floor(number)) {
        where.fail(inQuotes(digits), " is not a tile ID");
    }
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(number))};
}

std::vector<std::uint8_t> decodeBase64(Node data) {
    constexpr auto digitValues = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> values{};
        values.fill(-1);
        for (int i = 0; i < 64; ++i) values[static_cast<unsigned char>(digits[i])] = i;
        return values;
    }();
    std::vector<std::uint8_t> bytes;
    bytes.reserve(data.text().size() / 4 * 3 + 2);
    std::uint32_t pending = 0;
    int bits = 0;
    for (const char c : data.text()) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte <= ' ' || c == '=') continue;
        if (digitValues[byte] < 0) data.fail("damaged base64 data");
        pending = pending << 6 | digitValues[byte];
        bits += 6;
        if (bits >= 8) bytes.push_back(static_cast<std::uint8_t>(pending >> (bits -= 8)));
    }
    return bytes;
}

void readCells(Node layer, MapLayer& into, MapBuilder& builder) {
    const Node format = layer.isXml() ? layer["data"] : layer;
    const IntPoint origin{layer["x"].integer(), layer["y"].integer()};
    const std::vector<Node> chunks = format.items("chunk", "chunks");
    for (const Node chunk : chunks) {
        const IntRect area = IntRect::of(MapBuilder::gridSize(chunk.require("width"), chunk.require("height")));
        readArea(format, chunk.isXml() ? chunk : chunk.require("data"),
                 area.moved(origin + IntPoint{chunk["x"].integer(), chunk["y"].integer()}), into.cells, builder);
    }
    const Node data = layer["data"];
    if (!chunks.empty() || !data || (builder.map.infinite && data.text().empty() && !data["tile"])) return;
    const PixelSize size = layer["width"] ? MapBuilder::gridSize(layer["width"], layer["height"]) : into.grid.size;
    readArea(format, data, IntRect::of(size).moved(origin), into.cells, builder);
}

}  // namespace weft::detail::tiled
