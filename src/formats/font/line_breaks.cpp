#include "formats/font/line_breaks.h"

#include <utility>

namespace weft::detail {
namespace {

template <LineBreakClass... Kinds>
constexpr bool among(LineBreakClass kind) {
    return ((... | (std::uint64_t{1} << static_cast<int>(Kinds))) >> static_cast<int>(kind) & 1) != 0;
}

}  // namespace

bool LineBreakFinder::mayBreakBeforeNext() {
    using enum LineBreakClass;
    LineBreakClass next = lineBreakClassOf(rest_.front());
    rest_.remove_prefix(1);
    const bool afterJoiner = std::exchange(afterJoiner_, next == ZWJ);
    if (among<CM, ZWJ>(next)) {
        if (!among<BK, CR, LF, SP, ZW>(last_)) return false;  // LB9
        next = AL;                                            // LB10
    }
    const bool allowed = std::exchange(started_, true) && mayBreakBefore(next, afterJoiner);

    if (next == NU) {
        number_ = Number::Inside;
    } else if (number_ != Number::Inside || !among<SY, IS>(next)) {
        number_ = number_ == Number::Inside && among<CL, CP>(next) ? Number::Closed : Number::Outside;
    }
    halfFlag_ = next == RI && !halfFlag_;
    secondLast_ = std::exchange(last_, next);
    if (next != SP) lastButSpaces_ = next;
    return allowed;
}

bool LineBreakFinder::mayBreakBefore(LineBreakClass next, bool afterJoiner) const {
    using enum LineBreakClass;
    if (among<BK, CR, LF>(last_)) return last_ != CR || next != LF;       // LB4, LB5
    if (among<BK, CR, LF, SP, ZW>(next)) return false;                    // LB6, LB7
    if (lastButSpaces_ == ZW) return true;                                // LB8
    if (afterJoiner || next == WJ || among<WJ, GL>(last_)) return false;  // LB8a, LB11, LB12
    if (next == GL && !among<SP, BA, HY>(last_)) return false;            // LB12a
    if (among<CL, CP, EX, IS, SY>(next)) return false;                    // LB13
    if (among<OP, WideOP>(lastButSpaces_)) return false;                  // LB14
    if (lastButSpaces_ == QU && among<OP, WideOP>(next)) return false;    // LB15
    if (among<CL, CP>(lastButSpaces_) && next == NS) return false;        // LB16
    if (lastButSpaces_ == B2 && next == B2) return false;                 // LB17
    return last_ == SP || !holdsTogether(next);                           // LB18, LB31
}

bool LineBreakFinder::holdsTogether(LineBreakClass next) const {
    using enum LineBreakClass;
    if (last_ == QU || next == QU) return true;                                  // LB19
    if (last_ == CB || next == CB) return false;                                 // LB20
    if (among<BA, HY, NS, In>(next) || last_ == BB) return true;                 // LB21, LB22
    if (secondLast_ == HL && among<HY, BA>(last_)) return true;                  // LB21a
    if (number_ == Number::Inside && next == NU) return true;                    // LB25
    if (number_ != Number::Outside && among<PO, PR>(next)) return true;          // LB25
    if (among<PO, PR>(last_) && among<OP, WideOP>(next)) return digitFollows();  // LB25

    // LB21b and LB23 to LB30b, by the class on the left.
    switch (last_) {
    case AL:
    case HL: return among<AL, HL, NU, PR, PO, OP>(next);
    case NU: return among<AL, HL, OP>(next);
    case PR: return among<AL, HL, NU, ID, EB, EM, JL, JV, JT, H2, H3>(next);
    case PO:
    case CP: return among<AL, HL, NU>(next);
    case IS: return among<AL, HL>(next);
    case SY: return next == HL;
    case HY: return next == NU;
    case ID:
    case EM: return next == PO;
    case EB: return among<PO, EM>(next);
    case JL: return among<PO, JL, JV, H2, H3>(next);
    case JV:
    case H2: return among<PO, JV, JT>(next);
    case JT:
    case H3: return among<PO, JT>(next);
    case RI: return next == RI && halfFlag_;
    default: return false;
    }
}

bool LineBreakFinder::digitFollows() const {
    using enum LineBreakClass;
    for (const char32_t character : rest_) {
        if (const LineBreakClass kind = lineBreakClassOf(character); !among<CM, ZWJ>(kind)) return kind == NU;
    }
    return false;
}

}  // namespace weft::detail
