// XML and JSON as one tree, so that a format with both spellings is read once. An XML attribute is a child with only
// text, as a JSON member is. A JSON list of numbers is one node of comma-separated text, as CSV in XML is, which also
// keeps a large tile layer small.
#pragma once

#include <weft/color.h>
#include <weft/limits.h>

#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "core/text.h"

namespace weft::detail {

class Document;

enum class NodeKind : std::uint8_t { Null, Bool, Number, String, Numbers, List, Object };

/// A number with a decimal point or comma, whatever the locale; nothing if `text` is not one or is not finite.
std::optional<double> parseDecimal(std::string_view text);
/// RRGGBB or AARRGGBB, with or without a #.
std::optional<Rgba8> parseHexColor(std::string_view text);

/// A place in a document, which must outlive it. An absent node reads as null. Whatever is wrong with a value is a
/// FileError that gives the place.
class Node {
public:
    class Iterator;

    Node(const Document& document, std::uint32_t index) : document_{&document}, index_{index} {}

    explicit operator bool() const { return kind() != NodeKind::Null; }
    const Document& document() const { return *document_; }
    bool isXml() const;
    NodeKind kind() const;
    std::string_view name() const;

    Iterator begin() const;
    Iterator end() const;
    /// The first child of this name.
    Node operator[](std::string_view child) const;
    Node require(std::string_view child) const;
    /// This node if it is there, or else `other`.
    Node orElse(Node other) const { return *this ? *this : other; }
    /// In XML, the children named `element`; in JSON, whatever the member `list` holds.
    std::vector<Node> items(std::string_view element, std::string_view list) const;

    std::string_view text(std::string_view fallback = {}) const;
    std::string string() const { return std::string{text()}; }
    bool flag(bool fallback) const;
    /// At most `limits::mapCoordinate` from zero.
    double number(double fallback = 0) const;
    /// A fraction is dropped.
    int integer(int fallback = 0, int least = -limits::mapCoordinate) const;
    /// Clamped to 0 to 1; 1 if absent.
    float opacity() const { return static_cast<float>(std::clamp(number(1), 0.0, 1.0)); }
    std::optional<Rgba8> color() const;
    /// One of a JSON list of numbers; 0 if the node is absent.
    double numberAt(int index) const;

    /// Calls `take(std::string_view)` on each piece of the text between commas and white space.
    void forEachWord(auto&& take) const {
        const auto separates = [](char c) { return c == ',' || static_cast<unsigned char>(c) <= ' '; };
        const std::string_view all = text();
        for (auto word = all.begin(); (word = std::find_if_not(word, all.end(), separates)) != all.end();) {
            const auto after = std::find_if(word, all.end(), separates);
            take(std::string_view{word, after});
            word = after;
        }
    }

    /// "town.tmx:12" or "town.tmj: layers[2].data".
    std::string place() const;
    [[noreturn]] void fail(const auto&... parts) const { failWith(detail::text(parts...)); }

private:
    [[noreturn]] void failWith(std::string_view cause) const;
    [[noreturn]] void failAsNot(std::string_view wanted) const;

    const Document* document_;
    std::uint32_t index_;
};

class Node::Iterator {
public:
    explicit Iterator(Node node) : node_{node} {}
    Node operator*() const { return node_; }
    Iterator& operator++();
    bool operator==(const Iterator& other) const { return node_.index_ == other.node_.index_; }

private:
    Node node_;
};

/// Text from a file, in quotes and cut short, for a message.
std::string inQuotes(std::string_view untrusted);

class Document {
public:
    /// Tells XML from JSON by the first character. Throws FileError.
    Document(std::span<const std::uint8_t> bytes, std::filesystem::path path);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const std::filesystem::path& path() const { return path_; }
    Node root() const { return {*this, 1}; }

private:
    friend class Node;
    friend class XmlReader;
    friend class JsonReader;

    /// Records are in document order. Record 0 stands for every absent node.
    struct Record {
        /// Where the name, and then the text, lie in `characters_`.
        std::uint32_t start = 0;
        std::uint32_t nameSize = 0;
        std::uint32_t textSize = 0;
        /// The first record that is not inside this one.
        std::uint32_t end = 1;
        std::uint32_t line = 0;
        NodeKind kind = NodeKind::Null;
    };

    void readXml(std::span<const std::uint8_t> bytes);
    void readJson(std::span<const std::uint8_t> bytes);
    void requireRoomFor(std::size_t nodes) const;
    void open(NodeKind kind, std::string_view name, std::uint32_t line = 0);
    /// Adds to the text of the node last opened, which has no children yet.
    void append(std::string_view text);
    void close();

    std::filesystem::path path_;
    bool xml_ = false;
    std::deque<Record> records_{Record{}};
    std::string characters_;
    std::vector<std::uint32_t> open_;
};

}  // namespace weft::detail
