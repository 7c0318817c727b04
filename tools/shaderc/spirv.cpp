#include "spirv.h"

namespace weft::shaderc {

Module::Module(const Words& words) {
    constexpr std::size_t headerWords = 5;
    Instruction place;
    for (std::size_t at = headerWords; at < words.size(); at += words[at] >> spv::WordCountShift) {
        Instruction instruction = place;
        instruction.op = static_cast<spv::Op>(words[at] & spv::OpCodeMask);
        instruction.position = at;
        bool hasResult = false;
        bool hasType = false;
        spv::HasResultAndType(instruction.op, &hasResult, &hasType);
        std::size_t next = at + 1;
        if (hasType) instruction.type = words[next++];
        if (hasResult) instruction.result = words[next++];
        instruction.operands = {words.data() + next, words.data() + at + (words[at] >> spv::WordCountShift)};

        if (instruction.op == spv::OpLine) {
            place = {.file = instruction.operands[0], .line = static_cast<int>(instruction.operands[1])};
        } else if (instruction.op != spv::OpNoLine) {
            if (hasResult) definitions_[instruction.result] = instructions_.size();
            instructions_.push_back(instruction);
        }
    }
}

std::optional<std::uint32_t> Module::decoration(Id id, spv::Decoration kind) const {
    for (const Instruction& instruction : instructions_) {
        const auto operands = instruction.operands;
        if (instruction.op == spv::OpDecorate && operands[0] == id && operands[1] == kind) return operands.back();
    }
    return std::nullopt;
}

}  // namespace weft::shaderc
