// Lowers variables in functions, loads, stores and the arithmetic of pointers.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

std::vector<Piece> pieces_of(Lowering& lowering, const Placed& placed) {
  std::vector<Piece> pieces;
  if (lowering.slots_of(placed.type) != 0) lowering.shapes.add_pieces(placed, 0, pieces);
  lowering.charge(pieces.size() / 8);
  return pieces;
}

/// The slots that the pieces are, if the pointer is a constant one to whole words of the invocation's own memory.
std::optional<Value> own_slots(const Lowering& lowering, const Pointer& pointer, std::span<const Piece> pieces) {
  const std::optional<Word> offset = lowering.constant_in(pointer.offset);
  const std::optional<Word> index = lowering.constant_in(pointer.region);
  if (!offset || !index || *index >= lowering.program.regions.size()) return std::nullopt;
  const Region& region = lowering.program.regions[*index];
  if (region.kind != Region::Kind::Private) return std::nullopt;
  Value slots;
  for (const Piece piece : pieces) {
    const std::uint64_t place = std::uint64_t{*offset} + piece.offset;
    if (piece.bytes != 4 || place % 4 != 0 || place >= region.size) return std::nullopt;
    slots.push_back(region.first_slot + place / 4);
  }
  return slots;
}

/// Whether one step had better copy them all.
bool is_long_row(const Value& slots) {
  return slots.size() > 16 &&
         std::ranges::adjacent_find(slots, [](Slot a, Slot b) { return a + 1 != b; }) == slots.end();
}

Value load_pieces(Lowering& lowering, const Pointer& pointer, std::span<const Piece> pieces) {
  std::optional<Value> own = own_slots(lowering, pointer, pieces);
  if (own && !is_long_row(*own)) {
    for (Slot& slot : *own) slot = lowering.snapshot(slot);
    return *own;
  }
  Value result = lowering.fresh_value(pieces.size());
  if (own) {
    lowering.emit(Code::CopyMany, result[0], own->front(), own->size());
  } else if (!result.empty()) {
    const std::uint32_t words = lowering.add_words({static_cast<Word>(pieces.size())});
    for (const Piece piece : pieces) lowering.add_words({std::bit_cast<Word>(piece)});
    lowering.emit(Code::Load, result[0], lowering.use(pointer.offset), lowering.use(pointer.region), words);
  }
  return result;
}

void store_pieces(Lowering& lowering, const Pointer& pointer, std::span<const Piece> pieces, const Value& value) {
  if (pieces.size() != value.size()) return lowering.refuse("What is stored does not fit the pointer.");
  if (const std::optional<Value> own = own_slots(lowering, pointer, pieces)) {
    for (std::size_t index = 0; index < value.size(); ++index) lowering.copy((*own)[index], value[index]);
    return;
  }
  note_write(lowering, pointer);
  const std::uint32_t words = lowering.add_words({static_cast<Word>(pieces.size())});
  for (std::size_t index = 0; index < value.size(); ++index) {
    lowering.add_words({std::bit_cast<Word>(pieces[index]), lowering.use(value[index])});
    if (pieces[index].bytes < 4) lowering.program.has_narrow_accesses = true;
  }
  lowering.emit(Code::Store, 0, lowering.use(pointer.offset), lowering.use(pointer.region), words);
}

/// An index as 32 signed bits. One that does not fit becomes the lowest, which is out of every bound.
Slot narrowed(Lowering& lowering, const Number& index, bool is_signed) {
  const Number low = lowering.convert(is_signed ? Op::SConvert : Op::UConvert, index, word_format);
  if (index.format.width < 64) return low.low;
  const Number sign = lowering.apply(Op::ShiftRightArithmetic, low, lowering.integer(31));
  const Number fits = lowering.test(Op::IEqual, sign, {index.high});
  if (lowering.constant_in(fits.low) == 1U) return low.low;
  return lowering.select(fits, low, lowering.integer(1U << 31)).low;
}

