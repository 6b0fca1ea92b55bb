// Lowers the instructions that only rearrange values. Most need no step: the result names slots that already exist.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

/// The slots of the part that literal indexes lead to. Empty if they lead outside.
std::span<Slot> part_at(const Lowering& lowering, Value& whole, Type type, std::span<const Word> indexes) {
  std::span<Slot> part = whole;
  for (const Word index : indexes) {
    if (part.empty() || !type.is_composite() || index >= lowering.shapes.count(type)) return {};
    part = part.subspan(lowering.shapes.slot_of(type, index), lowering.shapes.slots(type.part(index)));
    type = type.part(index);
  }
  return part;
}

std::span<const Word> arguments_from(Instruction instruction, std::size_t position) {
  return instruction.arguments().subspan(std::min(position, instruction.arguments().size()));
}

Number undefined_number(Lowering& lowering, ScalarFormat format) {
  const Slot slot = lowering.undefined(lowering.instruction.index());
  return {slot, format.width == 64 ? slot : zero_slot, format};
}

Numbers shuffle(Lowering& lowering) {
  Numbers both = lowering.operand(0);
  const Numbers second = lowering.operand(1);
  both.insert(both.end(), second.begin(), second.end());
  Numbers result;
  for (const Word pick : arguments_from(lowering.instruction, 2))
    result.push_back(pick < both.size() ? both[pick] : undefined_number(lowering, lowering.result_format()));
  return result;
}

/// An index that is out of bounds gives an undefined value.
Numbers pick_dynamically(Lowering& lowering, bool inserts) {
  const Numbers vector = lowering.operand(0);
  const Number index = lowering.operand(1 + inserts)[0];
  const Number outside = undefined_number(lowering, lowering.result_format());
  const Number is_inside = lowering.test(Op::ULessThan, index, lowering.integer(vector.size(), index.format));
  const Number inserted = inserts ? lowering.operand(1)[0] : outside;
  Numbers result;
  Number picked = outside;
  for (std::size_t component = 0; component < vector.size(); ++component) {
    const Number is_here = lowering.test(Op::IEqual, index, lowering.integer(component, index.format));
    if (inserts)
      result.push_back(lowering.select(is_inside, lowering.select(is_here, inserted, vector[component]), outside));
    if (!inserts) picked = lowering.select(is_here, vector[component], picked);
  }
  return inserts ? result : Numbers{picked};
}

Numbers select_parts(Lowering& lowering) {
  const Numbers condition = lowering.operand(0);
  const Numbers if_true = lowering.operand(1);
  const Numbers if_false = lowering.operand(2);
  Numbers result;
  for (std::size_t index = 0; index < if_true.size(); ++index)
    result.push_back(lowering.select(condition[index], if_true[index], if_false[index]));
  return result;
}

Value construct(Lowering& lowering, bool replicates) {
  Value result;
  for (const Id part : lowering.instruction.arguments()) {
    const Value slots = lowering.value(part);
    const std::size_t wanted = replicates ? lowering.slots_of(lowering.result_type()) : 0;
    do {
      result.insert(result.end(), slots.begin(), slots.end());
    } while (!slots.empty() && result.size() < wanted);
  }
  return result;
}

}  // namespace

Numbers recut(Lowering& lowering, const Numbers& numbers, ScalarFormat format) {
  const std::uint32_t from = numbers[0].format.width;
  Numbers result;
  if (from < 8 || format.width < 8) return result;
  Value words = Lowering::value_of(numbers);
  if (from < 32 && from != format.width) {
    words.clear();
    for (std::uint32_t index = 0; index < numbers.size(); ++index) {
      const std::uint32_t shift = index * from % 32;
      const Slot part = numbers[index].low;
      if (shift == 0) words.push_back(part);
      if (shift != 0)
        words.back() =
            lowering.step(Code::Join, words.back(), lowering.step(Code::ShiftLeft, part, lowering.constant(shift)));
    }
  }
  for (std::uint32_t bit = 0; bit + format.width <= from * numbers.size(); bit += format.width) {
    Slot low = words[from < 32 && from == format.width ? bit / from : bit / 32];
    if (format.width < 32 && from != format.width) {
      low = lowering.step(Code::ShiftRight, low, lowering.constant(bit % 32));
      low = lowering.step(Code::And, low, lowering.constant(format.all_bits()));
    }
    result.push_back({low, format.width == 64 ? words[bit / 32 + 1] : zero_slot, format});
  }
  return result;
}

bool lower_composite(Lowering& lowering) {
  const Instruction instruction = lowering.instruction;
  const Id first = instruction.argument(0);
  switch (instruction.opcode()) {
    case Op::Undef: break;
    case Op::CopyObject:
    case Op::CopyLogical:
    case Op::ExpectKHR:
      if (lowering.result_type().is_pointer()) {
        lowering.define(instruction, lowering.pointer(first));
      } else {
        lowering.define(lowering.value(first));
      }
      break;
    case Op::CompositeConstruct:
    case Op::SampledImage: lowering.define(construct(lowering, false)); break;
    case Op::CompositeConstructReplicateEXT: lowering.define(construct(lowering, true)); break;
    case Op::Image: lowering.define(Value{lowering.operand(0)[0].low}); break;
    case Op::CompositeExtract: {
      Value whole = lowering.value(first);
      const std::span<Slot> part =
          part_at(lowering, whole, lowering.types.of_value(first), arguments_from(instruction, 1));
      lowering.define(Value(part.begin(), part.end()));
      break;
    }
    case Op::CompositeInsert: {
      const Value object = lowering.value(first);
      const Id composite = instruction.argument(1);
      Value whole = lowering.value(composite);
      const std::span<Slot> part =
          part_at(lowering, whole, lowering.types.of_value(composite), arguments_from(instruction, 2));
      if (part.size() == object.size()) std::ranges::copy(object, part.begin());
      lowering.define(part.size() == object.size() ? std::move(whole) : Value());
      break;
    }
    case Op::VectorShuffle: lowering.define(shuffle(lowering)); break;
    case Op::VectorExtractDynamic: lowering.define(pick_dynamically(lowering, false)); break;
    case Op::VectorInsertDynamic: lowering.define(pick_dynamically(lowering, true)); break;
    case Op::Select: lowering.define(select_parts(lowering)); break;
    case Op::Bitcast: lowering.define(recut(lowering, lowering.operand(0), lowering.result_format())); break;
    case Op::Transpose: {
      const Numbers matrix = lowering.operand(0);
      const std::size_t rows = std::max(lowering.result_type().rows(), 1U);
      Numbers result;
      for (std::size_t index = 0; index < matrix.size(); ++index)
        result.push_back(matrix[index % rows * (matrix.size() / rows) + index / rows]);
      lowering.define(result);
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace spirv::run
