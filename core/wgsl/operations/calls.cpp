#include "wgsl/operations/operation.h"
#include "wgsl/program/textures.h"

namespace spirv::wgsl {
namespace {

/// Chromium's limit. It also bounds the search for two arguments that alias.
constexpr std::size_t most_arguments = 255;

void pass_handle(Body& body, Id argument, Instruction parameter, std::vector<Expression>& arguments) {
  const Spelling handle = body.handle(argument);
  const OpaqueTypes given = opaque_types_of(body.program, argument);
  const OpaqueTypes wanted = opaque_types_of(body.program, parameter.result());
  if (given.texture != wanted.texture || given.sampler != wanted.sampler) {
    body.refuse(why::texture_argument);
  }
  arguments.push_back(handle.expression);
  if (handle.sampler) arguments.push_back(handle.sampler);
}

Expression pass_pointer(Body& body, Id argument, Instruction parameter) {
  const Reference& given = body.reference(argument);
  if (given.is_component || given.column) body.refuse(why::component_argument);
  const Reference wanted = parameter_reference(body, parameter, given.place);
  if (!is_same(*given.type, *wanted.type) || pointer_type(body.program, given) != pointer_type(body.program, wanted)) {
    body.refuse(why::pointer_argument);
  }
  if (given.place->depth > 1 && !given.place->is(Node::Kind::Prefix, "*"))
    body.program.report.need(Directive::PointerParameters);
  return body.syntax.address_of(given.place);
}

/// WGSL forbids a function two ways to one variable if either writes. This does not ask which ones write.
void check_aliases(Body& body, std::span<const InstructionIndex> roots) {
  const auto is_repeated = [&](InstructionIndex root) { return std::ranges::count(roots, root) > 1; };
  if (body.program.usage.passes_named_global(body.current) || std::ranges::any_of(roots, is_repeated))
    body.refuse(why::aliased_arguments);
}

Outcome call(Body& body, const Operation& operation) {
  Program& program = body.program;
  const FunctionIndex callee = program.module.find_function(operation[0]);
  if (callee == none) return cannot(why::not_a_function);
  const Function& function = program.module.functions()[callee];
  const std::vector<Instruction> parameters = parameters_of(program.module, function, operation.arguments.size());
  if (parameters.size() + 1 != operation.arguments.size()) return cannot(why::argument_count);
  if (parameters.size() > most_arguments) return cannot(why::many_parameters);
  if (program.calls[callee].is_recursive) body.refuse(why::recursion);
  if (!is_same(operation.type, body.types[program.module[function.begin].type()])) body.refuse(why::return_type);

  std::vector<Expression> arguments;
  std::vector<InstructionIndex> roots;
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const Id argument = operation[at + 1];
    const Type& type = body.types[parameters[at].type()];
    if (is_handle(type)) {
      pass_handle(body, argument, parameters[at], arguments);
    } else if (type.kind == Type::Kind::Pointer) {
      arguments.push_back(pass_pointer(body, argument, parameters[at]));
      roots.push_back(program.usage.root(argument));
    } else {
      arguments.push_back(body.operand(argument, type));
    }
  }
  check_aliases(body, roots);
  const Expression name = body.handle(operation[0]).expression;
  return body.syntax.invoke(name->text, arguments, name->symbol);
}

Outcome demote(Body& body, const Operation& /*operation*/) {
  body.allow_only_in(Fragment, why::discard_in);
  body.emit(line("discard;"));
  return nullptr;
}

constexpr Rule rules[] = {
    {Op::FunctionCall, call, "", Scalar::None, Moves},
    {Op::DemoteToHelperInvocation, demote},
    // Control flow adds the return.
    {Op::Kill, demote},
    {Op::TerminateInvocation, demote},
};

}  // namespace

Rules call_rules() { return rules; }

Reference parameter_reference(Body& body, Instruction parameter, Expression place) {
  Program& program = body.program;
  const Type& pointer = body.types[parameter.type()];
  const Type& type = *pointer.element;
  const StorageClass storage = pointer.source.storage_class();
  const std::uint8_t access = program.usage.access(parameter.result());
  const bool is_buffer = storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer;
  if (!is_buffer && storage != StorageClass::Workgroup) {
    const bool is_private =
        storage == StorageClass::Private || storage == StorageClass::Input || storage == StorageClass::Output;
    body.refuse_if(type.problem);
    if (is_private || storage == StorageClass::Function)
      return reference_to(place, type, nullptr, is_private ? "private" : "function");
    const std::string_view name = enumerant_name(OperandKind::StorageClass, std::to_underlying(storage));
    body.refuse(Reason(why::parameter_storage, {name}));
    return reference_to(place, type, nullptr, body.syntax.keep(snake_case(name)));
  }
  program.report.need(Directive::PointerParameters);
  const Layout& layout = program.layouts.of(type, access, is_buffer);
  body.refuse_if(storage != StorageClass::StorageBuffer && type.problem ? type.problem : layout.problem);
  Reference reference = reference_to(place, type, &layout,
                                     !is_buffer                         ? "workgroup"
                                     : storage == StorageClass::Uniform ? "uniform"
                                                                        : "storage");
  reference.is_writable = !is_buffer || (storage == StorageClass::StorageBuffer && (access & Written));
  return reference;
}

}  // namespace spirv::wgsl