Pointer moved(Lowering& lowering, Pointer pointer, std::uint64_t bytes) {
  if (bytes != 0) pointer.offset = lowering.apply(Op::IAdd, {pointer.offset}, lowering.integer(bytes)).low;
  return pointer;
}

/// `length` is 0 where only the size of the region limits the index.
Pointer indexed(Lowering& lowering, Pointer pointer, Slot index, std::uint64_t stride, std::uint32_t length,
                bool may_go_back) {
  stride = std::min<std::uint64_t>(stride, largest_region);
  const auto reach = static_cast<std::uint32_t>(largest_region / std::max<std::uint64_t>(stride, 1));
  const std::uint32_t bias = may_go_back ? reach : 0;
  const bool is_sized = length != 0 && length <= reach;
  const std::uint32_t count = bias + (is_sized ? length : reach);
  const std::optional<Word> known = lowering.constant_in(index);
  if (known && *known + bias < count) return moved(lowering, pointer, *known * stride);
  lowering.program.indexings.push_back({lowering.use(pointer.region), lowering.use(index), lowering.instruction.index(),
                                        static_cast<std::uint32_t>(stride), count, bias, is_sized});
  const Slot result = lowering.fresh(2);
  lowering.emit(Code::Index, result, lowering.use(pointer.offset), lowering.use(index),
                lowering.program.indexings.size() - 1);
  pointer.offset = result;
  pointer.region = result + 1;
  return pointer;
}

Pointer part_of(Lowering& lowering, Pointer pointer, Id index_id, StorageClass storage) {
  const Shapes& shapes = lowering.shapes;
  const Placed whole = pointer.target;
  if (!whole.type.is_composite() || whole.type.is(TypeKind::CooperativeMatrix)) lowering.refuse_opcode();
  if (whole.type.is_struct()) {
    const auto member = static_cast<std::uint32_t>(lowering.constants.integer(index_id).value_or(0));
    pointer.target = shapes.part(whole, member);
    return moved(lowering, pointer, std::min<std::uint64_t>(shapes.offset(whole, member), largest_region));
  }
  pointer.target = shapes.part(whole, 0);
  const bool is_physical = lowering.has_physical_addresses;
  const Slot index =
      narrowed(lowering, lowering.numbers(index_id)[0], is_physical || lowering.types.of_value(index_id).is_signed());
  const bool is_bound = storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer ||
                        storage == StorageClass::UniformConstant;
  if (const std::uint64_t descriptors = is_bound ? descriptors_in(lowering, whole.type) : 0) {
    const std::uint64_t each = std::max<std::uint64_t>(descriptors_in(lowering, pointer.target.type), 1);
    pointer.region =
        lowering.apply(Op::IAdd, {pointer.region}, lowering.apply(Op::IMul, {index}, lowering.integer(each))).low;
    return indexed(lowering, pointer, index, 0, descriptors / each, false);
  }
  // With physical addresses, an index may leave its array as long as the pointer stays in its allocation.
  return indexed(lowering, pointer, index, shapes.stride(whole), is_physical ? 0 : shapes.count(whole.type),
                 is_physical);
}

std::uint64_t pointer_stride(const Lowering& lowering, Id pointer, const Placed& target) {
  const std::optional<Word> stride = lowering.shapes.layouts().array_stride(lowering.types.of_value(pointer));
  return stride && target.packing == Packing::Decorated ? *stride : lowering.shapes.size(target);
}

void lower_access_chain(Lowering& lowering, bool has_element) {
  const Instruction chain = lowering.instruction;
  const Id base = chain.argument(0);
  Pointer pointer = lowering.pointer(base);
  if (has_element)
    pointer = advance(lowering, pointer, lowering.operand(1)[0], pointer_stride(lowering, base, pointer.target));
  for (std::size_t position = 1 + has_element; position < chain.arguments().size() && !lowering.is_refused();
       ++position)
    pointer = part_of(lowering, pointer, chain.argument(position), lowering.types.of_value(base).storage_class());
  lowering.define(chain, pointer);
}

