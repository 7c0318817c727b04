#include <weft/error.h>

#include <pugixml.hpp>

#include "core/files.h"
#include "formats/document/document.h"

namespace weft::detail {

class XmlReader {
public:
    XmlReader(Document& document, std::span<const std::uint8_t> bytes) : document_{document}, bytes_{bytes} {}

    /// Offsets must not go back.
    std::uint32_t lineAt(std::ptrdiff_t offset) {
        const std::ptrdiff_t upTo = std::clamp(offset, counted_, std::ssize(bytes_));
        line_ += static_cast<std::uint32_t>(std::count(bytes_.begin() + counted_, bytes_.begin() + upTo, '\n'));
        counted_ = upTo;
        return line_;
    }

    void copy(pugi::xml_node element) {
        const std::uint32_t line = lineAt(element.offset_debug());
        document_.open(NodeKind::Object, element.name(), line);
        for (const pugi::xml_node child : element.children()) {
            if (child.type() != pugi::node_element) document_.append(child.value());
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            document_.open(NodeKind::String, attribute.name(), line);
            document_.append(attribute.value());
            document_.close();
        }
        for (const pugi::xml_node child : element.children()) {
            if (child.type() == pugi::node_element) copy(child);
        }
        document_.close();
    }

private:
    Document& document_;
    std::span<const std::uint8_t> bytes_;
    std::ptrdiff_t counted_ = 0;
    std::uint32_t line_ = 1;
};

void Document::readXml(std::span<const std::uint8_t> bytes) {
    // pugixml builds its own tree first, so that is bounded too. It expands no entities that a DOCTYPE declares.
    requireRoomFor(static_cast<std::size_t>(std::ranges::count_if(bytes, [](auto c) { return c == '<' || c == '='; })));
    pugi::xml_document parsed;
    const pugi::xml_parse_result result = parsed.load_buffer(bytes.data(), bytes.size());
    XmlReader reader{*this, bytes};
    if (!result) {
        fail<FileError>(pathText(path_), ':', reader.lineAt(result.offset),
                        ": damaged or truncated XML: ", result.description());
    }
    reader.copy(parsed.document_element());
}

}  // namespace weft::detail
