#include <algorithm>

#include "validate/interface/built_in_table.h"
#include "validate/interface/codes.h"
#include "validate/interface/interface_rules.h"

namespace spirv::validate {
namespace {

/// A built-in that a mesh shader writes once for each primitive, with the numbers of its VUIDs.
struct MeshRow {
  BuiltIn built_in;
  /// That it is PerPrimitiveEXT or, for a list of indices, that the shader has `topology`.
  std::uint16_t declaration;
  std::uint16_t type;
  std::uint16_t length;
  /// For the length of an array of blocks.
  std::uint16_t block_length = 0;
  std::optional<ExecutionMode> topology;
};

constexpr MeshRow mesh_rows[] = {
    {BuiltIn::PrimitiveId, 7040, 10595, 10596, 10597},
    {BuiltIn::Layer, 7039, 10592, 10593, 10594},
    {BuiltIn::ViewportIndex, 7060, 10601, 10602, 10603},
    {BuiltIn::PrimitiveShadingRateKHR, 7059, 10598, 10599, 10600},
    {BuiltIn::CullPrimitiveEXT, 7038, 7036, 10589, 10590},
    {BuiltIn::PrimitivePointIndicesEXT, 7042, 7044, 7046, 0, ExecutionMode::OutputPoints},
    {BuiltIn::PrimitiveLineIndicesEXT, 7048, 7050, 7052, 0, ExecutionMode::OutputLinesEXT},
    {BuiltIn::PrimitiveTriangleIndicesEXT, 7054, 7056, 7058, 0, ExecutionMode::OutputTrianglesEXT},
};

/// One built-in, in a variable that the code of some stages uses.
struct Use {
  Context& context;
  Instruction variable;
  const Decorated& one;
  const BuiltInRow& row;
  Stages stages;

