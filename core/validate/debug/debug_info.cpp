#include <algorithm>
#include <array>

#include "validate/debug/codes.h"
#include "validate/debug/debug_rules.h"

// OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo number their shared instructions alike, so one table serves
// both.

namespace spirv::validate {
namespace {

using enum ShaderDebugOp;

/// What an operand has to be. A number is a literal in OpenCL's set, where there is nothing to check.
enum Wanted : std::uint8_t {
  anything,
  string,
  number,
  specializable,
  constant,
  constant_or_none,
  bit_size,
  vector_size,
  array_size,
  integer,
  value_index,
  storage,
  global_value,
  function_or_none,
  data_type,
  any_type,
  return_type,
  record,
  scope,
  members,
  template_target,
  template_parameter,
  // From here on, each is one instruction.
  source,
  basic_type,
  vector_type,
  function_type,
  composite,
  member,
  unit,
  function,
  declaration,
  inlined_at,
  local_variable,
  operation,
  expression,
};

constexpr ShaderDebugOp exact[] = {
    DebugSource,        DebugTypeBasic,       DebugTypeVector, DebugTypeFunction,        DebugTypeComposite,
    DebugTypeMember,    DebugCompilationUnit, DebugFunction,   DebugFunctionDeclaration, DebugInlinedAt,
    DebugLocalVariable, DebugOperation,       DebugExpression,
};

enum class In : std::uint8_t { Both, OpenCl, Shader };

struct Row {
  ShaderDebugOp opcode;
  /// The last goes on where the grammar repeats it.
  std::array<Wanted, 11> operands;
  In set = In::Both;
};

constexpr Row rows[] = {
    {DebugCompilationUnit, {number, number, source, number}},
    {DebugTypeBasic, {string, constant, number, number, number}},
    {DebugTypePointer, {data_type, number, number}},
    {DebugTypeQualifier, {data_type, number}},
    {DebugTypeArray, {data_type, array_size}},
    {DebugTypeVector, {basic_type, vector_size}},
    {DebugTypedef, {string, basic_type, source, number, number, scope}},
    {DebugTypeFunction, {number, return_type, any_type}},
    {DebugTypeEnum, {string, data_type, source, number, number, scope, bit_size, number, constant, string}},
    {DebugTypeComposite, {string, anything, source, number, number, scope, string, constant_or_none, number, members}},
    {DebugTypeMember,
     {string, any_type, source, number, number, composite, constant, constant, number, constant},
     In::OpenCl},
    {DebugTypeMember, {string, any_type, source, number, number, constant, constant, number, constant}, In::Shader},
    {DebugTypeInheritance, {record, record, constant, constant, number}, In::OpenCl},
    {DebugTypeInheritance, {composite, constant, constant, number}, In::Shader},
    {DebugTypeTemplate, {template_target, template_parameter}},
    {DebugTypeTemplateParameter, {string, data_type, constant_or_none, source, number, number}},
    {DebugGlobalVariable, {string, data_type, source, number, number, scope, string, global_value, anything, member}},
    {DebugFunctionDeclaration, {string, function_type, source, number, number, scope, string, number}},
    {DebugFunction,
     {string, function_type, source, number, number, scope, string, number, number, function_or_none, declaration},
     In::OpenCl},
    {DebugFunction,
     {string, function_type, source, number, number, scope, string, number, number, declaration},
     In::Shader},
    {DebugLexicalBlock, {source, number, number, scope, string}},
    {DebugScope, {scope, inlined_at}},
    {DebugInlinedAt, {number, scope, inlined_at}},
    {DebugLocalVariable, {string, any_type, source, number, number, scope, number, number}},
    {DebugDeclare, {local_variable, storage, expression, integer}},
    {DebugValue, {local_variable, anything, expression, value_index}},
    {DebugOperation, {number, number}},
    {DebugExpression, {operation}},
    {DebugSource, {string, string}},
    {DebugFunctionDefinition, {function, anything}},
    {DebugSourceContinued, {string}},
    {DebugLine, {source, number, number, number, number}},
    {DebugBuildIdentifier, {string, number}},
    {DebugStoragePath, {string}},
    {DebugEntryPoint, {function, unit, string, string}},
    {DebugTypeMatrix, {vector_type, vector_size, anything}},
    {DebugTypeVectorIdEXT, {basic_type, specializable}},
    {DebugTypeCooperativeMatrixKHR, {basic_type, specializable, specializable, specializable, specializable}},
};

/// What an operand names.
struct Found {
  const Context& context;
  Instruction at;

