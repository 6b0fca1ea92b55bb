// An entry point's parameters and result. Items that share a location travel as one vector.
#include "wgsl/declarations/stage.h"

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
    return {items, spec->count == 0 ? first.type : &body.types.numeric(spec->scalar, spec->count),
            body.syntax.text("@builtin({}) {}", {spec->name, first.attribute})};
  }
  std::uint32_t size = 0;
  for (const StageItem& item : items) {
    if (item.component < size || item.type->scalar != first.type->scalar || item.attribute != first.attribute) {
      body.program.report.refuse(item.variable.index(), why::shared_location);
    }
    size = std::max(size, item.component + item.type->count);
  }
  return {items, &body.types.numeric(first.type->scalar, std::max(size, first.declared_size)),
          body.syntax.text("@location({}) {}", {first.location, first.attribute})};
}

std::vector<Slot> slots_of(Body& body, std::span<const StageItem> items) {
  std::vector<Slot> slots;
  slots.reserve(items.size());
  for (std::size_t at = 0; at < items.size();) {
    const StageItem& first = items[at];
    std::size_t count = 1;
    const auto travels_along = [&](const StageItem& item) {
      return !first.built_in && item.location == first.location && item.blend_source == first.blend_source;
    };
    while (at + count < items.size() && travels_along(items[at + count])) ++count;
    const auto is_same_built_in = [&](const Slot& slot) { return slot.items[0].built_in == first.built_in; };
    if (first.built_in && std::ranges::any_of(slots, is_same_built_in))
      body.program.report.refuse(first.variable.index(), why::repeated_built_in);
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

/// Copies a built-in that the text needs, and the module need not have, to `variable` if there is one.
void keep_built_in(Body& body, Signature& signature, BuiltIn built_in, Expression variable) {
  const BuiltInSpec* spec = variable ? find_built_in(built_in, stage_of(signature.entry_point->model), false) : nullptr;
  if (!spec) return;
  const std::string_view attribute = body.syntax.text("@builtin({}) ", {spec->name});
  auto parameter = std::ranges::find(signature.parameters, attribute, &Parameter::attributes);
  if (parameter == signature.parameters.end()) {
    parameter = signature.parameters.insert(
        parameter,
        {attribute, body.local(0, spec->name), body.types.name(body.types.numeric(spec->scalar, spec->count))});
  }
  body.emit(assignment(variable, parameter->name));
}

void connect_inputs(Body& body, Signature& signature) {
  Program& program = body.program;
  const std::vector<StageItem> items = stage_items(body, *signature.entry_point, StorageClass::Input);

  for (const Slot& slot : slots_of(body, items)) {
    const BuiltInSpec* built_in = slot.items[0].built_in;
    const bool is_from_host = built_in && built_in->source == BuiltInSpec::Source::Host;
    const Expression source = is_from_host ? host_value(program, slot.items[0]) : add_parameter(body, signature, slot);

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
  keep_built_in(body, signature, BuiltIn::FragCoord, program.fragment_position);
  keep_built_in(body, signature, BuiltIn::SubgroupLocalInvocationId, program.subgroup_lane);
  keep_built_in(body, signature, BuiltIn::SubgroupSize, program.subgroup_size);
}

Expression output_value(Body& body, const Slot& slot) {
  if (slot.items.empty()) return body.program.zero(*slot.type);
  if (!slot.type->is_numeric()) return slot.items[0].place;
  std::vector<Expression> parts;
  std::uint32_t size = 0;
  for (const StageItem& item : slot.items) {
    for (; size < item.component; ++size) parts.push_back(body.program.zero(*slot.type->element));
    parts.push_back(body.convert(item.place, *item.type, slot.type->scalar));
    size += item.type->count;
  }
  for (; size < slot.type->count; ++size) parts.push_back(body.program.zero(*slot.type->element));
  return parts.size() == 1 ? parts[0] : body.syntax.call(body.types.name(*slot.type), parts);
}

/// The two sources come last among the slots, and need one type.
void pair_blend_sources(Body& body, std::span<Slot> slots) {
  const auto second = std::ranges::find_if(slots, [](const Slot& slot) { return slot.items[0].blend_source != 0; });
  if (second == slots.end()) return;
  Report& report = body.program.report;
  const InstructionIndex variable = second->items[0].variable.index();
  report.need(Feature::DualSourceBlending, variable, why::second_blend_source);
  const std::span<Slot> located(std::ranges::find_if(slots, [](const Slot& slot) { return !slot.items[0].built_in; }),
                                slots.end());
  if (located.size() != 2 || located[1].items[0].location != 0 || located[0].type->scalar != located[1].type->scalar)
    return report.refuse(variable, why::blend_sources);
  const Type* wider = located[0].type->count > located[1].type->count ? located[0].type : located[1].type;
  for (Slot& slot : located) {
    slot.type = wider;
    slot.attributes = body.syntax.text("{}@blend_src({}) ", {slot.attributes, slot.items[0].blend_source});
  }
}

void connect_outputs(Body& body, Signature& signature, bool replaces_depth) {
  Program& program = body.program;
  const std::vector<StageItem> items = stage_items(body, *signature.entry_point, StorageClass::Output, replaces_depth);
  std::vector<Slot> slots = slots_of(body, items);
  pair_blend_sources(body, slots);
  if (signature.entry_point->model == ExecutionModel::Vertex) {
    program.report.note(Note::ClipSpace);
    // WGSL needs a position even from a shader that draws nothing.
    const auto is_position = [](const StageItem& item) {
      return item.built_in && item.built_in->built_in == BuiltIn::Position;
    };
    if (std::ranges::none_of(items, is_position))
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
  if (use.user >= GlobalUse::several || use.is_passed || !type.is_numeric() || type.problem) return false;
  return program.calls[use.user].is_one_entry_point();
}

void connect_stage(Body& body, Signature& signature, bool replaces_depth) {
  connect_inputs(body, signature);
  connect_outputs(body, signature, replaces_depth);
}

}  // namespace spirv::wgsl
