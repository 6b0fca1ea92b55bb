#include "text/suggested_names.h"

#include <algorithm>
#include <bit>

#include "module/sentence.h"
#include "text/literals.h"

namespace spirv {
namespace {

struct BuiltInRun {
  BuiltIn first;
  BuiltIn last;
  std::string_view pattern;
};

/// The first run that holds a built-in decides. `{}` is its name in the grammar.
constexpr BuiltInRun built_in_runs[] = {
    {BuiltIn::NumWorkgroups, BuiltIn::NumWorkgroups, "gl_NumWorkGroups"},
    {BuiltIn::WorkgroupSize, BuiltIn::WorkgroupSize, "gl_WorkGroupSize"},
    {BuiltIn::WorkgroupId, BuiltIn::WorkgroupId, "gl_WorkGroupId"},
    {BuiltIn::Position, BuiltIn::LocalInvocationIndex, "gl_{}"},
    {BuiltIn::WorkDim, BuiltIn::SubgroupLocalInvocationId, "{}"},
    {BuiltIn::VertexIndex, BuiltIn::InstanceIndex, "gl_{}"},
    {BuiltIn::SubgroupEqMask, BuiltIn::SubgroupLtMask, "{}KHR"},
    {BuiltIn::BaseInstance, BuiltIn::BaseInstance, "gl_{}"},
};

std::optional<std::string> built_in_name(Instruction decorate) {
  if (Decoration{decorate.argument(1)} != Decoration::BuiltIn || decorate.flaw() != Flaw::None) return std::nullopt;
  const BuiltIn built_in{decorate.argument(2)};
  for (const BuiltInRun& run : built_in_runs) {
    if (built_in < run.first || built_in > run.last) continue;
    std::string name = sentence(run.pattern, {enumerant_name(OperandKind::BuiltIn, decorate.argument(2))});
    if (name.starts_with("gl_") && name.ends_with("Id")) name.back() = 'D';
    return name;
  }
  return std::nullopt;
}

std::string integer_name(const NumberFormat& format) {
  constexpr std::string_view names[] = {"char", "short", "int", "long"};
  const bool is_signed = format.kind == NumberFormat::Kind::Signed;
  if (!std::has_single_bit(format.bits) || format.bits < 8 || format.bits > 64) {
    return sentence(is_signed ? "i{}" : "u{}", {format.bits});
  }
  return sentence(is_signed ? "{}" : "u{}", {names[std::countr_zero(format.bits / 8)]});
}

std::string float_name(const NumberFormat& format) {
  using enum FPEncoding;
  static constexpr std::pair<FPEncoding, const char*> encoded[] = {
      {BFloat16KHR, "bfloat16"},          {Float8E4M3EXT, "fp8e4m3"}, {Float8E5M2EXT, "fp8e5m2"},
      {Float6E2M3EXT, "fp6e2m3"},         {Float6E3M2EXT, "fp6e3m2"}, {Float4E2M1EXT, "fp4e2m1"},
      {Float8UnsignedE8M0EXT, "fp8e8m0"}, {MXInt8EXT, "mxint8"}};
  for (const auto& [encoding, name] : encoded) {
    if (format.encoding == encoding) return name;
  }
  const Word bits = format.bits;
  return bits == 16 ? "half" : bits == 32 ? "float" : bits == 64 ? "double" : sentence("fp{}", {bits});
}

std::optional<std::string> constant_name(const Module& module, const IdNames& names, Instruction constant) {
  if (constant.flaw() != Flaw::None) return std::nullopt;
  std::optional<std::string> value = typed_number_text(module, constant, constant.operands().back());
  if (!value) return std::nullopt;
  std::ranges::replace(*value, '-', 'n');
  return sentence("{}_{}", {names.text(constant.type()), *value});
}

/// In a pattern, a digit stands for the operand at that position, the result being 0.
std::string_view name_pattern(Op opcode) {
  switch (opcode) {
    case Op::TypeVoid: return "void";
    case Op::TypeBool: return "bool";
    case Op::TypeVector: return "v21";
    case Op::TypeMatrix: return "mat21";
    case Op::TypeArray: return "_arr_1_2";
    case Op::TypeRuntimeArray: return "_runtimearr_1";
    case Op::TypeNodePayloadArrayAMDX: return "_payloadarr_1";
    case Op::TypePointer: return "_ptr_1_2";
    case Op::TypeUntypedPointerKHR: return "_ptr_1";
    case Op::TypeStruct: return "_struct_0";
    case Op::TypePipe: return "Pipe1";
    case Op::TypeOpaque: return "Opaque_1";
    case Op::TypeEvent: return "Event";
    case Op::TypeDeviceEvent: return "DeviceEvent";
    case Op::TypeReserveId: return "ReserveId";
    case Op::TypeQueue: return "Queue";
    case Op::TypePipeStorage: return "PipeStorage";
    case Op::TypeNamedBarrier: return "NamedBarrier";
    case Op::ConstantTrue: return "true";
    case Op::ConstantFalse: return "false";
    default: return {};
  }
}

std::string name_part(const IdNames& names, Instruction instruction, const Operand& operand) {
  const Word word = instruction.word(operand);
  if (operand.is_use()) return names.text(word);
  if (operand.category == OperandCategory::Enum) return std::string(enumerant_name(operand.kind, word));
  if (operand.category != OperandCategory::String) return sentence("{}", {word});
  const std::string_view text = instruction.string_at(operand.offset);
  return text.empty() ? "_" : std::string(text);
}

std::optional<std::string> patterned_name(const IdNames& names, Instruction instruction) {
  if (instruction.flaw() != Flaw::None || !may_suggest_name(instruction.opcode())) return std::nullopt;
  std::string name;
  for (const char character : name_pattern(instruction.opcode())) {
    if (character >= '0' && character <= '9') {
      name += name_part(names, instruction, instruction.operands()[character - '0']);
    } else {
      name += character;
    }
  }
  return name;
}

}  // namespace

bool may_suggest_name(Op opcode) {
  return opcode == Op::Name || opcode == Op::Decorate || opcode == Op::TypeInt || opcode == Op::TypeFloat ||
         opcode == Op::Constant || !name_pattern(opcode).empty();
}

Id named_by(Instruction instruction) {
  const bool names_target = instruction.opcode() == Op::Name || instruction.opcode() == Op::Decorate;
  return names_target ? instruction.argument(0) : instruction.result();
}

std::optional<std::string> suggested_name(const Module& module, const IdNames& names, Instruction instruction) {
  switch (instruction.opcode()) {
    case Op::Name: return std::string(instruction.string_at(2));
    case Op::Decorate: return built_in_name(instruction);
    case Op::TypeInt: return integer_name(number_format(instruction));
    case Op::TypeFloat: return float_name(number_format(instruction));
    case Op::Constant: return constant_name(module, names, instruction);
    default: return patterned_name(names, instruction);
  }
}

}  // namespace spirv
