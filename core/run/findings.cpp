#include "run/findings.h"

namespace spirv::run {

std::string_view fault_code(Fault fault) {
  constexpr const char* codes[] = {"out-of-bounds",   "undefined-value", "division-by-zero",  "division-overflow",
                                   "over-wide-shift", "data-race",       "divergent-barrier", "unreachable",
                                   "non-finite",      "step-limit",      "memory-limit",      "unsupported"};
  return codes[std::to_underlying(fault)];
}

void Findings::add(Fault fault, Occasion at, std::string_view pattern, std::initializer_list<Part> parts,
                   Occasion related) {
  if (has(fault, at.instruction)) return;
  seen_[at.instruction] |= 1 << std::to_underlying(fault);
  all_.push_back({fault, sentence(pattern, parts), at, related, recorded});
}

// Some instructions give an undefined value for bad operands, which does no harm until it is used. Then the fault is
// theirs.
void Findings::add_undefined(Occasion at, InstructionIndex origin, std::string_view use) {
  const Instruction source = module_[origin];
  const Ref result{source.result()};
  const auto blame_source = [&](Fault fault, std::string_view cause) {
    add(fault, {origin, at.invocation}, "{}, so {} is undefined. It then {}.", {cause, result, use}, at);
  };
  const auto blame_use = [&](std::string_view cause) {
    add(Fault::UndefinedValue, at, "An undefined value {}. It comes from {}, {}.", {use, result, cause}, {origin});
  };
  switch (source.opcode()) {
    case Op::ShiftLeftLogical:
    case Op::ShiftRightLogical:
    case Op::ShiftRightArithmetic: return blame_source(Fault::OverWideShift, "The shift is by the whole width or more");
    case Op::BitFieldInsert:
    case Op::BitFieldSExtract:
    case Op::BitFieldUExtract: return blame_source(Fault::OverWideShift, "The bit field goes past the last bit");
    case Op::FMod:
    case Op::FRem: return blame_source(Fault::DivisionByZero, "The divisor is 0");
    case Op::VectorExtractDynamic:
    case Op::VectorInsertDynamic: return blame_source(Fault::OutOfBounds, "The index is outside the vector");
    case Op::ImageFetch:
    case Op::ImageRead:
    case Op::ImageSparseFetch:
    case Op::ImageSparseRead: return blame_source(Fault::OutOfBounds, "The texel is outside the image");
    case Op::Variable:
    case Op::FunctionParameter: return blame_use("which was read before it was written");
    case Op::Undef: return blame_use("which is an OpUndef");
    case Op::VectorShuffle: return blame_use("which leaves a component undefined");
    default:
      return blame_use(module_.block_of(origin) ? "which needs an invocation that is not running it"
                                                : "which has no defined value");
  }
}

}  // namespace spirv::run
