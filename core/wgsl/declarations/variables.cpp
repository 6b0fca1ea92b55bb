// Global variables other than resources.
#include "wgsl/declarations/declarations.h"
#include "wgsl/declarations/global_writer.h"

namespace spirv::wgsl {
namespace {

bool is_built_in_block(const GlobalWriter& writer) {
  const Program& program = writer.program;
  return writer.type.kind == Type::Kind::Struct && writer.type.count <= 32 && !writer.has_initializer() &&
         program.usage.global(writer.id).members != GlobalUse::whole &&
         program.annotations.has(writer.type.source.id(), Decoration::BuiltIn, 0);
}

/// `gl_PerVertex` becomes the few of its members that are used.
void declare_split(GlobalWriter& writer) {
  Program& program = writer.program;
  const Type& type = writer.type;
  std::vector<Expression> parts(type.count);
  for (std::uint32_t member = 0; member < type.count; ++member) {
    if (!program.usage.global(writer.id).uses_member(member)) continue;
    writer.body.refuse_if(type.part(member).problem);
    parts[member] = writer.new_name(program.types.member_name(type, member), true, true);
    writer.print("var<private>", parts[member], program.types.name(type.part(member)));
  }
  Reference block = reference_to(program.syntax.literal("block"), type, nullptr, "private");
  block.parts = program.syntax.copy<Expression>(parts);
  writer.define(block);
}

void declare_private(GlobalWriter& writer, Statements& startup) {
  writer.body.refuse_if(writer.type.problem);
  const Expression name = writer.new_name(writer.stem(), true, true);
  Expression start = writer.has_initializer() ? writer.body.operand(writer.initializer(), writer.type) : nullptr;
  if (start && start->time == Time::Run) {
    startup.push_back(assignment(name, std::exchange(start, nullptr)));
    startup.back().instruction = writer.variable.index();
  }
  writer.print("var<private>", name, writer.program.types.name(writer.type), start);
  writer.define(reference_to(name, writer.type, nullptr, "private"));
}

void declare_shared(GlobalWriter& writer) {
  Program& program = writer.program;
  Body& body = writer.body;
  body.refuse_if(writer.type.problem);
  body.allow_only_in(Compute, why::workgroup_memory_in);
  // WGSL fills workgroup memory with zeros anyway.
  if (writer.has_initializer() && program.module.definition(writer.initializer()).opcode() != Op::ConstantNull) {
    body.refuse(why::workgroup_initializer);
  }
  if (program.annotations.has(writer.type.source.id(), Decoration::Block)) {
    body.refuse(why::workgroup_aliases);
  }
  const Layout& layout = program.layouts.of(writer.type, writer.access, false);
  const Expression name = writer.new_name(writer.stem(), true, true);
  writer.print("var<workgroup>", name, program.layouts.name(layout));
  writer.define(reference_to(name, writer.type, &layout, "workgroup"));
}

void declare_foreign(GlobalWriter& writer) {
  const std::string_view storage =
      enumerant_name(OperandKind::StorageClass, std::to_underlying(storage_class(writer.variable)));
  if (storage_class(writer.variable) == StorageClass::UniformConstant) writer.body.refuse_if(writer.type.problem);
  writer.body.refuse(Reason(why::variable_storage, {storage}));
  const std::string_view space = writer.program.syntax.keep(snake_case(storage));
  const Expression name = writer.new_name(writer.stem(), true, true);
  const Expression start = writer.has_initializer() ? writer.body.operand(writer.initializer()) : nullptr;
  writer.print(sentence("var<{}>", {space}), name, writer.program.types.name(writer.type), start);
  writer.define(reference_to(name, writer.type, nullptr, space));
}

}  // namespace

GlobalWriter::GlobalWriter(Program& program, Instruction variable)
    : program(program),
      variable(variable),
      id(variable.result()),
      type(*program.types[variable.type()].element),
      access(program.usage.access(id)),
      body(program, program.usage.global(id).stages) {
  body.current = variable.index();
}

std::string GlobalWriter::stem() const {
  const bool is_nameless = program.given.of(id).empty();
  if (!is_nameless || type.kind != Type::Kind::Struct || program.given.of(type.source.id()).empty())
    return program.stem(id);
  const std::string type_stem = program.types.struct_stem(type);
  const std::string name = snake_case(type_stem);
  return name == type_stem ? name + "_data" : name;
}

Expression GlobalWriter::new_name(std::string_view stem, bool is_mutable, bool varies) {
  return program.declare(id, {.name = program.names.global(stem), .is_mutable = is_mutable, .varies = varies});
}

void GlobalWriter::print(std::string_view prefix, Expression name, std::string_view type_name, Expression start) {
  Printer& out = program.variables;
  {
    const Printer::Stating stating(out, variable.index());
    out << prefix << " ";
    out.print(*name->symbol, Role::Declaration);
    out << ": " << type_name;
    if (start) out << " = " << start;
    out << ";";
  }
  out << "\n";
}

void declare_variable(Program& program, Bindings& bindings, Instruction variable, Statements& startup) {
  GlobalWriter writer(program, variable);
  if (variable.opcode() != Op::Variable) writer.body.refuse(why::untyped_variable);
  switch (storage_class(variable)) {
    case StorageClass::Input:
    case StorageClass::Output:
    case StorageClass::Private:
      return is_built_in_block(writer) ? declare_split(writer) : declare_private(writer, startup);
    case StorageClass::Workgroup: return declare_shared(writer);
    default:
      if (!declare_resource(writer, bindings)) declare_foreign(writer);
  }
}

}  // namespace spirv::wgsl
