#include "batch/face_stack.h"

#include "formats/font/characters.h"

namespace weft::detail {

FaceStack FaceStack::followedBy(const FaceStack& fallbacks) const {
    if (liveCore() != fallbacks.liveCore()) throw std::invalid_argument{"the fallback font belongs to another device"};
    FaceStack both = *this;
    for (const auto& face : fallbacks.faces_) {
        if (std::ranges::find(faces_, face) == faces_.end()) both.faces_.push_back(face);
    }
    return both;
}

Typeface::Metrics FaceStack::metrics() const {
    int ascent = std::numeric_limits<int>::min(), descent = ascent;
    for (const auto& face : faces_) {
        ascent = std::max(ascent, face->metrics().ascent);
        descent = std::max(descent, face->metrics().lineHeight - face->metrics().ascent);
    }
    return {.ascent = ascent, .lineHeight = ascent + descent};
}

std::optional<int> FaceStack::faceFor(std::u32string_view letter) const {
    for (std::size_t i = 0; i < faces_.size(); ++i) {
        if (faces_[i]->typeface().covers(letter)) return static_cast<int>(i);
    }
    return std::nullopt;
}

double FaceStack::shape(std::u32string_view text, std::size_t start, double x, std::vector<ShapedGlyph>& glyphs) const {
    int face = 0;
    const auto shapeUpTo = [&](std::size_t end) {
        if (end == start) return;
        const std::size_t first = glyphs.size();
        const double width = faces_[face]->typeface().shape(text.substr(start, end - start), glyphs);
        for (ShapedGlyph& glyph : std::span{glyphs}.subspan(first)) {
            glyph.character += static_cast<std::uint32_t>(start);
            glyph.pen.x += x;
            glyph.face = face;
        }
        x += width;
        start = end;
    };
    for (std::size_t at = start, end = start; faces_.size() > 1 && at < text.size();) {
        if (isInvisible(text[at])) {
            ++at;
            continue;
        }
        std::optional<int> chosen;
        if (at >= end) {
            for (end = at + 1; end < text.size() && extendsCharacter(text[end]);) ++end;
            chosen = faceFor(text.substr(at, end - at));
        }
        // If no face has a letter with all its marks, each of them goes its own way.
        const std::size_t next = chosen ? end : at + 1;
        if (!chosen) chosen = faceFor(text.substr(at, 1)).value_or(0);
        if (*chosen != face) shapeUpTo(at);
        face = *chosen;
        at = next;
    }
    shapeUpTo(text.size());
    return x;
}

std::vector<std::filesystem::path> FaceStack::files() const {
    std::vector<std::filesystem::path> all;
    for (const auto& face : faces_) all.insert(all.end(), face->files().begin(), face->files().end());
    return all;
}

void FaceStack::reload() const {
    std::vector<OpenedTypeface> opened;
    opened.reserve(faces_.size());
    for (const auto& face : faces_) opened.push_back(face->files().empty() ? OpenedTypeface{} : face->reopen());
    for (std::size_t i = 0; i < faces_.size(); ++i) {
        if (opened[i].typeface) faces_[i]->replace(std::move(opened[i]));
    }
}

int FaceStack::version() const {
    int sum = 0;
    for (const auto& face : faces_) sum += face->version();
    return sum;
}

}  // namespace weft::detail