  Found operand(std::size_t position) const { return {context, context.definition(at.argument(2 + position))}; }
  ExtSet set() const {
    return is_extended(at.opcode()) ? context.module().extended_set(at.argument(0)) : ExtSet::Unknown;
  }
  ShaderDebugOp opcode() const {
    return ShaderDebugOp{set() == ExtSet::ShaderDebug || set() == ExtSet::OpenClDebug ? at.argument(1) : none};
  }
  bool is(std::initializer_list<ShaderDebugOp> opcodes) const { return std::ranges::contains(opcodes, opcode()); }
  bool is_variable() const { return is({DebugLocalVariable, DebugGlobalVariable}); }
  bool is_plain_integer() const { return at.opcode() == Op::Constant && type().is_int(); }
  Type type() const { return context.result_type(at); }
  /// An operand that is a literal in one set and a constant in the other.
  Word number_at(std::size_t position) const {
    return set() == ExtSet::OpenClDebug ? at.argument(2 + position) : operand(position).at.argument(0);
  }
  bool is_type() const {
    return opcode() == DebugInfoNone || (opcode() >= DebugTypeBasic && opcode() <= DebugTypeTemplate) ||
           is({DebugTypeMatrix, DebugTypeVectorIdEXT, DebugTypeCooperativeMatrixKHR});
  }
  bool is_template_parameter() const { return is({DebugTypeTemplateParameter, DebugTypeTemplateTemplateParameter}); }
  bool is_array_size(bool is_shader) const;
};

bool Found::is_array_size(bool is_shader) const {
  if (is_variable()) {
    const Found basic = operand(1);
    const Word bits = basic.operand(1).at.argument(0);
    return basic.is({DebugTypeBasic}) && (bits == 32 || bits == 64) &&
           basic.number_at(2) == std::to_underlying(ShaderDebugDebugBaseTypeAttributeEncoding::Unsigned);
  }
  if (!type().is_int() || type().width() < 32) return false;
  // A shader's runtime array has the size 0.
  if (is_shader) return at.opcode() == Op::Constant || context.constants().is_specializable(at.result());
  return at.opcode() == Op::Constant && at.argument(0) != 0;
}

/// What the operand has to be, if it is not that.
const char* unmet(const Found& found, Wanted wanted, bool is_shader) {
  const auto unless = [](bool holds, const char* words) { return holds ? nullptr : words; };
  const Op opcode = found.at.opcode();
  const Id id = found.at.result();
  const bool is_none = found.is({DebugInfoNone});
  const Type type = found.type();
  switch (wanted) {
    case string: return unless(opcode == Op::String, "an OpString");
    case number: return unless(unsigned_constant(found.context, id).has_value(), "a 32-bit unsigned OpConstant");
    case specializable:
      return unless((opcode == Op::Constant || found.context.constants().is_specializable(id)) && type.is_int() &&
                        type.width() == 32 && !type.is_signed(),
                    "a 32-bit unsigned constant");
    case constant: return unless(opcode == Op::Constant, "an OpConstant");
    case constant_or_none: return unless(opcode == Op::Constant || is_none, "an OpConstant or DebugInfoNone");
    case bit_size:
      return unless(found.is_plain_integer() && found.at.argument(0) != 0, "an integer OpConstant above 0");
    case vector_size:
      return unless(unsigned_constant(found.context, id).value_or(0) - 1 < 4,
                    "a 32-bit unsigned OpConstant from 1 to 4");
    case array_size:
      return unless(found.is_array_size(is_shader),
                    "a length: a 32- or 64-bit integer constant or unsigned debug variable");
    case integer: return unless(type.is_int(), "an integer");
    case value_index:
      return unless(found.is_plain_integer() || found.is_variable(), "an integer OpConstant or a debug variable");
    case storage: return unless(is_variable(opcode) || opcode == Op::FunctionParameter, "a variable or a parameter");
    case global_value:
      return unless(is_variable(opcode) || is_constant(opcode) || is_none, "a variable, a constant or DebugInfoNone");
    case function_or_none: return unless(opcode == Op::Function || is_none, "an OpFunction or DebugInfoNone");
    case data_type: return unless(found.is_type(), "a debug type");
    case any_type:
    case return_type:
      return unless(
          found.is_type() || found.is_template_parameter() || (wanted == return_type && opcode == Op::TypeVoid),
          "a debug type or a template parameter");
    case record:
      return unless(found.is({DebugTypeComposite}) &&
                        found.number_at(1) != std::to_underlying(ShaderDebugDebugCompositeType::Union),
                    "a DebugTypeComposite for a class or a struct");
    case scope:
      return unless(found.is({DebugCompilationUnit, DebugFunction, DebugLexicalBlock, DebugTypeComposite}),
                    "a DebugCompilationUnit, DebugFunction, DebugLexicalBlock or DebugTypeComposite");
    case members:
      return unless(found.is({DebugTypeMember, DebugFunction, DebugTypeInheritance}),
                    "a DebugTypeMember, DebugFunction or DebugTypeInheritance");
    case template_target:
      return unless(found.is({DebugTypeComposite, DebugFunction}), "a DebugTypeComposite or DebugFunction");
    case template_parameter: return unless(found.is_template_parameter(), "a template parameter");
    default: return nullptr;
  }
}

bool check_operand(Context& context, const Extended& one, std::size_t position, Wanted wanted) {
  if (one.operand(position).category != OperandCategory::Id) {
    if (wanted != vector_size || one[position] - 1 < 4) return true;
    context
        .error(code::debug_operand, one.at, "The Component Count of DebugTypeVector has to be from 1 to 4, and is {}.",
               {one[position]})
        .mark_argument(2 + position);
    return false;
  }
  const Found found{context, context.definition(one[position])};
  if (!context.is_trusted(one[position])) return false;
  if (wanted >= source) {
    const ShaderDebugOp opcode = exact[wanted - source];
    if (found.opcode() == opcode) return true;
    const std::string words = sentence("a {}", {find_instruction(one.set, std::to_underlying(opcode))->name});
    report_debug_operand(context, one, position, words.c_str());
    return false;
  }
  const char* words = unmet(found, wanted, one.set == ExtSet::ShaderDebug);
  if (words) report_debug_operand(context, one, position, words);
  return !words;
}

}  // namespace

bool check_debug_info_operands(Context& context, const Extended& one) {
  const In own = one.set == ExtSet::ShaderDebug ? In::Shader : In::OpenCl;
  const Row* row = std::ranges::find_if(rows, [&](const Row& other) {
    return other.opcode == ShaderDebugOp{one.spec.opcode} && (other.set == In::Both || other.set == own);
  });
  if (row == std::end(rows)) return true;
  bool are_right = true;
  for (std::size_t position = 0; position < one.size(); ++position) {
    are_right = check_operand(context, one, position, row->operands[one.listed_at(position)]) && are_right;
  }
  return are_right;
}

}  // namespace spirv::validate
