#include "validate/interface/built_in_table.h"
#include "validate/interface/codes.h"
#include "validate/interface/interface_rules.h"

namespace spirv::validate {
namespace {

void check_struct(Context& context, Type type, BuiltIns all) {
  const BuiltIns own = built_ins_on(all, type.id());
  if (!own.empty() && own.size() < type.count()) {
    std::uint32_t plain = 0;
    while (plain < own.size() && own[plain].target.member == plain) ++plain;
    context
        .error(code::built_in_block, type.declaration(),
               "A struct's members are all built in or none is, and {}{} is not, though member {} is {}.",
               {member_of(context, {type.id(), plain}), Ref{type.id()}, own[0].target.member, BuiltIn{own[0].value}})
        .mark_argument(plain)
        .related(own[0].at);
  }
  for (const Type member : type.members()) {
    if (!member.is_struct() || built_ins_on(all, member.id()).empty()) continue;
    context.error(code::built_in_block, type.declaration(), "{} holds built-ins, so it cannot be a member of {}.",
                  {Ref{member.id()}, Ref{type.id()}});
  }
}

/// `at` is a variable, or the type of a pointer to the built-in's struct.
bool check_storage(Context& context, Instruction at, const Decorated& one) {
  const BuiltInRow* row = find_built_in(BuiltIn{one.value});
  const StorageClass storage{at.argument(0)};
  if (!row || (storage == StorageClass::Input ? row->inputs : storage == StorageClass::Output ? row->outputs : 0)) {
    return true;
  }
  context
      .error(code::built_in_storage, at, "The built-in {} belongs in {} storage, and {}{} is in {} storage.",
             {row->built_in,
              !row->outputs ? "Input"
              : row->inputs ? "Input or Output"
                            : "Output",
              member_of(context, one.target), Ref{one.target.id}, storage})
      .mark_argument(0)
      .related(one.at)
      .vuid(row->vuid(row->vuids.storage))
      .as_warning(row->flags & BuiltInRow::advisory);
  return false;
}

void check_for_vulkan(Context& context, const Decorated& one) {
  const BuiltIn built_in{one.value};
  const Instruction target = context.definition(one.target.id);
  const BuiltInRow* row = find_built_in(built_in);
  if (built_in == BuiltIn::VertexId) {
    context.error(code::built_in_storage, one.at, "Vulkan has no built-in VertexId. Use VertexIndex.")
        .mark_argument(one.kind_argument() + 1);
  }
  if (target.opcode() == Op::UntypedVariableKHR && is_descriptor_heap(context, one.target.id) &&
      storage_class(target) != StorageClass::UniformConstant) {
    context
        .error(code::built_in_storage, target,
               "The built-in {} belongs in UniformConstant storage, and {} is in {} storage.",
               {built_in, target, storage_class(target)})
        .vuid(BuiltInRow{built_in}.vuid(built_in == BuiltIn::SamplerHeapEXT ? 11239 : 11241));
  }
  const bool is_heap = built_in == BuiltIn::SamplerHeapEXT || built_in == BuiltIn::ResourceHeapEXT;
  if (one.target.is_member() &&
      (is_heap || built_in == BuiltIn::WorkgroupSize || (row && (row->flags & BuiltInRow::variable_only)))) {
    context.error(code::decoration_target, one.at, "The built-in {} cannot be a member of a struct.", {built_in});
  }
  if (!row) return;
  if (is_variable(target.opcode())) check_storage(context, target, one);

  // Whether the others may be arrays depends on the stage that uses them.
  if (!(row->flags & (BuiltInRow::per_vertex | BuiltInRow::per_primitive))) {
    const Type type = is_constant(target.opcode()) ? context.result_type(target) : held_type(context, one.target);
    if (!row->shape.fits(type)) report_built_in_type(context, one, type, row->shape.words(), row->vuids.type);
  }
  const bool is_level = built_in == BuiltIn::TessLevelOuter || built_in == BuiltIn::TessLevelInner;
  if (is_level && !annotation(context, one.target, Decoration::Patch) &&
      !context.has_on_member(context.type(one.target.id), Decoration::Patch)) {
    context
        .error(code::missing_decoration, one.at, "The built-in {} is one for a whole patch, so {}{} needs Patch too.",
               {built_in, member_of(context, one.target), target})
        .standalone("TessLevelInner", 10880);
  }
}

}  // namespace

Finding report_built_in_type(Context& context, const Decorated& one, Type found, Term wanted, std::uint32_t vuid) {
  if (!found.is_complete()) return {};
  const BuiltInRow& row = *find_built_in(BuiltIn{one.value});
  const Instruction target = context.definition(one.target.id);
  const Finding finding =
      context.error(code::built_in_type, target, "The built-in {} is {}, and {}{} is {}.",
                    {row.built_in, wanted, member_of(context, one.target), target, Described{found.id()}});
  (one.target.is_member() ? finding.mark_argument(one.target.member) : finding.mark_result_type());
  return finding.related(one.at).vuid(row.vuid(vuid)).as_warning(row.flags & BuiltInRow::advisory);
}

void check_built_in_declarations(Context& context, BuiltIns built_ins) {
  if (built_ins.empty()) return;
  for (const Decorated& one : built_ins) {
    if (context.is_vulkan()) check_for_vulkan(context, one);
  }
  check_workgroup_sizes(context, built_ins);
  for (const Type type : context.types().all()) {
    if (type.is_struct() && context.is_trusted(type.id())) check_struct(context, type, built_ins);
    if (!context.is_vulkan()) continue;
    for (const Decorated& one : built_ins_on(built_ins, type.pointee().without_arrays().id())) {
      if (!check_storage(context, type.declaration(), one)) break;
    }
  }
}

}  // namespace spirv::validate
