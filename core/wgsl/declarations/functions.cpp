// A function that is one entry point and nothing else becomes that entry point. Any other is called by one.
#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "wgsl/declarations/stage.h"
#include "wgsl/flow/block_writer.h"
#include "wgsl/operations/operation.h"
#include "wgsl/program/textures.h"

namespace spirv::wgsl {
namespace {

/// Chromium's limit.
constexpr std::size_t most_parameters = 255;
constexpr std::size_t longest_signature_line = 100;
constexpr std::size_t usual_statements = 32;

void print_stage(Printer& out, const Signature& signature) {
  {
    const Printer::Stating stating(out, signature.entry_point->instruction);
    out << "@" << stage_name(stage_of(signature.entry_point->model));
    for (std::size_t at = 0; at < signature.workgroup_size.size(); ++at) {
      out << (at == 0 ? " @workgroup_size(" : ", ") << signature.workgroup_size[at];
    }
    if (!signature.workgroup_size.empty()) out << ")";
  }
  out << "\n";
}

void print_signature(Printer& out, const Signature& signature) {
  if (signature.entry_point) print_stage(out, signature);
  std::size_t width = signature.name->text.size() + signature.result.size();
  for (const Parameter& it : signature.parameters)
    width += it.attributes.size() + it.name->text.size() + it.type.size() + 4;
  const bool is_tall = width > longest_signature_line && signature.parameters.size() > 1;
  const Printer::Stating stating(out, signature.instruction);
  out << "fn ";
  out.print(*signature.name->symbol, Role::Declaration);
  out << "(";
  for (const Parameter& parameter : signature.parameters) {
    out << (is_tall ? "\n  " : &parameter == signature.parameters.data() ? "" : ", ");
    const Symbol& name = *parameter.name->symbol;
    const Printer::Stating declaring(out, name.id == 0 ? none : name.index);
    out << parameter.attributes;
    out.print(name, Role::Declaration);
    out << ": " << parameter.type << (is_tall ? "," : "");
  }
  out << (is_tall ? "\n)" : ")") << (signature.result.empty() ? "" : " -> ") << signature.result;
}

void add_handle_parameter(Body& body, Signature& signature, Id id) {
  const OpaqueTypes types = opaque_types_of(body.program, id);
  body.refuse_if(types.problem);
  const std::string stem = body.program.stem(id);
  Spelling spelling{body.local(id, stem)};
  signature.parameters.push_back(
      {"", spelling.expression, types.texture.empty() ? types.sampler : body.syntax.keep(types.texture)});
  if (!types.texture.empty() && !types.sampler.empty()) {
    spelling.sampler = body.local(id, stem + "_sampler");
    signature.parameters.push_back({"", spelling.sampler, types.sampler});
  }
  body.define(id, spelling);
}

void add_parameter(Body& body, Signature& signature, Instruction parameter) {
  Program& program = body.program;
  const Id id = parameter.result();
  const Type& type = body.types[parameter.type()];
  body.current = parameter.index();
  if (is_handle(type)) return add_handle_parameter(body, signature, id);
  const bool is_pointer = type.kind == Type::Kind::Pointer;
  const Expression name =
      program.declare(id, {.name = program.names.local(program.stem(id)), .is_pointer = is_pointer});
  if (!is_pointer) {
    body.refuse_if(type.problem);
    signature.parameters.push_back({"", name, body.types.name(type)});
    return body.define(id, {name});
  }
  const Reference reference = parameter_reference(body, parameter, body.syntax.prefix("*", name));
  signature.parameters.push_back({"", name, body.syntax.keep(pointer_type(program, reference))});
  body.define(id, {.reference = body.syntax.make(reference)});
}

/// naga wants a `return` after a loop, even after one that only a `return` leaves.
bool ends_in_loop(const Statements& statements) {
  if (statements.empty()) return false;
  const Statement& last = statements.back();
  if (last.kind == Statement::Kind::Switch) return std::ranges::any_of(last.body, ends_in_loop, &Statement::body);
  return last.kind == Statement::Kind::Loop || ends_in_loop(last.body) || ends_in_loop(last.other);
}

class FunctionWriter {
 public:
  FunctionWriter(Program& program, Expression startup)
      : program_(program), startup_(startup), modes_(program), uniformity_(program) {}

  void write_function(FunctionIndex index, Expression name, const EntryPoint* entry_point) {
    const Function& function = program_.module.functions()[index];
    Body body(program_, program_.calls[index].stages);
    Statements statements;
    statements.reserve(std::min<std::size_t>(function.end - function.begin, usual_statements));
    const Body::Scope scope(body, statements);
    Signature signature{.name = name, .instruction = function.begin, .entry_point = entry_point};
    for (const Instruction parameter : parameters_of(program_.module, function))
      add_parameter(body, signature, parameter);
    body.current = function.begin;
    if (const Type& result = body.types[program_.module[function.begin].type()]; result.kind != Type::Kind::Void) {
      body.refuse_if(result.problem);
      signature.result = body.types.name(result);
    }
    if (signature.parameters.size() > most_parameters) body.refuse(why::many_parameters);
    if (entry_point) begin_entry_point(body, signature);
    body.current = function.begin;
    if (function.block_count == 0) {
      body.refuse(why::imported);
    } else {
      write_blocks(body, index, signature.stage_result, statements);
    }
    std::vector<Expression> parameters;
    parameters.reserve(signature.parameters.size());
    for (const Parameter& parameter : signature.parameters) parameters.push_back(parameter.name);
    uniformity_.add_function(index, parameters, statements);
    print(body, signature, statements);
  }

