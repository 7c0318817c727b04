#include <weft/error.h>

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "formats/document/document.h"

namespace weft::detail {

/// The parser's events; their names are the library's.
class JsonReader {
public:
    explicit JsonReader(Document& document) : document_{document} {}

    bool null() { return scalar(NodeKind::Null, {}); }
    bool boolean(bool value) { return scalar(NodeKind::Bool, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return number(value); }
    bool number_unsigned(std::uint64_t value) { return number(value); }
    bool number_float(double value, const std::string&) { return number(value); }
    bool string(const std::string& value) { return scalar(NodeKind::String, value); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(NodeKind::Object); }
    bool start_array(std::size_t) { return open(NodeKind::Numbers); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& name) {
        name_ = name;
        return true;
    }
    bool parse_error(std::size_t, const std::string&, const std::exception& error) const {
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        fail<FileError>(pathText(document_.path_), ": damaged or truncated JSON: ",
                        printable(cause.substr(0, cause.find("; last read")).substr(0, 200)));
    }

private:
    /// A list is taken to hold only numbers until it shows otherwise.
    bool inNumbers() const {
        return !document_.open_.empty() && document_.records_[document_.open_.back()].kind == NodeKind::Numbers;
    }

    void unpackNumbers() {
        const Node list{document_, document_.open_.back()};
        const std::string packed = list.string();
        document_.records_.back().kind = NodeKind::List;
        document_.records_.back().textSize = 0;
        for (std::size_t start = 0; start < packed.size();) {
            const std::size_t end = std::min(packed.find(',', start), packed.size());
            scalar(NodeKind::Number, std::string_view{packed}.substr(start, end - start));
            start = end + 1;
        }
    }

    bool open(NodeKind kind) {
        if (inNumbers()) unpackNumbers();
        document_.open(kind, name_);
        name_.clear();
        return true;
    }

    bool close() {
        document_.close();
        return true;
    }

    bool scalar(NodeKind kind, std::string_view text) {
        open(kind);
        document_.append(text);
        return close();
    }

    bool number(auto value) {
        std::array<char, 32> digits{};
        const std::string_view text{digits.data(),
                                    std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
        if (!inNumbers()) return scalar(NodeKind::Number, text);
        if (document_.records_.back().textSize > 0) document_.append(",");
        document_.append(text);
        return true;
    }

    Document& document_;
    std::string name_;
};

void Document::readJson(std::span<const std::uint8_t> bytes) {
    JsonReader reader{*this};
    nlohmann::json::sax_parse(bytes.data(), bytes.data() + bytes.size(), &reader);
}

}  // namespace weft::detail