void lower_array_length(Lowering& lowering) {
  const Pointer block = lowering.pointer(lowering.instruction.argument(0));
  const Word member = lowering.instruction.argument(1);
  const Number size{lowering.fresh()};
  lowering.emit(Code::RegionSize, size.low, lowering.use(block.region));
  const Number start =
      lowering.apply(Op::IAdd, {block.offset}, lowering.integer(lowering.shapes.offset(block.target, member)));
  const Number room = lowering.apply(Op::ISub, lowering.apply(GlslOp::UMax, size, start), start);
  const std::uint64_t stride = lowering.shapes.stride(lowering.shapes.part(block.target, member));
  const Number length = lowering.apply(Op::UDiv, room, lowering.integer(std::max<std::uint64_t>(stride, 1)));
  lowering.define(lowering.convert(Op::UConvert, length, lowering.result_format()));
}

void lower_sized_copy(Lowering& lowering) {
  const Instruction copy = lowering.instruction;
  const std::optional<std::uint64_t> size = lowering.constants.integer(copy.argument(2));
  if (!size || *size > 1 << 16 || lowering.program.slot_count > most_slots)
    return lowering.refuse("OpCopyMemorySized is supported only for a constant size up to 64 KiB.");
  const Pointer target = lowering.pointer(copy.argument(0));
  const Pointer source = lowering.pointer(copy.argument(1));
  if (source.target.packing == Packing::Slots || target.target.packing == Packing::Slots) lowering.refuse_opcode();
  std::vector<Piece> pieces;
  for (std::uint32_t offset = 0; offset < *size; offset += pieces.back().bytes)
    pieces.push_back({offset, *size - offset >= 4 ? 4U : 1U});
  lowering.charge(pieces.size() / 8);
  store_pieces(lowering, target, pieces, load_pieces(lowering, source, pieces));
}

/// An address of 32 bits has the region in its top byte.
constexpr std::uint32_t short_offset_bits = 24;

Number address_of(Lowering& lowering, const Number& pointer, ScalarFormat format) {
  if (format.width == 64) return pointer;
  const Number region = lowering.apply(Op::ShiftLeftLogical, {pointer.high}, lowering.integer(short_offset_bits));
  return lowering.convert(Op::UConvert, lowering.apply(Op::IAdd, region, {pointer.low}), format);
}

Number pointer_at(Lowering& lowering, const Number& address) {
  if (address.format.width == 64) return address;
  if (lowering.program.regions.size() > 255)
    lowering.refuse("Addresses of 32 bits are supported for 255 variables at most.");
  return {lowering.apply(Op::BitwiseAnd, {address.low}, lowering.integer((1 << short_offset_bits) - 1)).low,
          lowering.apply(Op::ShiftRightLogical, {address.low}, lowering.integer(short_offset_bits)).low, long_format};
}

void lower_store(Lowering& lowering, Id target, const Value& value) {
  const Pointer pointer = lowering.pointer(target);
  if (lowering.types.of_value(target).storage_class() == StorageClass::Output) {
    // Compilers write some components by storing the others back as they were, which does not count as writing those.
    const Value own = own_slots(lowering, pointer, pieces_of(lowering, pointer.target)).value_or(Value());
    for (std::size_t index = 0; index < value.size(); ++index) {
      if (index >= own.size() || lowering.original(value[index]) != own[index])
        lowering.emit(Code::NoteOutput, 0, lowering.use(value[index]));
    }
  }
  store(lowering, pointer, value);
}

}  // namespace

void note_write(Lowering& lowering, const Pointer& pointer) {
  if (pointer.root != none) lowering.program.regions[pointer.root].is_written = true;
  if (pointer.root == none && pointer.target.packing != Packing::Slots) lowering.writes_unknown_memory = true;
}

Pointer advance(Lowering& lowering, Pointer pointer, const Number& count, std::uint64_t stride) {
  return indexed(lowering, pointer, narrowed(lowering, count, true), stride, 0, true);
}

