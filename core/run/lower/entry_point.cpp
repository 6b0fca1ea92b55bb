// Lowers what surrounds an entry point's function: its modes, the inputs that it starts with and the outputs it leaves.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

constexpr std::uint64_t most_invocations_in_group = 1 << 16;

void read_mode(Lowering& lowering, Instruction mode) {
  const ExecutionMode kind{mode.argument(1)};
  if (kind == ExecutionMode::LocalSize || kind == ExecutionMode::LocalSizeId) {
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      const Word size = mode.argument(2 + axis);
      lowering.program.workgroup_size[axis] =
          kind == ExecutionMode::LocalSize ? size : lowering.constants.integer(size).value_or(0);
    }
  }
  if (kind == ExecutionMode::DerivativeGroupLinearKHR) lowering.has_derivatives = true;
  if (kind == ExecutionMode::DenormFlushToZero || kind == ExecutionMode::RoundingModeRTZ ||
      kind == ExecutionMode::PixelCenterInteger)
    lowering.refuse("The execution mode {} is not supported.",
                    {enumerant_name(OperandKind::ExecutionMode, mode.argument(1))});
}

void survey(Lowering& lowering, const EntryPoint& entry_point) {
  Program& program = lowering.program;
  const ExecutionModel model = program.model;
  const bool has_groups = model == ExecutionModel::GLCompute || model == ExecutionModel::Kernel;
  if (!has_groups && model != ExecutionModel::Vertex && model != ExecutionModel::Fragment)
    lowering.refuse("{} entry points are not supported.",
                    {enumerant_name(OperandKind::ExecutionModel, std::to_underlying(model))});
  if (model == ExecutionModel::Kernel) program.workgroup_size = lowering.request.workgroup_size;
  lowering.has_derivatives = model == ExecutionModel::Fragment;
  for (const Instruction instruction : lowering.module) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::ControlBarrier) lowering.has_barriers = true;
    if ((opcode == Op::ExecutionMode || opcode == Op::ExecutionModeId) &&
        instruction.argument(0) == entry_point.function)
      read_mode(lowering, instruction);
    if (opcode == Op::Variable && storage_class(instruction) == StorageClass::Workgroup &&
        std::ranges::contains(entry_point.required, instruction.result()))
      lowering.has_workgroup_blocks |=
          lowering.annotations.has(lowering.types[instruction.type()].pointee().id(), Decoration::Block);
    if (opcode == Op::MemoryModel) {
      const AddressingModel addressing{instruction.argument(0)};
      lowering.has_physical_addresses =
          addressing == AddressingModel::Physical32 || addressing == AddressingModel::Physical64;
      if (addressing == AddressingModel::PhysicalStorageBuffer64 && program.ports.empty())
        lowering.add_port(
            {Port::Kind::Addressed, 0, Type(), Packing::Decorated, 0, lowering.request.addressed_count, true});
    }
    const bool is_composite = opcode == Op::ConstantComposite || opcode == Op::SpecConstantComposite;
    if (is_composite && has_groups &&
        lowering.annotations.find(instruction.result(), Decoration::BuiltIn) ==
            std::to_underlying(BuiltIn::WorkgroupSize)) {
      for (std::uint32_t axis = 0; axis < 3; ++axis)
        program.workgroup_size[axis] = lowering.constants.value(instruction.result()).part(axis).bits();
    }
  }
  std::uint64_t invocations = 1;
  for (const std::uint32_t size : program.workgroup_size)
    invocations = std::min<std::uint64_t>(invocations * size, UINT32_MAX);
  if (invocations == 0 || invocations > most_invocations_in_group) {
    lowering.refuse("A workgroup must have from 1 to {} invocations.", {most_invocations_in_group});
    program.workgroup_size = {1, 1, 1};
  }
}

/// An input is one record for a whole dispatch, one for each vertex, or one for each corner of the picture.
Value read_input(Lowering& lowering, const Global& input) {
  const Id id = input.variable.result();
  const Type type = input.pointer.target.type;
  const std::optional<Word> which = lowering.annotations.find(id, Decoration::BuiltIn);
  if (const std::optional<Numbers> known =
          which ? built_in(lowering, BuiltIn{*which}, Lowering::format_of(type)) : std::nullopt) {
    Value value = Lowering::value_of(*known);
    value.resize(lowering.slots_of(type), zero_slot);
    return value;
  }
  const Pointer port = lowering.add_port({Port::Kind::Input, id, type, Packing::Slots});
  const auto record = [&](const Number& index) {
    return load(lowering, advance(lowering, port, index, lowering.shapes.size(port.target)));
  };
  if (lowering.program.model == ExecutionModel::Vertex) return record({place_slot});
  if (lowering.program.model != ExecutionModel::Fragment || lowering.annotations.has(id, Decoration::Flat))
    return record({});
  std::array<Numbers, 4> corners;
  for (std::uint32_t corner = 0; corner < 4; ++corner)
    corners[corner] = lowering.numbers(record(lowering.integer(corner)), type);
  const Numbers centre = *built_in(lowering, BuiltIn::FragCoord, single_format);
  Numbers shares;
  for (std::uint32_t axis = 0; axis < 2; ++axis)
    shares.push_back(
        lowering.apply(Op::FDiv, centre[axis], lowering.real(lowering.request.extent[axis], single_format)));
  Numbers result = corners[0];
  for (std::size_t index = 0; index < result.size(); ++index) {
    const ScalarFormat format = result[index].format;
    if (!format.layout) continue;
    const auto share = [&](std::size_t axis) {
      return format.width == 32 ? shares[axis] : lowering.convert(Op::FConvert, shares[axis], format);
    };
    const Number top = interpolate(lowering, corners[0][index], corners[1][index], share(0));
    result.at(index) =
        interpolate(lowering, top, interpolate(lowering, corners[2][index], corners[3][index], share(0)), share(1));
  }
  return Lowering::value_of(result);
}

