// SPIR-V's arithmetic and intrinsics, in terms of the few functions that the runtime has.
#pragma once

#include <optional>

#include "program.h"
#include "spirv.h"

namespace weft::shaderc {

/// A vector, matrix, array or struct, flattened. A matrix is column after column.
using Value = std::vector<Node*>;

struct Operation {
    std::vector<Value> operands;
    /// The components of the result.
    std::size_t size;
    /// The rows of the first operand, if it is a matrix.
    std::size_t rows;
};

/// Nothing if there is no such arithmetic.
std::optional<Value> computeCore(Program& program, spv::Op op, const Operation& operation);
/// `op` is of GLSL.std.450.
std::optional<Value> computeExtended(Program& program, std::uint32_t op, const Operation& operation);

}  // namespace weft::shaderc