  std::string what() const { return sentence("The built-in {}", {enumerant_name(OperandKind::BuiltIn, one.value)}); }
  bool check_stages() const;
  void check_arrayed_type() const;
  void check_mesh_output(const MeshRow& mesh) const;
  void check_needs() const;
};

bool Use::check_stages() const {
  const bool is_input = storage_class(variable) == StorageClass::Input;
  const Stages allowed = is_input ? row.inputs : row.outputs;
  // With no stage at all, the storage class is reported where it is declared.
  if (allowed == 0) return false;
  if ((stages & ~allowed) == 0) return true;
  const bool is_advisory = row.flags & BuiltInRow::advisory;
  if (stages & ~(row.inputs | row.outputs)) {
    context.limit_to_stages(variable, row.inputs | row.outputs, what()).vuid(row.vuid(row.vuids.stage));
  } else if (const EntryPoint* entry = context.entry_reaching(variable, stages & ~allowed)) {
    context
        .error(code::built_in_storage, variable, "{} is an {} of the {} stage, and {} is an {}.",
               {what(), is_input ? "Output" : "Input", entry->model, variable, storage_class(variable)})
        .mark_argument(0)
        .vuid(row.vuid(is_input ? row.vuids.input : row.vuids.output));
    context.explain_reach(variable, *entry);
  }
  context.last().related(one.at).as_warning(is_advisory);
  return false;
}

void Use::check_arrayed_type() const {
  const Type type = held_type(context, one.target);
  const Stages single = row.flags & BuiltInRow::per_vertex                 ? stage::vertex | stage::fragment
                        : row.built_in == BuiltIn::PrimitiveShadingRateKHR ? stage::all
                                                                           : 0;
  const bool may_be_array = !one.target.is_member() && (stages & single) == 0;
  if (row.shape.fits(type) || (may_be_array && type.is(TypeKind::Array) && row.shape.fits(type.element()))) return;
  // spirv-val lets the type pass unless a stage uses the variable, or for one of a primitive, any function does.
  const auto is_code = [&](InstructionIndex user) { return context.module().function_of(user) != none; };
  const bool is_used = stages != 0 || ((row.flags & BuiltInRow::per_primitive) &&
                                       std::ranges::any_of(context.facts().users(variable.result()), is_code));
  report_built_in_type(context, one, type, row.shape.words(), row.vuids.type).as_warning(!is_used);
}

void Use::check_mesh_output(const MeshRow& mesh) const {
  const Type array = held_type(context, variable);
  const bool is_member = one.target.is_member();
  if (mesh.topology) {
    context.require_mode(variable, stage::mesh_ext, {*mesh.topology}, what()).vuid(row.vuid(mesh.declaration));
  } else {
    const Type type = held_type(context, one.target);
    const Type element = without_outer_array(type);
    const bool is_placed = is_member ? context.annotations().has(one.target.id, Decoration::Block)
                                     : type.is(TypeKind::Array) && type.count() != 0;
    if (!is_placed || !(row.shape.scalar == Shape::Scalar::Bool ? element.is_bool() : element.is_int())) {
      report_built_in_type(context, one, type,
                           sentence("{} in a Block or in an array of fixed length", {row.shape.words()}), mesh.type);
      return;
    }
    if (!annotation(context, one.target, Decoration::PerPrimitiveEXT)) {
      context
          .error(code::missing_decoration, one.at, "{} is one for each primitive, so {}{} needs PerPrimitiveEXT too.",
                 {what(), member_of(context, one.target), Ref{one.target.id}})
          .vuid(row.vuid(mesh.declaration));
    }
  }
  if (!array.is(TypeKind::Array) || array.count() == 0) return;
  for (const Instruction entry : context.entry_points_naming(variable.result())) {
    const Instruction limit = context.mode(entry.argument(1), ExecutionMode::OutputPrimitivesEXT);
    if (!limit || limit.argument(2) == array.count()) continue;
    context
        .error(code::built_in_type, variable, "{} has {} in {}, where {} has OutputPrimitivesEXT {}.",
               {what(), counted(array.count(), "element"), variable, Quoted{entry.string_at(3)}, limit.argument(2)})
        .related(limit)
        .vuid(row.vuid(is_member ? mesh.block_length : mesh.length));
    return;
  }
}

/// The modes and capabilities that a built-in needs in some stages.
void Use::check_needs() const {
  using enum Capability;
  const bool is_layer = row.built_in == BuiltIn::Layer;
  if (row.built_in == BuiltIn::FragDepth) {
    context.require_mode(variable, stage::fragment, {ExecutionMode::DepthReplacing}, what()).vuid(row.vuid(4216));
  } else if (row.built_in == BuiltIn::PrimitiveId && (stages & stage::fragment)) {
    constexpr Capability any_of[] = {Geometry, Tessellation, MeshShadingEXT, MeshShadingNV};
    if (context.require_any(any_of, one.at, "PrimitiveId in a fragment shader")) return;
    context.last().vuid("PrimitiveId-Fragment-04333");
  } else if ((is_layer || row.built_in == BuiltIn::ViewportIndex) && (stages & (stage::vertex | stage::tessellation))) {
    const Capability any_of[] = {ShaderViewportIndexLayerEXT, is_layer ? ShaderLayer : ShaderViewportIndex};
    if (context.require_any(any_of, one.at, what() + " before the geometry stage")) return;
    context.last().vuid(row.vuid(is_layer ? 4273 : 4405));
  }
}

bool is_member_used(const Context& context, Instruction variable, std::uint32_t member) {
  const std::size_t argument = held_type(context, variable).is_array() ? 2 : 1;
  return std::ranges::any_of(context.facts().users(variable.result()), [&](InstructionIndex index) {
    const Instruction user = context.module()[index];
    return is_typed_access_chain(user.opcode()) && context.constants().fixed_integer(user.argument(argument)) == member;
  });
}

/// Compilers declare these two in every block of vertex outputs, so only a use needs the capability. spirv-val asks
/// for it in neither case.
void check_distance_capability(Context& context, Instruction variable, const Decorated& one) {
  const BuiltIn built_in{one.value};
  if (built_in != BuiltIn::ClipDistance && built_in != BuiltIn::CullDistance) return;
  const Capability capability = built_in == BuiltIn::ClipDistance ? Capability::ClipDistance : Capability::CullDistance;
  if (context.has(capability) || (one.target.is_member() && !is_member_used(context, variable, one.target.member)))
    return;
  const EntryPoint* entry = context.entry_reaching(variable, stage::all);
  if (!entry) return;
  context
      .warning(code::missing_capability, one.at,
               "The entry point {} {} the built-in {} ({}), and the module does not declare the {} capability.",
               {Quoted{entry->name}, storage_class(variable) == StorageClass::Input ? "reads" : "writes", built_in,
                variable, capability})
      .declaring(capability);
}

}  // namespace

void check_built_in_uses(Context& context, Instruction variable, BuiltIns held) {
  if (storage_class(variable) != StorageClass::Input && storage_class(variable) != StorageClass::Output) return;
  for (const Decorated& one : held) {
    check_distance_capability(context, variable, one);
    const BuiltInRow* row = context.is_vulkan() ? find_built_in(BuiltIn{one.value}) : nullptr;
    if (!row) continue;
    const Use use{context, variable, one, *row, context.stages_reaching(variable)};
    // The other members of a block are likely to be wrong for the same reason.
    if (!use.check_stages()) return;
    const MeshRow* mesh = std::ranges::find(mesh_rows, row->built_in, &MeshRow::built_in);
    if (mesh != std::end(mesh_rows) && (use.stages & stage::mesh_ext)) {
      use.check_mesh_output(*mesh);
    } else if (row->flags & (BuiltInRow::per_vertex | BuiltInRow::per_primitive)) {
      use.check_arrayed_type();
    }
    use.check_needs();
  }
}

}  // namespace spirv::validate
