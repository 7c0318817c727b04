#include "formats/document/document.h"

#include <weft/error.h>

#include <charconv>
#include <utility>

#include "core/files.h"
#include "core/numbers.h"

namespace weft::detail {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

}  // namespace

std::optional<double> parseDecimal(std::string_view text) {
    std::string digits{trimmed(text)};
    std::ranges::replace(digits, ',', '.');
    return parseFinite(std::string_view{digits}.substr(digits.starts_with('+') ? 1 : 0));
}

std::optional<Rgba8> parseHexColor(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    std::uint32_t value = 0;
    const char* const last = text.data() + text.size();
    if (std::from_chars(text.data(), text.data() + text.size(), value, 16).ptr != last) return std::nullopt;
    Rgba8 color = rgb(value);
    if (text.size() == 8) color.a = static_cast<std::uint8_t>(value >> 24);
    return color;
}

std::string inQuotes(std::string_view untrusted) {
    constexpr std::size_t longest = 60;
    return text('"', printable(untrusted.substr(0, longest)), untrusted.size() > longest ? "...\"" : "\"");
}

Document::Document(std::span<const std::uint8_t> bytes, std::filesystem::path path) : path_{std::move(path)} {
    if (std::cmp_greater(bytes.size(), limits::fileBytes)) {
        fail<FileError>(pathText(path_), ": larger than the file size limit of ", limits::fileBytes, " bytes");
    }
    // Skips white space, byte-order marks and the zero halves of UTF-16.
    const auto first = std::ranges::find_if(bytes, [](std::uint8_t byte) { return byte > ' ' && byte < 0x80; });
    if (first == bytes.end()) fail<FileError>(pathText(path_), ": the file is empty");
    xml_ = *first == '<';
    if (xml_) {
        readXml(bytes);
    } else if (*first == '{' || *first == '[') {
        readJson(bytes);
    } else {
        fail<FileError>(pathText(path_), ": not a Tiled or LDtk file: it is neither XML nor JSON");
    }
}

void Document::requireRoomFor(std::size_t nodes) const {
    if (std::cmp_greater(nodes, limits::documentNodes)) {
        fail<FileError>(pathText(path_), ": holds more than the limit of ", limits::documentNodes, " values in a file");
    }
}

void Document::open(NodeKind kind, std::string_view name, std::uint32_t line) {
    if (std::cmp_greater(open_.size(), limits::nesting)) {
        fail<FileError>(pathText(path_), ": nested deeper than the nesting limit of ", limits::nesting, " levels");
    }
    requireRoomFor(records_.size());
    open_.push_back(static_cast<std::uint32_t>(records_.size()));
    records_.push_back({.start = static_cast<std::uint32_t>(characters_.size()),
                        .nameSize = static_cast<std::uint32_t>(name.size()),
                        .line = line,
                        .kind = kind});
    characters_ += name;
}

void Document::append(std::string_view text) {
    if (std::cmp_greater(characters_.size() + text.size(), 2 * limits::fileBytes)) {
        fail<FileError>(pathText(path_), ": its text expands past the file size limit of ", limits::fileBytes,
                        " bytes");
    }
    characters_ += text;
    records_.back().textSize += static_cast<std::uint32_t>(text.size());
}

void Document::close() {
    records_[open_.back()].end = static_cast<std::uint32_t>(records_.size());
    open_.pop_back();
}

Node::Iterator& Node::Iterator::operator++() {
    node_ = *node_.end();
    return *this;
}

bool Node::isXml() const { return document_->xml_; }

NodeKind Node::kind() const { return document_->records_[index_].kind; }

std::string_view Node::name() const {
    const Document::Record& record = document_->records_[index_];
    return std::string_view{document_->characters_}.substr(record.start, record.nameSize);
}

Node::Iterator Node::begin() const { return Iterator{{*document_, index_ + 1}}; }

Node::Iterator Node::end() const { return Iterator{{*document_, document_->records_[index_].end}}; }

Node Node::operator[](std::string_view child) const {
    for (const Node candidate : *this) {
        if (candidate.name() == child) return candidate;
    }
    return {*document_, 0};
}

Node Node::require(std::string_view child) const {
    const Node found = (*this)[child];
    if (!found) fail('"', child, "\" is missing");
    return found;
}

std::vector<Node> Node::items(std::string_view element, std::string_view list) const {
    std::vector<Node> found;
    for (const Node child : isXml() ? *this : (*this)[list]) {
        if (child.kind() == NodeKind::Object && (!isXml() || child.name() == element)) found.push_back(child);
    }
    return found;
}

std::string_view Node::text(std::string_view fallback) const {
    const Document::Record& record = document_->records_[index_];
    if (record.kind == NodeKind::Null) return fallback;
    return std::string_view{document_->characters_}.substr(record.start + record.nameSize, record.textSize);
}

bool Node::flag(bool fallback) const {
    const std::string_view value = trimmed(text());
    if (value.empty()) return fallback;
    if (value == "1" || value == "true" || value == "True") return true;
    if (value == "0" || value == "false" || value == "False") return false;
    failAsNot("true or false");
}

double Node::number(double fallback) const {
    if (!*this || (kind() == NodeKind::String && text().empty())) return fallback;
    const std::optional<double> value = kind() == NodeKind::Numbers ? std::nullopt : parseDecimal(text());
    if (!value) failAsNot("a number");
    if (std::abs(*value) > limits::mapCoordinate) {
        fail(name(), " is ", inQuotes(text()), ", past the map coordinate limit of ", limits::mapCoordinate);
    }
    return *value;
}

int Node::integer(int fallback, int least) const {
    const auto value = static_cast<int>(number(fallback));
    if (value < least) fail(name(), " is ", value, ", but must be at least ", least);
    return value;
}

std::optional<Rgba8> Node::color() const {
    if (text().empty()) return std::nullopt;
    const std::optional<Rgba8> value = parseHexColor(text());
    if (!value) failAsNot("a colour");
    return value;
}

double Node::numberAt(int index) const {
    if (!*this) return 0;
    std::optional<double> value;
    int seen = 0;
    forEachWord([&](std::string_view word) {
        if (seen++ == index) value = parseDecimal(word);
    });
    if (!value || std::abs(*value) > limits::mapCoordinate) {
        failAsNot(detail::text("a list of ", index + 1, " or more numbers within the map coordinate limit"));
    }
    return *value;
}

std::string Node::place() const {
    std::string where = pathText(document_->path_);
    if (index_ == 0) return where;
    if (isXml()) return detail::text(where, ':', document_->records_[index_].line);
    std::string_view separator = ": ";
    for (Node outer = document_->root(); outer.index_ != index_; separator = ".") {
        int position = 0;
        Iterator child = outer.begin();
        for (; document_->records_[(*child).index_].end <= index_; ++child) ++position;
        where += outer.kind() == NodeKind::List ? detail::text('[', position, ']')
                                                : detail::text(separator, printable((*child).name().substr(0, 60)));
        outer = *child;
    }
    return where;
}

void Node::failWith(std::string_view cause) const { detail::fail<FileError>(place(), ": ", printable(cause)); }

void Node::failAsNot(std::string_view wanted) const {
    fail(name(), " is ", inQuotes(text()), ", which is not ", wanted);
}

}  // namespace weft::detail
