#include "run/lower/lowering.h"

#include "grammar/opcodes.h"
#include "semantics/type_name.h"

namespace spirv::run {
namespace {

constexpr std::uint64_t largest_size = 1 << 23;
constexpr std::uint32_t most_regions = 1 << 20;

}  // namespace

Lowering::Lowering(const Facts& facts, const Constants& constants, const Shapes& shapes, const Request& request)
    : facts(facts),
      module(facts.module()),
      annotations(facts.annotations()),
      types(facts.types()),
      constants(constants),
      shapes(shapes),
      request(request),
      callees(module.functions().size()),
      lowered_(module.size()) {}

ScalarFormat Lowering::format_of(Type type) {
  return scalar_format(type).value_or(type.is_pointer() ? long_format : word_format);
}

Packing Lowering::packing_of(StorageClass storage) const {
  if (program.model == ExecutionModel::Kernel) return Packing::Natural;
  const bool is_decorated = storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer ||
                            storage == StorageClass::PushConstant || storage == StorageClass::PhysicalStorageBuffer ||
                            (storage == StorageClass::Workgroup && has_workgroup_blocks);
  return is_decorated ? Packing::Decorated : Packing::Slots;
}

void Lowering::refuse(std::string_view reason, std::initializer_list<Part> parts) {
  if (reason_.empty()) reason_ = sentence(reason, parts);
}

void Lowering::begin(Instruction next) {
  instruction = next;
  first_step_ = program.steps.size();
}

void Lowering::end() {
  if (reason_.empty()) return;
  program.reasons.push_back(std::exchange(reason_, {}));
  end_run(Code::Unsupported, 0, 0, program.reasons.size() - 1);
  program.steps[first_step_] = program.steps.back();
}

std::uint32_t Lowering::slots_of(Type type) {
  const std::uint32_t slots = shapes.slots(type);
  if (slots == none) {
    refuse("Values of type {} are not supported.", {type_name(types, type)});
  } else if (size_ += slots; size_ > largest_size || program.slot_count + slots > most_slots) {
    refuse("The entry point is too large to run: its values pass the limit of {} words an invocation.", {most_slots});
  } else {
    return slots;
  }
  return 0;
}

void Lowering::add_constant(const Constant& constant, Type type, Slot& undefined_slot, InstructionIndex origin,
                            Value& value) {
  if (shapes.slots(type) == 0) return;
  if (type.is_composite()) {
    for (std::uint32_t index = 0, end = shapes.count(type); index < end; ++index)
      add_constant(constant.part(index), type.part(index), undefined_slot, origin, value);
    return;
  }
  if (!constant && !type.is_scalar() && module.opcode(origin) != Op::Undef)
    refuse("The constant {} is not supported.", {Ref{module[origin].result()}});
  if (!constant && undefined_slot == none) undefined_slot = undefined(origin);
  for (std::uint32_t half = 0; half < shapes.slots(type); ++half)
    value.push_back(constant ? this->constant(static_cast<Word>(constant.bits() >> 32 * half)) : undefined_slot);
}

Value Lowering::value(Id id) {
  const Instruction definition = module.definition(id);
  const Type type = types[definition.type()];
  if (slots_of(type) == 0) return {};
  if (!has_value(id) && definition.opcode() == Op::Variable && !module.block_of(definition.index())) {
    declare_global(*this, definition);
  } else if (!has_value(id) && (is_constant(definition.opcode()) || definition.opcode() == Op::Undef)) {
    Value parts;
    Slot undefined_slot = none;
    if (definition.opcode() > Op::SpecConstantOp && !constants.value(id))
      refuse("{} is not supported.", {definition.opcode()});
    add_constant(constants.value(id), type, undefined_slot, definition.index(), parts);
    define(definition, std::move(parts));
  }
  if (!has_value(id)) refuse("{} is not supported.", {definition.opcode()});
  return has_value(id) ? lowered_[definition.index()].value : Value();
}

void Lowering::add_numbers(const Value& value, Type type, std::size_t& next, Numbers& numbers) const {
  const std::uint32_t slots = shapes.slots(type);
  if (slots == 0 || slots > value.size() - next) return;
  if (type.is_composite()) {
    for (std::uint32_t index = 0, end = shapes.count(type); index < end; ++index)
      add_numbers(value, type.part(index), next, numbers);
    return;
  }
  numbers.push_back({value[next], slots == 2 ? value[next + 1] : zero_slot,
                     slots == 2 && !type.is_scalar() ? long_format : format_of(type)});
  next += slots;
}

Numbers Lowering::numbers(const Value& value, Type type) const {
  Numbers found;
  std::size_t next = 0;
  add_numbers(value, type, next, found);
  return found;
}

Value Lowering::value_of(const Numbers& numbers) {
  Value value;
  for (const Number& number : numbers) {
    value.push_back(number.low);
    if (number.format.width == 64) value.push_back(number.high);
  }
  return value;
}

Pointer Lowering::pointer(Id id) {
  const Value slots = value(id);
  const Type type = types.of_value(id);
  if (!type.pointee()) refuse("Untyped pointers are not supported.");
  if (!type.pointee() || slots.size() != 2) return {};
  const Lowered& known = lowered_[module.index_of(id)];
  return {slots[0], slots[1], {type.pointee(), packing_of(type.storage_class()), known.matrix}, known.root};
}

void Lowering::define(Instruction definition, Value value) {
  if (value.size() != slots_of(types[definition.type()]))
    refuse("The operands of {} do not fit its result.", {definition.opcode()});
  if (!is_refused()) lowered_[definition.index()] = {.value = std::move(value), .is_defined = true};
}

void Lowering::define(Instruction definition, const Pointer& pointer) {
  define(definition, Value{pointer.offset, pointer.region});
  lowered_[definition.index()].matrix = pointer.target.matrix;
  lowered_[definition.index()].root = pointer.root;
}

RegionIndex Lowering::add_regions(const Region& region, std::uint32_t count) {
  if (count > most_regions - program.regions.size()) {
    refuse("The entry point has more than {} variables and descriptors.", {most_regions});
    return 0;
  }
  program.regions.insert(program.regions.end(), count, region);
  return program.regions.size() - count;
}

Pointer Lowering::add_port(Port port) {
  const bool is_local = port.kind == Port::Kind::ArgumentLocal;
  port.first_region = add_regions({.kind = is_local ? Region::Kind::Workgroup : Region::Kind::Host,
                                   .variable = port.variable,
                                   .may_race = is_local,
                                   .is_output = port.kind == Port::Kind::Output,
                                   .type = port.type,
                                   .packing = port.packing},
                                  port.count);
  if (port.first_region != 0) program.ports.push_back(port);
  return {zero_slot, constant(port.first_region), {port.type, port.packing}, port.first_region};
}

Pointer Lowering::add_private(Id variable, const Placed& placed) {
  const std::uint32_t slots = slots_of(placed.type) == 0 ? 0 : (shapes.size(placed) + 3) / 4;
  if (slots > most_slots) refuse("{} is too large.", {Ref{variable}});
  if (is_refused()) return {};
  const RegionIndex region = add_regions({.kind = Region::Kind::Private,
                                          .variable = variable,
                                          .size = slots * 4,
                                          .first_slot = fresh(slots),
                                          .type = placed.type,
                                          .packing = placed.packing});
  return {zero_slot, constant(region), placed, region};
}

}  // namespace spirv::run