Value load(Lowering& lowering, const Pointer& pointer) {
  return load_pieces(lowering, pointer, pieces_of(lowering, pointer.target));
}

void store(Lowering& lowering, const Pointer& pointer, const Value& value) {
  store_pieces(lowering, pointer, pieces_of(lowering, pointer.target), value);
}

void initialize(Lowering& lowering, Instruction variable, const Pointer& pointer) {
  if (pointer.root == none) return;
  const Region region = lowering.program.regions[pointer.root];
  if (variable.argument(1) == 0 || pointer.target.packing == Packing::Natural)
    lowering.emit(Code::Forget, region.first_slot, variable.index(), region.size / 4);
  if (variable.argument(1) != 0) store(lowering, pointer, lowering.value(variable.argument(1)));
  lowering.charge(region.size / 32);
}

bool lower_memory(Lowering& lowering) {
  const Instruction instruction = lowering.instruction;
  const Id first = instruction.argument(0);
  switch (instruction.opcode()) {
    case Op::Variable: {
      const Type type = lowering.result_type().pointee();
      // One that cannot be held, such as a ray query, is refused where it is used.
      if (lowering.shapes.slots(type) == none && type.contains(Trait::Opaque)) break;
      const Pointer pointer =
          lowering.add_private(instruction.result(), {type, lowering.packing_of(StorageClass::Function)});
      lowering.define(instruction, pointer);
      initialize(lowering, instruction, pointer);
      break;
    }
    case Op::Load: {
      const Pointer pointer = lowering.pointer(first);
      const Type type = pointer.target.type;
      if (lowering.types.of_value(first).storage_class() != StorageClass::UniformConstant ||
          !type.without_arrays().is_image_or_sampler()) {
        lowering.define(load(lowering, pointer));
        break;
      }
      // A handle is the region itself.
      Value handles;
      for (std::uint32_t slot = 0, end = lowering.slots_of(type); slot < end; ++slot) {
        const std::uint32_t element = slot / lowering.shapes.slots(type.without_arrays());
        handles.push_back(element == 0 ? pointer.region
                                       : lowering.apply(Op::IAdd, {pointer.region}, lowering.integer(element)).low);
      }
      lowering.define(handles);
      break;
    }
    case Op::Store: lower_store(lowering, first, lowering.value(instruction.argument(1))); break;
    case Op::CopyMemory: lower_store(lowering, first, load(lowering, lowering.pointer(instruction.argument(1)))); break;
    case Op::CopyMemorySized: lower_sized_copy(lowering); break;
    case Op::AccessChain:
    case Op::InBoundsAccessChain: lower_access_chain(lowering, false); break;
    case Op::PtrAccessChain:
    case Op::InBoundsPtrAccessChain: lower_access_chain(lowering, true); break;
    case Op::ArrayLength: lower_array_length(lowering); break;
    case Op::PtrCastToGeneric:
    case Op::GenericCastToPtr: lowering.define(lowering.value(first)); break;
    case Op::ConvertPtrToU:
      lowering.define(address_of(lowering, lowering.operand(0)[0], lowering.result_format()));
      break;
    case Op::ConvertUToPtr: lowering.define(pointer_at(lowering, lowering.operand(0)[0])); break;
    case Op::PtrEqual: lower_by_component(lowering, Op::IEqual, instruction.arguments()); break;
    case Op::PtrNotEqual: lower_by_component(lowering, Op::INotEqual, instruction.arguments()); break;
    case Op::PtrDiff: {
      const Pointer left = lowering.pointer(first);
      const Number bytes = lowering.apply(Op::ISub, {left.offset}, {lowering.pointer(instruction.argument(1)).offset});
      const Number count =
          lowering.apply(Op::SDiv, bytes, lowering.integer(pointer_stride(lowering, first, left.target)));
      lowering.define(lowering.convert(Op::SConvert, count, lowering.result_format()));
      break;
    }
    case Op::LifetimeStart:
    case Op::LifetimeStop: break;
    default: return false;
  }
  return true;
}

}  // namespace spirv::run
