// StyledText's markup, read into spans.
#include <weft/styled_text.h>

#include <charconv>
#include <stdexcept>
#include <utility>

#include "core/text.h"

namespace weft {

using namespace detail;

namespace {

class MarkupReader {
public:
    MarkupReader(std::string_view markup, const StyledText::Names& names) : markup_{markup}, names_{names} {}

    std::vector<StyledText::Span> read() && {
        for (std::size_t at = 0; at < markup_.size();) {
            const std::size_t bracket = std::min(markup_.find('[', at), markup_.size());
            if (bracket > at) {
                addText(markup_.substr(at, bracket - at));
                at = bracket;
            } else if (markup_.substr(at, 2) == "[[") {
                addText("[");
                at += 2;
            } else {
                const std::size_t end = markup_.find(']', at);
                tag_ = markup_.substr(at, end == std::string_view::npos ? end : end + 1 - at);
                if (end == std::string_view::npos) refuse("has no closing bracket; write [[ for a bracket");
                takeTag(tag_.substr(1, tag_.size() - 2));
                at = end + 1;
            }
        }
        return std::move(spans_);
    }

private:
    struct Open {
        std::string_view name;
        StyledText::Span styleBefore;
    };

    void addText(std::string_view words) {
        if (!std::exchange(inText_, true)) spans_.push_back(style_);
        spans_.back().text += words;
    }

    void takeTag(std::string_view inside) {
        inText_ = false;
        if (inside.starts_with('/')) return close(inside.substr(1));
        const std::string_view name = inside.substr(0, inside.find('='));
        const bool bare = name == inside;
        const std::string_view value = bare ? "" : inside.substr(name.size() + 1);
        if (name == "icon") {
            spans_.emplace_back(style_).icon = named(names_.icons, value);
        } else if (name == "pause") {
            spans_.emplace_back(style_).pause = number(value);
        } else {
            open_.push_back({name, style_});
            if (name == "color") {
                style_.color = value.starts_with('#') ? hexColor(value.substr(1)) : named(names_.colors, value);
            } else if (name == "wave") {
                style_.wave = bare ? 2 : number(value);
            } else if (name == "shake") {
                style_.shake = bare ? 1 : number(value);
            } else if (name == "speed") {
                style_.speed = number(value);
            } else {
                refuse("is not color, icon, pause, shake, speed or wave; write [[ for a bracket");
            }
        }
    }

    void close(std::string_view name) {
        if (open_.empty()) refuse("ends nothing");
        if (open_.back().name != name) refuse(text("comes before [/", open_.back().name, ']'));
        style_ = open_.back().styleBefore;
        open_.pop_back();
    }

    template <class T>
    T named(const std::map<std::string, T, std::less<>>& known, std::string_view name) const {
        const auto found = known.find(name);
        if (found == known.end()) refuse("has a name that was not given");
        return found->second;
    }

    Rgba8 hexColor(std::string_view digits) const {
        std::uint32_t value = 0;
        const char* end = digits.data() + digits.size();
        if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(&digits[0], end, value, 16).ptr != end) {
            refuse("needs six or eight hexadecimal digits");
        }
        if (digits.size() == 6) return rgb(value);
        Rgba8 color = rgb(value >> 8);
        color.a = static_cast<std::uint8_t>(value);
        return color;
    }

    /// Digits, with at most one point. Not every standard library has from_chars for fractions.
    double number(std::string_view digits) const {
        const std::size_t points = std::ranges::count(digits, '.');
        if (points > 1 || digits.size() == points || digits.size() > 15 ||
            digits.find_first_not_of("0123456789.") != std::string_view::npos) {
            refuse("needs a number such as 2 or 0.5");
        }
        double whole = 0, divisor = 0;
        for (const char digit : digits) {
            divisor = digit == '.' ? 1 : divisor * 10;
            if (digit != '.') whole = whole * 10 + (digit - '0');
        }
        return whole / std::max(divisor, 1.0);
    }

    [[noreturn]] void refuse(std::string_view fault) const {
        fail<std::invalid_argument>("the tag \"", printable(tag_.substr(0, 40)), "\" at byte ",
                                    tag_.data() - markup_.data(), " of the markup ", fault);
    }

    std::string_view markup_;
    const StyledText::Names& names_;
    /// The one being read, with its brackets.
    std::string_view tag_;
    StyledText::Span style_;
    std::vector<Open> open_;
    std::vector<StyledText::Span> spans_;
    /// The last span may take more text.
    bool inText_ = false;
};

}  // namespace

std::vector<StyledText::Span> StyledText::parse(std::string_view markup, const Names& names) {
    return MarkupReader{markup, names}.read();
}

std::vector<StyledText::Span> StyledText::parse(std::string_view markup) { return parse(markup, {}); }

std::string StyledText::escape(std::string_view plain) {
    std::string markup;
    for (const char byte : plain) markup.append(byte == '[' ? 2 : 1, byte);
    return markup;
}

}  // namespace weft
