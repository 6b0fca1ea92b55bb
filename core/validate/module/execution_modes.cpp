#include <algorithm>
#include <bit>

#include "validate/module/codes.h"
#include "validate/module/module_rules.h"

namespace spirv::validate {
namespace {

Stages stages_taking(ExecutionMode mode) {
  switch (mode) {
    using enum ExecutionMode;
    case Invocations:
    case InputPoints:
    case InputLines:
    case InputLinesAdjacency:
    case InputTrianglesAdjacency:
    case OutputLineStrip:
    case OutputTriangleStrip: return stage::geometry;
    case OutputPoints: return stage::geometry | stage::mesh;
    case SpacingEqual:
    case SpacingFractionalEven:
    case SpacingFractionalOdd:
    case VertexOrderCw:
    case VertexOrderCcw:
    case PointMode:
    case Quads:
    case Isolines: return stage::tessellation;
    case Triangles: return stage::geometry | stage::tessellation;
    case OutputVertices: return stage::geometry | stage::tessellation | stage::mesh;
    case OutputLinesEXT:
    case OutputTrianglesEXT:
    case OutputPrimitivesEXT: return stage::mesh;
    case QuadDerivativesKHR: return stage::fragment | stage::compute;
    case PixelCenterInteger:
    case OriginUpperLeft:
    case OriginLowerLeft:
    case EarlyFragmentTests:
    case DepthReplacing:
    case DepthGreater:
    case DepthLess:
    case DepthUnchanged:
    case NonCoherentColorAttachmentReadEXT:
    case NonCoherentDepthAttachmentReadEXT:
    case NonCoherentStencilAttachmentReadEXT:
    case PixelInterlockOrderedEXT:
    case PixelInterlockUnorderedEXT:
    case SampleInterlockOrderedEXT:
    case SampleInterlockUnorderedEXT:
    case ShadingRateInterlockOrderedEXT:
    case ShadingRateInterlockUnorderedEXT:
    case PostDepthCoverage:
    case EarlyAndLateFragmentTestsAMD:
    case StencilRefReplacingEXT:
    case StencilRefUnchangedFrontAMD:
    case StencilRefGreaterFrontAMD:
    case StencilRefLessFrontAMD:
    case StencilRefUnchangedBackAMD:
    case StencilRefGreaterBackAMD:
    case StencilRefLessBackAMD:
    case RequireFullQuadsKHR: return stage::fragment;
    case LocalSizeHint:
    case LocalSizeHintId:
    case VecTypeHint:
    case ContractionOff: return stage::kernel;
    case LocalSize:
    case LocalSizeId: return stage::kernel | stage::compute | stage::task | stage::mesh;
    default: return stage::all;
  }
}

/// These are given once for each width or type, which is their first operand.
bool is_for_one_width(ExecutionMode mode) {
  using enum ExecutionMode;
  return (mode >= DenormPreserve && mode <= RoundingModeRTZ) ||
         (mode >= RoundingModeRTPINTEL && mode <= FloatingPointModeIEEEINTEL) || mode == FPFastMathDefault;
}

void check_fast_math_default(Context& context, Instruction at) {
  const Id target = at.argument(2);
  const Id flags = at.argument(3);
  if (!context.type(target).is_float()) {
    context.error(code::invalid_execution_mode, at, "FPFastMathDefault is for a float type, and {} is not one.",
                  {Ref{target}});
  }
  const std::optional<std::uint64_t> value = context.constants().fixed_integer(flags);
  const auto has = [&](FPFastMathMode bit) { return (value.value_or(0) & std::to_underlying(bit)) != 0; };
  // The bits up to the last that is assigned. Those between are kept for vendors.
  constexpr std::uint64_t assigned_bits = 0x7ffff;
  const char* fault = nullptr;
  if (!value || context.type_of(flags).width() != 32) {
    fault = "are not a 32-bit integer from OpConstant";
  } else if ((*value & ~assigned_bits) != 0) {
    fault = "have a bit that is no FPFastMathMode";
  } else if (has(FPFastMathMode::Fast)) {
    fault = "have Fast, which this mode does not take";
  } else if (has(FPFastMathMode::AllowTransform) &&
             !(has(FPFastMathMode::AllowContract) && has(FPFastMathMode::AllowReassoc))) {
    fault = "have AllowTransform, which needs AllowContract and AllowReassoc too";
  }
  if (fault) context.error(code::invalid_execution_mode, at, "The default fast-math flags {} {}.", {Ref{flags}, fault});
}

void check_operands(Context& context, Instruction at, ExecutionMode mode) {
  const OperandSpecs parameters = find_enumerant(OperandKind::ExecutionMode, std::to_underlying(mode))->parameters;
  const bool takes_ids = !parameters.empty() && parameters[0].category == OperandCategory::Id;
  if (takes_ids != (at.opcode() == Op::ExecutionModeId)) {
    context
        .error(code::invalid_execution_mode, at, "{} takes {}, so it needs {}.",
               {mode, takes_ids ? "ids" : "no ids", takes_ids ? Op::ExecutionModeId : Op::ExecutionMode})
        .mark_argument(1);
  } else if (mode == ExecutionMode::FPFastMathDefault) {
    check_fast_math_default(context, at);
  } else if (takes_ids) {
    for (const Id operand : at.arguments().subspan(2)) {
      const Op origin = context.definition(operand).opcode();
      if (origin != Op::ConstantStringAMDX && origin != Op::SpecConstantStringAMDX)
        context.expect_constant(at, operand, "operand");
      if (mode == ExecutionMode::OpacityMicromapIdKHR)
        context.expect_operand(context.type_of(operand).is_bool(), at, operand, "operand", "a Boolean");
    }
  }
}

void check_in_vulkan(Context& context, Instruction at, ExecutionMode mode, Stages stages) {
  const auto report = [&](const char* pattern) {
    return context.error(code::not_in_target, at, pattern, {mode}).mark_argument(1);
  };
  const Word count = at.argument(2);
  switch (mode) {
    using enum ExecutionMode;
    case OriginLowerLeft:
      report("Vulkan does not have {}. Use OriginUpperLeft.").standalone("OriginLowerLeft", 4653);
      break;
    case PixelCenterInteger: report("Vulkan does not have {}.").standalone("PixelCenterInteger", 4654); break;
    case LocalSizeId:
      if (context.options().target.client_version >= 13 || context.options().allow_localsizeid) break;
      report("{} needs Vulkan 1.3, or the maintenance4 feature and --allow-localsizeid.")
          .vuid("RuntimeSpirv-LocalSizeId-06434");
      break;
    case OutputVertices:
    case OutputPrimitivesEXT:
      if (count != 0 || !(stages & stage::mesh_ext)) break;
      report("In Vulkan, a mesh shader's {} must be more than 0.")
          .standalone("MeshEXT", mode == OutputVertices ? 7330 : 7331);
      break;
    case TileShadingRateQCOM:
      if (std::has_single_bit(count) && std::has_single_bit(at.argument(3))) break;
      report("In Vulkan, the x and y of {} must be powers of 2.")
          .as_warning(std::popcount(count) < 2 && std::popcount(at.argument(3)) < 2);
      break;
    default: break;
  }
}

void check_mode(Context& context, Instruction at, Stages stages) {
  const ExecutionMode mode{at.argument(1)};
  if (stages == 0) {
    context.error(code::invalid_execution_mode, at, "{} is given to {}, which no OpEntryPoint names.",
                  {mode, Ref{at.argument(0)}});
    return;
  }
  if (const Stages wrong = stages & ~stages_taking(mode)) {
    context
        .error(code::wrong_stage, at, "The execution mode {} is only for the {} stage, and {} is a {} entry point.",
               {mode, stage_names(stages_taking(mode)), Ref{at.argument(0)}, stage_names(wrong)})
        .mark_argument(1);
    return;
  }
  check_operands(context, at, mode);
  if (context.is_vulkan()) check_in_vulkan(context, at, mode, stages);
}

void check_modes(Context& context) {
  const Module& module = context.module();
  std::vector<std::pair<Id, Stages>> entries;
  std::vector<std::array<Word, 4>> keys;
  for (const InstructionIndex index : module.globals()) {
    const Instruction at = module[index];
    if (at.opcode() == Op::EntryPoint || at.opcode() == Op::ConditionalEntryPointINTEL) {
      const std::size_t model = at.opcode() == Op::EntryPoint ? 0 : 1;
      entries.emplace_back(at.argument(model + 1), stage_of(ExecutionModel{at.argument(model)}));
      // The modes of a broken entry point would only repeat its fault.
      if (!context.is_sound(at) && entries.back().second == 0) return;
    } else if ((at.opcode() == Op::ExecutionMode || at.opcode() == Op::ExecutionModeId) && context.is_sound(at)) {
      keys.push_back({at.argument(0), at.argument(1),
                      is_for_one_width(ExecutionMode{at.argument(1)}) ? at.argument(2) : 0, index});
    }
  }
  if (entries.empty() && !context.has_any({Capability::Linkage, Capability::GraphARM})) return;
  std::ranges::sort(entries);
  std::ranges::sort(keys);
  auto entry = entries.begin();
  Stages stages = 0;
  for (std::size_t at = 0; at < keys.size(); ++at) {
    const auto [function, mode, width, index] = keys[at];
    if (at == 0 || keys[at - 1][0] != function) stages = 0;
    for (; entry != entries.end() && entry->first <= function; ++entry)
      stages |= entry->first == function ? entry->second : 0;
    if (at == 0 || !std::equal(keys[at].begin(), keys[at].end() - 1, keys[at - 1].begin())) {
      check_mode(context, module[index], stages);
      continue;
    }
    context
        .error(code::conflicting_execution_modes, module[index], "{} is given {} twice. Keep one.",
               {Ref{function}, ExecutionMode{mode}})
        .mark_argument(1)
        .related(module[keys[at - 1][3]]);
  }
}

bool has_fast_math_default(const Context& context, const EntryPoint& entry) {
  return static_cast<bool>(context.mode(entry, ExecutionMode::FPFastMathDefault));
}

/// The older ways to control contraction may not be mixed with a default.
void check_older_float_control(Context& context, Instruction at) {
  if (!context.has(Capability::FloatControls2)) return;
  const Decoration decoration{at.argument(1)};
  const bool is_fast =
      decoration == Decoration::FPFastMathMode && (at.argument(2) & std::to_underlying(FPFastMathMode::Fast));
  if (decoration != Decoration::NoContraction && !is_fast) return;
  const Instruction target = context.definition(at.argument(0));
  const EntryPoint* entry = context.entry_reaching(target, has_fast_math_default);
  if (!entry) return;
  context.error(code::conflicting_execution_modes, at,
                "{} has {}, which may not be used with the mode FPFastMathDefault.",
                {target, is_fast ? "FPFastMathMode Fast" : "NoContraction"});
  context.explain_reach(target, *entry);
}

}  // namespace

void add_execution_mode_rules(Rules& rules) {
  rules.on(Op::Decorate, check_older_float_control);
  rules.on_module(check_modes);
}

}  // namespace spirv::validate
