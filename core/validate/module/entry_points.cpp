#include <algorithm>

#include "validate/module/codes.h"
#include "validate/module/module_rules.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

using enum ExecutionMode;

/// Modes of which an entry point of these stages has at most one, or exactly one.
struct Choice {
  Stages stages;
  bool is_required;
  std::initializer_list<ExecutionMode> modes;
};

constexpr Choice choices[] = {
    {stage::fragment, true, {OriginUpperLeft, OriginLowerLeft}},
    {stage::fragment, false, {DepthGreater, DepthLess, DepthUnchanged}},
    {stage::fragment,
     false,
     {PixelInterlockOrderedEXT, PixelInterlockUnorderedEXT, SampleInterlockOrderedEXT, SampleInterlockUnorderedEXT,
      ShadingRateInterlockOrderedEXT, ShadingRateInterlockUnorderedEXT}},
    {stage::fragment, false, {StencilRefUnchangedFrontAMD, StencilRefLessFrontAMD, StencilRefGreaterFrontAMD}},
    {stage::fragment, false, {StencilRefUnchangedBackAMD, StencilRefLessBackAMD, StencilRefGreaterBackAMD}},
    {stage::tessellation, false, {SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd}},
    {stage::tessellation, false, {Triangles, Quads, Isolines}},
    {stage::tessellation, false, {VertexOrderCw, VertexOrderCcw}},
    {stage::geometry, true, {InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency}},
    {stage::geometry, true, {OutputPoints, OutputLineStrip, OutputTriangleStrip}},
    {stage::mesh_ext, true, {OutputPoints, OutputLinesEXT, OutputTrianglesEXT}},
    {stage::mesh_ext, true, {OutputVertices}},
    {stage::mesh_ext, true, {OutputPrimitivesEXT}},
    {stage::all, false, {FPFastMathDefault, ContractionOff}},
    {stage::all, false, {FPFastMathDefault, SignedZeroInfNanPreserve}},
};

void check_choice(Context& context, const EntryPoint& entry, const Choice& choice) {
  Instruction chosen;
  for (const ExecutionMode mode : choice.modes) {
    const Instruction given = context.mode(entry, mode);
    if (!given) continue;
    if (chosen) {
      context
          .error(code::conflicting_execution_modes, given, "The entry point {} has both {} and {}. Keep one.",
                 {Quoted{entry.name}, ExecutionMode{chosen.argument(1)}, mode})
          .mark_argument(1)
          .related(chosen);
      return;
    }
    chosen = given;
  }
  if (chosen || !choice.is_required) return;
  std::vector<std::string_view> names;
  for (const ExecutionMode mode : choice.modes)
    names.push_back(enumerant_name(OperandKind::ExecutionMode, std::to_underlying(mode)));
  context.error(code::missing_execution_mode, context.module()[entry.instruction],
                "The {} entry point {} needs the execution mode {}.", {entry.model, Quoted{entry.name}, either(names)});
}

void check_signature(Context& context, const EntryPoint& entry) {
  const Instruction function = context.definition(entry.function);
  const Type type = context.type(function.argument(1));
  const bool has_parameters = !type.parameters().empty() && entry.model != ExecutionModel::Kernel;
  if (!type.is(TypeKind::Function) || context.is_faulted(function) || (type.return_type().is_void() && !has_parameters))
    return;
  context
      .error(code::invalid_entry_point, context.module()[entry.instruction],
             has_parameters ? "The entry point {} has parameters, which only a kernel may."
                            : "The entry point {} returns {}, where it has to return void.",
             {function, Described{function.type()}})
      .standalone("None", 4633);
}

/// `is_open` says that the size that counts may be another.
void check_workgroup_size(Context& context, const EntryPoint& entry, Instruction mode, bool is_open) {
  if (!context.is_sound(mode)) return;
  // A size that a specialization constant gives may be anything, and then spirv-val asks nothing of the others.
  std::array<std::uint64_t, 3> size{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Word given = mode.argument(2 + axis);
    const std::optional<std::uint64_t> fixed = mode.opcode() == Op::ExecutionMode
                                                   ? std::optional<std::uint64_t>(given)
                                                   : context.constants().fixed_integer(given);
    size[axis] = fixed.value_or(1);
    is_open |= !fixed;
  }
  const auto report = [&](const char* why) {
    return context.error(code::invalid_execution_mode, mode, "The workgroup size of {} {}.", {Quoted{entry.name}, why});
  };
  if (std::ranges::contains(size, 0)) {
    report("has a 0 in it").as_warning(is_open);
  } else if (is_open) {
    return;
  } else if (context.mode(entry, DerivativeGroupQuadsKHR) && (size[0] % 2 != 0 || size[1] % 2 != 0)) {
    report("has an odd x or y, which DerivativeGroupQuadsKHR forbids").standalone("DerivativeGroupQuadsKHR", 10151);
  } else if (context.mode(entry, DerivativeGroupLinearKHR) && size[0] * size[1] * size[2] % 4 != 0) {
    report("is no multiple of 4, which DerivativeGroupLinearKHR needs").standalone("DerivativeGroupLinearKHR", 10152);
  }
}

