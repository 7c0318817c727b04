// Compound intrinsics are spelled out here and not in the runtime, so that their uniform parts are hoisted too.
#include "arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <limits>
#include <numbers>

namespace weft::shaderc {
namespace {

/// A node with operators, so that formulas read as formulas. A literal takes the type of the other side.
struct Term {
    Program* program = nullptr;
    Node* node = nullptr;

    Term of(Term other) const { return other; }
    Term of(double value) const {
        return {program, node->type == Type::Float ? program->number(static_cast<float>(value))
                                                   : program->integer(static_cast<std::int64_t>(value))};
    }
    Term as(Type type, const char* name, auto... others) const {
        return {program, program->call(type, name, {node, of(others).node...})};
    }
    Term operator()(const char* name, auto... others) const { return as(node->type, name, others...); }
    Term test(const char* name, auto other) const { return as(Type::Bool, name, other); }
    Term pick(Term ifTrue, auto ifFalse) const {
        return {program, program->select(node, ifTrue.node, ifTrue.of(ifFalse).node)};
    }

    Term operator+(auto other) const { return (*this)("add", other); }
    Term operator-(auto other) const { return (*this)("sub", other); }
    Term operator*(auto other) const { return (*this)("mul", other); }
    Term operator/(auto other) const { return (*this)("div", other); }
    Term operator&(auto other) const { return (*this)("bitAnd", other); }
    Term operator|(auto other) const { return (*this)("bitOr", other); }
    Term operator<<(auto other) const { return (*this)("shiftLeft", other); }
    Term operator>>(auto other) const { return (*this)("shiftRightUnsigned", other); }
    Term operator<(auto other) const { return test("less", other); }
    Term operator-() const { return *this * -1; }
    Term operator!() const { return (*this)("negation"); }
};

using Terms = std::vector<Term>;

constexpr double log2e = std::numbers::log2e;

Term exponential(Term x) { return (x * log2e)("exp2"); }
Term logarithm(Term x) { return x("log2") * (1 / log2e); }
Term otherLeg(Term x) { return (x.of(1) - x * x)("sqrt"); }
Term highestBit(Term x) { return x.of(31) - x("leadingZeros"); }

Term reverseBits(Term x) {
    for (const auto& [shift, mask] : {std::pair{1, 0x55555555}, {2, 0x33333333}, {4, 0x0f0f0f0f}, {8, 0x00ff00ff}}) {
        x = ((x >> shift) & mask) | ((x & mask) << shift);
    }
    return (x >> 16) | (x << 16);
}

Term smoothStep(Term from, Term to, Term x) {
    const Term t = ((x - from) / (to - from))("max", 0)("min", 1);
    return t * t * (t.of(3) - t * 2);
}

Term hyperbolicTangent(Term x) { return x.of(1) - x.of(2) / (exponential(x * 2) + 1); }

// clang-format off
/// One component of an instruction that works on each alone; a null term if `op` is not such a one.
Term core(spv::Op op, Term a, Term b, Term c) {
    using namespace spv;
    switch (op) {
    case OpFAdd: case OpIAdd: return a + b;
    case OpFSub: case OpISub: return a - b;
    case OpFMul: case OpIMul: case OpVectorTimesScalar: case OpMatrixTimesScalar: return a * b;
    case OpFNegate: case OpSNegate: return -a;
    case OpFDiv: return a / b;
    case OpSDiv: return a("divSigned", b);
    case OpUDiv: return a("divUnsigned", b);
    case OpFRem: return a - (a / b)("trunc") * b;
    case OpUMod: return a - a("divUnsigned", b) * b;
    case OpBitwiseAnd: return a & b;
    case OpBitwiseOr: return a | b;
    case OpBitwiseXor: return a("bitXor", b);
    case OpNot: return a("bitXor", -1);
    case OpShiftLeftLogical: return a << b;
    case OpShiftRightLogical: return a >> b;
    case OpShiftRightArithmetic: return a("shiftRightSigned", b);
    case OpBitCount: return a("countBits");
    case OpBitReverse: return reverseBits(a);
    case OpConvertFToS: return a.as(Type::Int, "toSigned");
    case OpConvertFToU: return a.as(Type::Int, "toUnsigned");
    case OpConvertSToF: return a.as(Type::Float, "fromSigned");
    case OpConvertUToF: return a.as(Type::Float, "fromUnsigned");
    case OpLogicalAnd: return a("both", b);
    case OpLogicalOr: return a("either", b);
    case OpLogicalNot: return !a;
    case OpLogicalEqual: return a.pick(b, !b);
    case OpLogicalNotEqual: return a.pick(!b, b);
    case OpSelect: return a.pick(b, c);
    case OpIEqual: case OpFOrdEqual: return a.test("equal", b);
    case OpINotEqual: case OpFUnordNotEqual: return !a.test("equal", b);
    case OpFOrdNotEqual: return (a < b)("either", b < a);
    case OpFOrdLessThan: case OpULessThan: return a < b;
    case OpFOrdGreaterThan: case OpUGreaterThan: return b < a;
    case OpFOrdLessThanEqual: case OpULessThanEqual: return a.test("atMost", b);
    case OpFOrdGreaterThanEqual: case OpUGreaterThanEqual: return b.test("atMost", a);
    case OpSLessThan: return a.test("lessSigned", b);
    case OpSGreaterThan: return b.test("lessSigned", a);
    case OpSLessThanEqual: return !b.test("lessSigned", a);
    case OpSGreaterThanEqual: return !a.test("lessSigned", b);
    case OpIsNan: return !a.test("equal", a);
    case OpIsInf: return a("abs").test("equal", std::numeric_limits<double>::infinity());
    default: return {};
    }
}

Term extended(std::uint32_t op, Term a, Term b, Term c) {
    switch (op) {
    case GLSLstd450Round: case GLSLstd450RoundEven: return a("round");
    case GLSLstd450Trunc: return a("trunc");
    case GLSLstd450Floor: return a("floor");
    case GLSLstd450Ceil: return a("ceil");
    case GLSLstd450Fract: return a - a("floor");
    case GLSLstd450FAbs: return a("abs");
    case GLSLstd450SAbs: return a("maxSigned", -a);
    case GLSLstd450FSign: return (a < 0).pick(a.of(-1), (a.of(0) < a).pick(a.of(1), 0));
    case GLSLstd450SSign: return a("maxSigned", -1)("minSigned", 1);
    case GLSLstd450FMin: case GLSLstd450NMin: case GLSLstd450UMin: return a("min", b);
    case GLSLstd450FMax: case GLSLstd450NMax: case GLSLstd450UMax: return a("max", b);
    case GLSLstd450FClamp: case GLSLstd450NClamp: case GLSLstd450UClamp: return a("max", b)("min", c);
    case GLSLstd450SMin: return a("minSigned", b);
    case GLSLstd450SMax: return a("maxSigned", b);
    case GLSLstd450SClamp: return a("maxSigned", b)("minSigned", c);
    case GLSLstd450FMix: return a * (c.of(1) - c) + b * c;
    case GLSLstd450Fma: return a * b + c;
    case GLSLstd450Step: return (b < a).pick(a.of(0), 1);
    case GLSLstd450SmoothStep: return smoothStep(a, b, c);
    case GLSLstd450Radians: return a * (std::numbers::pi / 180);
    case GLSLstd450Degrees: return a * (180 / std::numbers::pi);
    case GLSLstd450Sin: return a("sin");
    case GLSLstd450Cos: return a("cos");
    case GLSLstd450Tan: return a("sin") / a("cos");
    case GLSLstd450Asin: return a("atan2", otherLeg(a));
    case GLSLstd450Acos: return otherLeg(a)("atan2", a);
    case GLSLstd450Atan: return a("atan2", 1);
    case GLSLstd450Atan2: return a("atan2", b);
    case GLSLstd450Sinh: return (exponential(a) - exponential(-a)) * 0.5;
    case GLSLstd450Cosh: return (exponential(a) + exponential(-a)) * 0.5;
    case GLSLstd450Tanh: return hyperbolicTangent(a);
    case GLSLstd450Exp: return exponential(a);
    case GLSLstd450Exp2: return a("exp2");
    case GLSLstd450Log: return logarithm(a);
    case GLSLstd450Log2: return a("log2");
    case GLSLstd450Pow: return (a("abs")("log2") * b)("exp2");
    case GLSLstd450Sqrt: return a("sqrt");
    case GLSLstd450InverseSqrt: return a.of(1) / a("sqrt");
    case GLSLstd450FindUMsb: return highestBit(a);
    case GLSLstd450FindSMsb: return highestBit(a("bitXor", a("shiftRightSigned", 31)));
    case GLSLstd450FindILsb: return highestBit(a & -a);
    default: return {};
    }
}
// clang-format on

Terms build(std::size_t size, auto component) {
    Terms terms;
    for (std::size_t i = 0; i < size; ++i) terms.push_back(component(i));
    return terms;
}

Term sum(std::size_t size, auto term, const char* join = "add") {
    Term total = term(0);
    for (std::size_t i = 1; i < size; ++i) total = total(join, term(i));
    return total;
}

Term dot(const Terms& a, const Terms& b) {
    return sum(a.size(), [&](std::size_t i) { return a[i] * b[i]; });
}

Term length(const Terms& a) { return a.size() == 1 ? a[0]("abs") : dot(a, a)("sqrt"); }

Terms scaled(const Terms& a, Term factor) {
    return build(a.size(), [&](std::size_t i) { return a[i] * factor; });
}

Terms difference(const Terms& a, const Terms& b) {
    return build(a.size(), [&](std::size_t i) { return a[i] - b[i]; });
}

/// `a` has `rows` rows. A vector is a matrix of one row or one column.
Terms product(const Terms& a, const Terms& b, std::size_t rows) {
    const std::size_t inner = a.size() / rows;
    return build(b.size() / inner * rows, [&](std::size_t i) {
        return sum(inner, [&](std::size_t k) { return a[k * rows + i % rows] * b[i / rows * inner + k]; });
    });
}

Term determinant(const Terms& matrix, std::size_t size) {
    if (size == 1) return matrix[0];
    return sum(size, [&](std::size_t row) {
        Terms rest;
        for (std::size_t i = size; i < matrix.size(); ++i) {
            if (i % size != row) rest.push_back(matrix[i]);
        }
        return (row % 2 == 0 ? matrix[row] : -matrix[row]) * determinant(rest, size - 1);
    });
}

Terms refract(const Terms& ray, const Terms& normal, Term ratio) {
    const Term cosine = dot(normal, ray);
    const Term k = ratio.of(1) - ratio * ratio * (ratio.of(1) - cosine * cosine);
    const Terms bent = difference(scaled(ray, ratio), scaled(normal, ratio * cosine + k("sqrt")));
    return build(ray.size(), [&](std::size_t i) { return (k < 0).pick(k.of(0), bent[i]); });
}

/// The first three operands. Those that an instruction lacks repeat its last.
struct Operands {
    Terms a, b, c;