  /// An entry point that calls its function.
  void write_wrapper(const EntryPoint& entry_point, Expression name) {
    Body body(program_, stage_of(entry_point.model));
    Statements statements;
    const Body::Scope scope(body, statements);
    Signature signature{.name = name, .instruction = entry_point.instruction, .entry_point = &entry_point};
    begin_entry_point(body, signature);
    const Expression callee = body.handle(entry_point.function).expression;
    body.emit(evaluation(body.syntax.invoke(callee->text, {}, callee->symbol)));
    if (signature.stage_result) body.emit({Statement::Kind::Return, nullptr, signature.stage_result});
    print(body, signature, statements);
  }

  void finish() { uniformity_.refuse_divergent_barriers(); }

 private:
  void begin_entry_point(Body& body, Signature& signature) {
    const EntryPoint& entry_point = *signature.entry_point;
    body.current = entry_point.instruction;
    const Instruction function = program_.module.definition(entry_point.function);
    const spirv::Type type = program_.source_types[as<ops::Function>(function).function_type()];
    const bool is_plain = function.opcode() == Op::Function && body.types[function.type()].kind == Type::Kind::Void &&
                          type.is(TypeKind::Function) && type.parameters().empty();
    if (!is_plain) body.refuse(why::entry_signature);
    program_.report.translation.entry_points.push_back(
        {entry_point.name, std::string(signature.name->text), stage_name(stage_of(entry_point.model)),
         static_cast<std::uint32_t>(&entry_point - program_.facts.entry_points().data())});
    if (startup_) body.emit(evaluation(startup_));
    connect_stage(body, signature, modes_.replaces_depth(entry_point));
    modes_.set_workgroup_size(body, signature);
  }

  void write_blocks(Body& body, FunctionIndex index, Expression stage_result, Statements& statements) {
    BlockWriter writer(body, index, stage_result);
    const std::size_t opening = statements.size();
    if (const std::optional<Unsupported> failure = write_structured(writer)) {
      program_.report.refuse(failure->instruction, failure->reason);
      statements.resize(opening);
      // The text is no program now, so it may as well have the names that the failed attempt took.
      program_.names.begin_scope();
      return write_labelled(writer);
    }
    sink_variables(statements);
    const bool may_fall_off = polish(body.syntax, statements) & Proceeds;
    const Statement last = writer.idle_return();
    if (last.value && (may_fall_off || ends_in_loop(statements))) statements.push_back(last);
    if (!last.value && !statements.empty() && statements.back().kind == Statement::Kind::Return) statements.pop_back();
  }

  void print(Body& body, const Signature& signature, Statements& statements) {
    statements.insert(statements.begin(), body.prologue.begin(), body.prologue.end());
    Printer& out = program_.functions;
    out.begin_paragraph();
    print_signature(out, signature);
    out << " ";
    const InstructionIndex too_deep = print_body(out, statements);
    if (too_deep != none) program_.report.refuse(too_deep, why::deep_statement);
  }

  Program& program_;
  Expression startup_;
  ExecutionModes modes_;
  Uniformity uniformity_;
};

}  // namespace

void declare_functions(Program& program, std::span<const Expression> entry_names, Expression startup) {
  const std::span<const Function> functions = program.module.functions();
  const std::span<const EntryPoint> entry_points = program.facts.entry_points();
  std::vector<const EntryPoint*> own_entry_point(functions.size());
  std::vector<Expression> names(functions.size());
  std::vector<std::size_t> wrapped;
  for (std::size_t at = 0; at < entry_points.size(); ++at) {
    if (!entry_names[at]) continue;
    const FunctionIndex function = program.module.find_function(entry_points[at].function);
    if (function == none || !program.calls[function].is_one_entry_point()) {
      wrapped.push_back(at);
      continue;
    }
    own_entry_point[function] = &entry_points[at];
    names[function] = program.declare(functions[function].id, {entry_names[at]->text});
  }
  for (FunctionIndex index = 0; index < functions.size(); ++index) {
    const Id id = functions[index].id;
    if (!names[index]) names[index] = program.declare(id, {program.names.global(program.stem(id, "function"))});
    Body outside(program, 0);
    outside.current = functions[index].begin;
    outside.define(id, {names[index]});
  }
  FunctionWriter writer(program, startup);
  for (FunctionIndex index = 0; index < functions.size(); ++index)
    writer.write_function(index, names[index], own_entry_point[index]);
  for (const std::size_t at : wrapped) writer.write_wrapper(entry_points[at], entry_names[at]);
  writer.finish();
}

}  // namespace spirv::wgsl
