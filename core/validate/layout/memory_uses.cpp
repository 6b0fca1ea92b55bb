#include <algorithm>

#include "validate/layout/codes.h"
#include "validate/layout/layout_checks.h"

namespace spirv::validate {
namespace {

constexpr Decoration layout_decorations[] = {
    Decoration::Block,        Decoration::BufferBlock, Decoration::Offset,
    Decoration::OffsetIdEXT,  Decoration::ArrayStride, Decoration::ArrayStrideIdEXT,
    Decoration::MatrixStride, Decoration::RowMajor,    Decoration::ColMajor,
};

/// Finds each type that the module puts in memory, and whether that memory asks for a layout or forbids one.
class MemoryUses {
 public:
  explicit MemoryUses(Context& context);
  void visit(Instruction at);
  std::span<const LaidOut> laid_out() const { return laid_out_; }

 private:
  /// A decoration that lays out a type or a part of it.
  struct Evidence {
    Id type = 0;
    const AppliedDecoration* decoration = nullptr;
  };

  Evidence own_evidence(Type type) const;
  Evidence evidence_in(Type type) const { return type ? evidence_[type.index()] : Evidence(); }
  bool has(Type type, Decoration kind) const { return context_.annotations().has(type.id(), kind); }
  bool forbids_layout(StorageClass storage) const;
  void visit_variable(Instruction at);
  void visit_untyped(Instruction at, Type pointer, Type type);
  Type without_descriptor_array(Instruction at, Type type);
  void require_layout(Instruction at, Type type, StorageClass storage);

  Context& context_;
  /// By type.
  std::vector<Evidence> evidence_;
  std::vector<LaidOut> laid_out_;
};

MemoryUses::MemoryUses(Context& context) : context_(context), evidence_(context.types().all().size()) {
  for (const Type type : context.types().all()) {
    // A pointer into a buffer keeps its stride and its pointee's layout wherever it is stored.
    if (type.is_pointer() && !forbids_layout(type.storage_class())) continue;
    Evidence found = own_evidence(type);
    if (!found.decoration) found = evidence_in(type.is_array() ? type.element() : type.pointee());
    for (const Type member : type.members()) found = found.decoration ? found : evidence_in(member);
    evidence_[type.index()] = found;
  }
}

MemoryUses::Evidence MemoryUses::own_evidence(Type type) const {
  // The count wraps from `none`, which is the type itself, to the first member.
  for (std::uint32_t member = none; member == none || member < type.members().size(); ++member) {
    for (const AppliedDecoration& applied : context_.annotations().decorations(type.id(), member)) {
      if (std::ranges::contains(layout_decorations, applied.kind)) return {type.id(), &applied};
    }
  }
  return {};
}

bool MemoryUses::forbids_layout(StorageClass storage) const {
  const bool is_own_memory = storage == StorageClass::Function || storage == StorageClass::Private;
  return storage == StorageClass::UniformConstant || (is_own_memory && context_.is_at_least(5));
}

void MemoryUses::require_layout(Instruction at, Type type, StorageClass storage) {
  const ValidationOptions& options = context_.options();
  const bool is_scalar =
      at.opcode() == Op::AbortKHR ||
      (storage == StorageClass::Workgroup ? options.workgroup_scalar_block_layout : options.scalar_block_layout);
  if (!type.is_aggregate()) return;
  const bool is_extended = storage == StorageClass::Uniform && !options.uniform_buffer_standard_layout &&
                           !has(type, Decoration::BufferBlock);
  laid_out_.push_back({type, at, storage,
                       is_scalar     ? LayoutRule::Scalar
                       : is_extended ? LayoutRule::Std140
                                     : LayoutRule::Std430});
}

Type MemoryUses::without_descriptor_array(Instruction at, Type type) {
  for (const Decoration kind : {Decoration::ArrayStride, Decoration::ArrayStrideIdEXT}) {
    if (!type.is_array() || !has(type, kind) || context_.is_faulted(type.declaration())) continue;
    context_
        .error(code::forbidden_layout, at, "In {}, {} is an array of descriptors, which cannot have an {}.",
               {at, Ref{type.id()}, kind})
        .related(annotation(context_, {type.id()}, kind))
        .standalone("None", 10684);
  }
  return without_outer_array(type);
}

void MemoryUses::visit_variable(Instruction at) {
  using enum StorageClass;
  const StorageClass storage = storage_class(at);
  Type type = held_type(context_, at);
  if (storage == Uniform || storage == StorageBuffer || storage == UniformConstant) {
    type = without_descriptor_array(at, type);
  }
  if (storage == Uniform || storage == StorageBuffer || storage == PushConstant ||
      (storage == Workgroup && type.is_struct() && has(type, Decoration::Block))) {
    // Any other type is refused where the variable is declared.
    if (type.is_struct()) require_layout(at, type, storage);
    return;
  }
  const Evidence found = evidence_in(type);
  if (!found.decoration || (storage != Workgroup && !forbids_layout(storage))) return;
  context_
      .error(code::forbidden_layout, at,
             "{} {} of {} has the decoration {}, which a {} variable's type may not have{}.",
             {found.type == type.id() ? "The type" : "The part", Ref{found.type}, at, found.decoration->kind, storage,
              storage == Workgroup ? " unless it is a Block" : ""})
      .mark_result_type()
      .related(context_.module()[found.decoration->instruction])
      .standalone("None", 10684);
}

void MemoryUses::visit_untyped(Instruction at, Type pointer, Type type) {
  if (!pointer.is_untyped_pointer()) return;
  if (type.is_array() && context_.annotations().is_block(type.element().id())) {
    type = without_descriptor_array(at, type);
  }
  require_layout(at, type, pointer.storage_class());
}

void MemoryUses::visit(Instruction at) {
  const Type result = context_.result_type(at);
  if (at.opcode() == Op::Variable) return visit_variable(at);
  if (result.storage_class() == StorageClass::PhysicalStorageBuffer || at.opcode() == Op::BufferPointerEXT) {
    require_layout(at, result.pointee(), result.storage_class());
  }
  switch (at.opcode()) {
    case Op::UntypedVariableKHR: return visit_untyped(at, result, held_type(context_, at));
    case Op::UntypedAccessChainKHR:
    case Op::UntypedInBoundsAccessChainKHR:
    case Op::UntypedPtrAccessChainKHR:
    case Op::UntypedInBoundsPtrAccessChainKHR: return visit_untyped(at, result, context_.type(at.argument(0)));
    case Op::UntypedArrayLengthKHR:
      return visit_untyped(at, context_.type_of(at.argument(1)), context_.type(at.argument(0)));
    case Op::Load: return visit_untyped(at, context_.type_of(at.argument(0)), result);
    case Op::Store: return visit_untyped(at, context_.type_of(at.argument(0)), context_.type_of(at.argument(1)));
    case Op::AbortKHR: return require_layout(at, context_.type(at.argument(0)), StorageClass{none});
    default: break;
  }
}

void check_layouts(Context& context) {
  if (!context.is_vulkan()) return;
  MemoryUses uses(context);
  for (const Instruction at : context.module()) {
    if (context.is_sound(at) && (at.result() == 0 || context.is_trusted(at.result()))) uses.visit(at);
  }
  if (!context.options().skip_block_layout) check_block_layouts(context, uses.laid_out());
}

}  // namespace

void add_layout_rules(Rules& rules) { rules.on_module(check_layouts); }

}  // namespace spirv::validate