bool has_workgroup_size_built_in(const Module& module) {
  return std::ranges::any_of(module.globals(), [&](InstructionIndex index) {
    return module.opcode(index) == Op::Decorate && Decoration{module[index].argument(1)} == Decoration::BuiltIn &&
           BuiltIn{module[index].argument(2)} == BuiltIn::WorkgroupSize;
  });
}

void check_tile_shading(Context& context, const EntryPoint& entry) {
  const Instruction at = context.module()[entry.instruction];
  const Instruction rate = context.mode(entry, TileShadingRateQCOM);
  const Instruction read = context.mode(entry, NonCoherentTileAttachmentReadQCOM);
  const auto report = [&](Instruction blamed, Term what, const char* stages) {
    return context.error(code::wrong_stage, blamed, "{} is only for the {} stage, and {} is a {} entry point.",
                         {what, stages, Quoted{entry.name}, entry.model});
  };
  if (read && entry.model != ExecutionModel::Fragment) {
    report(read, NonCoherentTileAttachmentReadQCOM, "Fragment").standalone("Execution", 10687);
  } else if (rate && entry.model != ExecutionModel::GLCompute) {
    report(rate, TileShadingRateQCOM, "GLCompute").standalone("Execution", 10688);
  } else if (!(stage_of(entry.model) & (stage::fragment | stage::compute))) {
    report(at, Capability::TileShadingQCOM, "Fragment or GLCompute").standalone("TileShadingQCOM", 10686);
  } else if (rate && (context.mode(entry, LocalSize) || context.mode(entry, LocalSizeId))) {
    context
        .error(code::conflicting_execution_modes, rate, "TileShadingRateQCOM sets the workgroup size, and {} has one.",
               {Quoted{entry.name}})
        .standalone("TileShadingRateQCOM", 10692);
  }
}

}  // namespace

void check_entry_points(Context& context) {
  const bool has_built_in_size = has_workgroup_size_built_in(context.module());
  const bool needs_size = context.is_vulkan() && !has_built_in_size;
  Stages earlier = 0;
  for (const EntryPoint& entry : context.entry_points()) {
    const Instruction at = context.module()[entry.instruction];
    if (!context.is_sound(at)) continue;
    const Stages own = stage_of(entry.model);
    check_signature(context, entry);
    for (const Choice& choice : choices) {
      if (choice.stages & own) check_choice(context, entry, choice);
    }
    for (const ExecutionMode mode : {LocalSize, LocalSizeId}) {
      check_workgroup_size(context, entry, context.mode(entry, mode), has_built_in_size);
    }
    if (context.is_vulkan() && context.has(Capability::TileShadingQCOM)) check_tile_shading(context, entry);
    if (needs_size && (own & (stage::compute | stage::task | stage::mesh)) && !context.mode(entry, LocalSize) &&
        !context.mode(entry, LocalSizeId) && !context.mode(entry, TileShadingRateQCOM)) {
      context
          .error(code::missing_execution_mode, at,
                 "The {} entry point {} has no workgroup size. Give it LocalSize or LocalSizeId.",
                 {entry.model, Quoted{entry.name}})
          .standalone("None", 10685);
    }
    constexpr Stages of_nv = stage::task_nv | stage::mesh_nv;
    constexpr Stages of_ext = stage::task_ext | stage::mesh_ext;
    if (((own & of_nv) && (earlier & of_ext)) || ((own & of_ext) && (earlier & of_nv))) {
      context
          .error(code::invalid_entry_point, at,
                 "The module mixes NVIDIA's mesh stages with the EXT ones. Use one kind.")
          .mark_argument(0)
          .standalone("MeshEXT", 7102);
    }
    earlier |= own;
  }
}

}  // namespace spirv::validate