Value read_argument(Lowering& lowering, Instruction parameter) {
  const Type type = lowering.types[parameter.type()];
  if (type.contains(Trait::Opaque)) lowering.refuse("A kernel's images and samplers are not supported.");
  const StorageClass storage = type.storage_class();
  const bool is_value = !type.is_pointer() || storage == StorageClass::Function;
  const Port::Kind kind = is_value                             ? Port::Kind::Argument
                          : storage == StorageClass::Workgroup ? Port::Kind::ArgumentLocal
                                                               : Port::Kind::ArgumentBuffer;
  Pointer pointer =
      lowering.add_port({kind, parameter.result(), type.is_pointer() ? type.pointee() : type, Packing::Natural});
  if (!type.is_pointer()) return load(lowering, pointer);
  if (is_value) {
    const Value value = load(lowering, pointer);
    pointer = lowering.add_private(parameter.result(), pointer.target);
    store(lowering, pointer, value);
  }
  return {pointer.offset, pointer.region};
}

void write_record(Lowering& lowering, const Port& port, const Value& value) {
  const Pointer start = lowering.add_port(port);
  store(lowering, advance(lowering, start, {number_slot}, value.size() * 4), value);
}

void lower_surroundings(Lowering& lowering, FunctionIndex function) {
  // An initializer may name another variable, so the list can grow.
  for (std::size_t index = 0; index < lowering.globals.size(); ++index) {
    const Global global = lowering.globals[index];
    lowering.begin(global.variable);
    if (storage_class(global.variable) == StorageClass::Input) {
      store(lowering, global.pointer, read_input(lowering, global));
    } else {
      initialize(lowering, global.variable, global.pointer);
    }
    lowering.end();
  }
  const Module& module = lowering.module;
  lowering.begin(module[lowering.program.entry_instruction]);
  std::vector<Value> arguments;
  for (const Instruction parameter : module.instructions(module.functions()[function])) {
    if (parameter.opcode() == Op::FunctionParameter) arguments.push_back(read_argument(lowering, parameter));
  }
  call(lowering, lowering.callees[function], arguments, zero_slot);
  const bool is_fragment = lowering.program.model == ExecutionModel::Fragment;
  for (const auto& [variable, pointer] : lowering.globals) {
    if (storage_class(variable) != StorageClass::Output ||
        (!is_fragment && lowering.program.model != ExecutionModel::Vertex))
      continue;
    write_record(lowering, {Port::Kind::Output, variable.result(), pointer.target.type, Packing::Slots},
                 load(lowering, pointer));
  }
  if (is_fragment) {
    const Pointer covered =
        advance(lowering, lowering.add_port({Port::Kind::Coverage, 0, Type(), Packing::Slots}), {number_slot}, 4);
    const std::uint32_t words =
        lowering.add_words({1, std::bit_cast<Word>(Piece{0, 4}), lowering.use(lowering.constant(1))});
    lowering.emit(Code::Store, 0, lowering.use(covered.offset), lowering.use(covered.region), words);
  }
  lowering.end();
  lowering.end_run(Code::End);
}

/// Only buffers can race, and what holds for one of an array holds for all.
void mark_writes(Lowering& lowering) {
  const bool writes_images = std::ranges::any_of(lowering.program.image_accesses, [](const ImageAccess& access) {
    return access.kind == ImageAccess::Kind::Write || access.kind == ImageAccess::Kind::Pointer;
  });
  for (const Port& port : lowering.program.ports) {
    if (port.count == 0) continue;
    const std::span<Region> regions = std::span(lowering.program.regions).subspan(port.first_region, port.count);
    const bool is_buffer = port.kind == Port::Kind::Storage || port.kind == Port::Kind::ArgumentBuffer ||
                           port.kind == Port::Kind::Addressed;
    const bool is_image =
        port.kind == Port::Kind::Image && port.type.image().sampled != 1 && port.type.image().dim != Dim::SubpassData;
    const bool may_be_written = (is_buffer && lowering.writes_unknown_memory) || (is_image && writes_images);
    const bool is_written =
        regions[0].is_written || (may_be_written && !lowering.annotations.has(port.variable, Decoration::NonWritable));
    for (Region& region : regions) {
      region.is_written = is_written;
      region.may_race = port.kind == Port::Kind::ArgumentLocal || (is_buffer && is_written);
    }
  }
}

}  // namespace

Program lower(const Facts& facts, const Constants& constants, const Shapes& shapes, const EntryPoint& entry_point,
              const Request& request) {
  Lowering lowering(facts, constants, shapes, request);
  Program& program = lowering.program;
  program.model = entry_point.model;
  program.entry_instruction = entry_point.instruction;
  program.start = lowering.new_label();
  lowering.begin(lowering.module[entry_point.instruction]);
  survey(lowering, entry_point);
  const FunctionIndex function = lowering.module.find_function(entry_point.function);
  if (function == none || lowering.module.functions()[function].block_count == 0)
    lowering.refuse("The entry point has no body.");
  const bool can_run = !lowering.is_refused();
  lowering.end();
  if (can_run) {
    lower_functions(lowering, function);
    lowering.place(program.start);
    lower_surroundings(lowering, function);
    mark_writes(lowering);
  }
  lowering.finish();
  return std::move(program);
}

}  // namespace spirv::run
