#pragma once

#include <weft/geometry.h>

#include <memory>

#include "formats/document/document.h"

namespace weft::detail {

/// The regular expression of a Tiled world's pattern, which captures two numbers from a file's name.
class NamePattern {
public:
    /// Throws FileError, as does `match` for an expression that takes too long.
    explicit NamePattern(Node expression);
    ~NamePattern();

    /// As in Tiled, any part of the name may match, and what is not a number counts as 0.
    std::optional<IntPoint> match(std::string_view name) const;

private:
    struct Compiled;

    Node source_;
    std::unique_ptr<Compiled> compiled_;
};

}  // namespace weft::detail
