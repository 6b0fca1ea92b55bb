// An entry point's parameters and result. Items that share a location travel as one vector.
#include "wgsl/declarations/stage.h"

#include "module/types.h"
#include "wgsl/declarations/stage_items.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

/// One parameter, or one member of the result.
struct Slot {
  std::span<const StageItem> items;
  const Type* type;
  std::string_view attributes;
};

Slot make_slot(Body& body, std::span<const StageItem> items) {
  const StageItem& first = items[0];
  body.current = first.variable.index();
  if (const BuiltInSpec* spec = first.built_in) {
    return {items, &body.types.numeric(spec->scalar, spec->count),
            body.syntax.text("@builtin({}) {}", {spec->name, first.attribute})};
  }
  std::uint32_t size = 0;
  for (const StageItem& item : items) {
    if (item.component < size || item.type->scalar != first.type->scalar || item.attribute != first.attribute) {
      body.program.report.refuse(
          item.variable.index(),
          "it shares its location with a variable that overlaps it, or that differs in type or interpolation");
    }
    size = std::max(size, item.component + item.type->count);
  }
  return {items, &body.types.numeric(first.type->scalar, size),
          body.syntax.text("@location({}) {}", {first.location, first.attribute})};
}

std::vector<Slot> slots_of(Body& body, std::span<const StageItem> items) {
  std::vector<Slot> slots;
  slots.reserve(items.size());
  for (std::size_t at = 0; at < items.size();) {
    const StageItem& first = items[at];
    std::size_t count = 1;
    while (!first.built_in && at + count < items.size() && items[at + count].location == first.location) ++count;
    const auto is_same_built_in = [&](const Slot& slot) { return slot.items[0].built_in == first.built_in; };
    if (first.built_in && std::ranges::any_of(slots, is_same_built_in))
      body.program.report.refuse(first.variable.index(), "another variable is the same built-in");
    slots.push_back(make_slot(body, items.subspan(at, count)));
    at += count;
  }
  return slots;
}

/// WebGPU tells a shader nothing about the draw call, so the host has to.
Expression host_value(Program& program, const StageItem& item) {
  Expression& declared = program.declared_once[item.built_in->name];
  if (declared) return declared;
  declared = program.declare(0, {program.names.global(item.built_in->name)}, Time::Override);
  const Printer::Stating stating(program.constants, item.variable.index());
  program.constants << "override " << declared << ": i32 = 0;\n";
  const std::string_view title = enumerant_name(OperandKind::BuiltIn, std::to_underlying(item.built_in->built_in));
  program.report.note("draw-parameter",
                      sentence("Set the override {} to the draw's {}, unless that is 0.", {declared->text, title}));
  return declared;
}

Expression add_parameter(Body& body, Signature& signature, const Slot& slot) {
  const StageItem& first = slot.items[0];
  const bool varies = !first.built_in || first.built_in->source == BuiltInSpec::Source::Varying;
  const std::string_view name = body.program.names.local(first.place ? first.name + "_in" : first.name);
  const Expression parameter = body.program.declare(first.variable.result(), {.name = name, .varies = varies});
  signature.parameters.push_back({slot.attributes, parameter, body.types.name(*slot.type)});
  return parameter;
}

void connect_inputs(Body& body, Signature& signature) {
  Program& program = body.program;
  const std::vector<StageItem> items = stage_items(body, *signature.entry_point, StorageClass::Input);
  Expression position = nullptr;
  for (const Slot& slot : slots_of(body, items)) {
    const BuiltInSpec* built_in = slot.items[0].built_in;
    const bool is_from_host = built_in && built_in->source == BuiltInSpec::Source::Host;
    const Expression source = is_from_host ? host_value(program, slot.items[0]) : add_parameter(body, signature, slot);
    if (built_in && built_in->built_in == BuiltIn::FragCoord) position = source;
    for (const StageItem& item : slot.items) {
      body.current = item.variable.index();
      const std::uint32_t count = item.type->count;
      Expression value = count == slot.type->count
                             ? source
                             : body.syntax.member(source, std::string_view("xyzw").substr(item.component, count));
      value = body.convert(value, body.types.numeric(slot.type->scalar, count), item.type->scalar);
      if (item.place) {
        body.emit(assignment(item.place, value));
      } else {
        body.define(
            item.variable.result(),
            {.reference = body.syntax.make(Reference{.place = value, .type = item.type, .is_writable = false})});
      }
    }
  }
  body.current = signature.entry_point->instruction;
  if (!program.fragment_position || signature.entry_point->model != ExecutionModel::Fragment) return;
  if (!position) {
    position = body.local(0, "position");
    signature.parameters.push_back({"@builtin(position) ", position, "vec4f"});
  }
  body.emit(assignment(program.fragment_position, position));
}

Expression output_value(Body& body, const Slot& slot) {
  if (slot.items.empty()) return body.program.zero(*slot.type);
  std::vector<Expression> parts;
  std::uint32_t size = 0;
  for (const StageItem& item : slot.items) {
    for (; size < item.component; ++size) parts.push_back(body.program.zero(*slot.type->element));
    parts.push_back(body.convert(item.place, *item.type, slot.type->scalar));
    size += item.type->count;
  }
  return parts.size() == 1 ? parts[0] : body.syntax.call(body.types.name(*slot.type), parts);
}

void connect_outputs(Body& body, Signature& signature) {
  Program& program = body.program;
  const std::vector<StageItem> items = stage_items(body, *signature.entry_point, StorageClass::Output);
  std::vector<Slot> slots = slots_of(body, items);
  if (signature.entry_point->model == ExecutionModel::Vertex) {
    program.report.note(Note::ClipSpace);
    // WGSL needs a position even from a shader that draws nothing.
    if (items.empty() || !items[0].built_in)
      slots.insert(slots.begin(), {{}, &body.types.numeric(Scalar::Float, 4), "@builtin(position) "});
  }
  std::vector<Expression> values;
  values.reserve(slots.size());
  for (const Slot& slot : slots) values.push_back(output_value(body, slot));
  if (slots.size() == 1) {
    signature.result = body.syntax.text("{}{}", {slots[0].attributes, body.types.name(*slots[0].type)});
    signature.stage_result = values[0];
  }
  if (slots.size() <= 1) return;

  signature.result =
      program.names.type(signature.entry_point->model == ExecutionModel::Vertex ? "VertexOutput" : "FragmentOutput");
  signature.stage_result = body.syntax.call(signature.result, values);
  Names members(program.syntax, Names::Of::Members);
  Printer& out = program.functions;
  out.begin_paragraph();
  out << "struct " << signature.result << " {\n";
  for (const Slot& slot : slots) {
    const Printer::Stating stating(out, slot.items.empty() ? none : slot.items[0].variable.index());
    out << "  " << slot.attributes << members.global(slot.items.empty() ? "position" : slot.items[0].name) << ": "
        << body.types.name(*slot.type) << ",\n";
  }
  out << "}\n";
}

}  // namespace

bool is_entry_parameter(const Program& program, Instruction variable) {
  if (variable.opcode() != Op::Variable || storage_class(variable) != StorageClass::Input) return false;
  const GlobalUse& use = program.usage.global(variable.result());
  const Type& type = *program.types[variable.type()].element;
  if (use.user >= GlobalUse::several || use.passed_as != 0 || !type.is_numeric() || !type.problem.empty()) return false;
  return program.calls[use.user].is_one_entry_point();
}

void connect_stage(Body& body, Signature& signature) {
  connect_inputs(body, signature);
  connect_outputs(body, signature);
}

}  // namespace spirv::wgsl