    Operands(Program& program, const Operation& operation) {
        for (std::size_t place = 0; Terms* terms : {&a, &b, &c}) {
            const Value& value = operation.operands[std::min(place++, operation.operands.size() - 1)];
            for (Node* node : value) terms->push_back({&program, node});
        }
    }

    /// A scalar operand serves every component.
    Terms each(std::size_t size, auto op, auto component) const {
        return build(size,
                     [&](std::size_t i) { return component(op, a[i % a.size()], b[i % b.size()], c[i % c.size()]); });
    }
};

Terms coreTerms(spv::Op op, const Operands& operands, std::size_t size, std::size_t rows) {
    const auto& [a, b, c] = operands;
    switch (op) {
    case spv::OpDot: return {dot(a, b)};
    case spv::OpAny: return {sum(a.size(), [&](std::size_t i) { return a[i]; }, "either")};
    case spv::OpAll: return {sum(a.size(), [&](std::size_t i) { return a[i]; }, "both")};
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: return product(a, b, rows);
    case spv::OpVectorTimesMatrix: return product(a, b, 1);
    case spv::OpOuterProduct: return product(a, b, a.size());
    case spv::OpTranspose:
        return build(size, [&, columns = size / rows](std::size_t i) { return a[i % columns * rows + i / columns]; });
    case spv::OpVectorExtractDynamic: {
        Term found = a[0];
        for (int i = 1; i < std::ssize(a); ++i) found = b[0].test("equal", i).pick(a[i], found);
        return {found};
    }
    case spv::OpVectorInsertDynamic:
        return build(size, [&](std::size_t i) { return c[0].test("equal", static_cast<int>(i)).pick(b[0], a[i]); });
    default: return operands.each(size, op, core);
    }
}

Terms extendedTerms(std::uint32_t op, const Operands& operands, std::size_t size, std::size_t rows) {
    const auto& [a, b, c] = operands;
    switch (op) {
    case GLSLstd450Length: return {length(a)};
    case GLSLstd450Distance: return {length(difference(a, b))};
    case GLSLstd450Normalize: return scaled(a, a[0].of(1) / length(a));
    case GLSLstd450Cross:
        return build(3,
                     [&](std::size_t i) { return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]; });
    case GLSLstd450Reflect: return difference(a, scaled(b, dot(a, b) * 2));
    case GLSLstd450Refract: return refract(a, b, c[0]);
    case GLSLstd450FaceForward: return scaled(a, (dot(b, c) < 0).pick(a[0].of(1), -1));
    case GLSLstd450Determinant: return {determinant(a, rows)};
    case GLSLstd450ModfStruct:
        return build(size,
                     [&](std::size_t i) { return i < a.size() ? a[i] - a[i]("trunc") : a[i - a.size()]("trunc"); });
    default: return operands.each(size, op, extended);
    }
}

std::optional<Value> valueOf(const Terms& terms) {
    if (terms[0].node == nullptr) return std::nullopt;
    Value value;
    for (const Term& term : terms) value.push_back(term.node);
    return value;
}

}  // namespace

std::optional<Value> computeCore(Program& program, spv::Op op, const Operation& operation) {
    return valueOf(coreTerms(op, {program, operation}, operation.size, operation.rows));
}

std::optional<Value> computeExtended(Program& program, std::uint32_t op, const Operation& operation) {
    return valueOf(extendedTerms(op, {program, operation}, operation.size, operation.rows));
}

}  // namespace weft::shaderc
