#include "wgsl/program/helpers.h"

namespace spirv::wgsl {
namespace {

std::string_view substitute(Types& types, char letter, const Type& type) {
  switch (letter) {
    case 'E': return types.name(*type.element);
    case 'B': return types.name(types.numeric(Scalar::Bool, type.count));
    case 'U': return types.name(types.numeric(Scalar::Unsigned, type.count));
    case 'F': return types.name(types.numeric(Scalar::Float, type.count));
    default: return types.name(type);
  }
}

}  // namespace

Expression call_helper(Program& program, const Helper& helper, const Type& type, Expressions arguments,
                       std::string_view extra) {
  const std::string stem = sentence("{}_{}", {helper.name, identifier_from(program.types.name(type))});
  Expression& declared = program.declared_once[program.syntax.text("{} {}", {stem, extra})];
  if (!declared) {
    declared = program.syntax.literal(program.names.global(stem));
    program.helpers.begin_paragraph();
    program.helpers << "fn " << declared->text;
    std::string_view rest = helper.source;
    for (std::size_t hole = 0; (hole = rest.find('$')) != std::string_view::npos; rest.remove_prefix(hole + 2)) {
      const char letter = rest[hole + 1];
      program.helpers << rest.substr(0, hole) << (letter == 'X' ? extra : substitute(program.types, letter, type));
    }
    program.helpers << rest << "\n";
  }
  return program.syntax.invoke(declared->text, arguments);
}

void declare_function(Program& program, std::string_view name, std::string_view signature, const Statements& body) {
  program.helpers.begin_paragraph();
  program.helpers << "fn " << name << signature << " ";
  print_body(program.helpers, body);
}

}  // namespace spirv::wgsl
