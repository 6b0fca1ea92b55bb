#include "reflect/reflection.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "reflect/descriptors.h"
#include "reflect/member_use.h"

namespace spirv::reflect {
namespace {

Type data_type(const Types& types, Instruction variable) {
  return variable.opcode() == Op::Variable ? types[variable.type()].pointee()
                                           : types[as<ops::UntypedVariableKHR>(variable).data_type()];
}

bool has_initializer(Instruction variable) {
  return variable.arguments().size() > (variable.opcode() == Op::Variable ? 1 : 2);
}

class Reflector {
 public:
  explicit Reflector(const Facts& facts)
      : facts_(facts),
        module_(facts.module()),
        walker_(module_, facts.declarations()),
        parameters_(find_parameters(module_)),
        // Real modules take a small part of each.
        room_(100'000 + static_cast<std::int64_t>(module_.words().size())),
        steps_(4'000'000 + 16 * static_cast<std::int64_t>(module_.words().size())) {}

  Reflection reflect() && {
    for (const InstructionIndex index : module_.globals()) add_global(module_[index]);
    found_.is_complete = add_members(facts_, found_.fields, room_);
    for (const WorkgroupSize& size : find_workgroup_sizes(facts_)) add_stage(size);
    found_.is_complete &= !room_.is_spent() && !steps_.is_spent() && !module_.has_unexplained_words();
    return std::move(found_);
  }

 private:
  FieldIndex add_root(Id owner, Type type) {
    const FieldIndex index = found_.fields.size();
    found_.fields.push_back({.type = type, .owner = owner, .root = index});
    return roots_[owner] = index;
  }

  void add_global(Instruction global) {
    if (module_.index_of(global.result()) != global.index()) return;
    if (is_variable(global.opcode())) return add_variable(global);
    const Type type = facts_.types().declared_by(global);
    const Type pointee = type.pointee();
    if (type.storage_class() == StorageClass::PhysicalStorageBuffer && pointee.is_struct() &&
        !roots_.contains(pointee.id())) {
      found_.addressed.push_back(add_root(pointee.id(), pointee));
    }
    if (is_constant(global.opcode()) && facts_.annotations().has(global.result(), Decoration::SpecId))
      found_.specialization_constants.push_back(global);
  }

  void add_variable(Instruction variable) {
    const Type type = data_type(facts_.types(), variable);
    const StorageClass storage = storage_class(variable);
    const std::string_view descriptor = descriptor_type(facts_.annotations(), variable, type);
    if (!descriptor.empty()) {
      found_.descriptors.push_back({add_root(variable.result(), type), descriptor});
    } else if (storage == StorageClass::PushConstant) {
      found_.push_constants.push_back(add_root(variable.result(), type));
    } else if (storage == StorageClass::ShaderRecordBufferKHR) {
      found_.shader_records.push_back(add_root(variable.result(), type));
    } else if (storage == StorageClass::Input || storage == StorageClass::Output ||
               storage == StorageClass::Workgroup) {
      add_root(variable.result(), type);
    }
  }

  void add_stage(const WorkgroupSize& size) {
    const std::uint32_t index = found_.stages.size();
    const EntryPoint& entry = facts_.entry_points()[index];
    Stage& stage = found_.stages.emplace_back();
    stage.workgroup_size = size;
    if (steps_.is_spent()) return;
    const std::span<const DeclarationIndex> reached = walker_.walk(entry.function);
    steps_.spend(4 * reached.size());
    std::vector<FieldIndex> named;
    for (const DeclarationIndex node : reached) {
      const Declaration& declaration = facts_.declarations().nodes[node];
      if (declaration.kind == DeclarationKind::Function) stage.functions.push_back(declaration.id);
      if (const FieldIndex root = root_of_variable(declaration.id); root != none) named.push_back(root);
    }
    std::ranges::sort(named);

    const ReachedCode reached_code(facts_, reached);
    const EntryCode code{facts_, reached_code, parameters_, steps_};
    MemberUse use(code, roots_, found_.fields, index);
    std::vector<TextureRead> texture_reads;
    for (const FieldIndex root : named) {
      const Field& field = found_.fields[root];
      const StorageClass storage = storage_class(variable_of(root));
      if (storage == StorageClass::Workgroup) {
        stage.shared.push_back(root);
        continue;
      }
      if (storage != StorageClass::Input && storage != StorageClass::Output) stage.bound.push_back(field.owner);
      const Type element = field.type.without_arrays();
      const Accesses accesses = find_accesses(facts_, reached_code, parameters_, variable_of(root), steps_.left);
      for (const AccessSite& site : accesses.sites) {
        use.record(root, site);
        if (element.is_image_or_sampler() && site.kind == AccessKind::Read)
          texture_reads.push_back({field.owner, element.is(TypeKind::Sampler), site.through, site.instruction});
      }
    }
    stage.samplings = find_samplings(code, texture_reads);
    add_interface(entry, std::move(named), use, stage);
  }

  /// A variable counts whether the entry point only lists it or, in a broken module, only uses it.
  void add_interface(const EntryPoint& entry, std::vector<FieldIndex> roots, MemberUse& use, Stage& stage) {
    for (const Id id : entry.unused) {
      if (const FieldIndex root = root_of_variable(id); root != none) roots.push_back(root);
    }
    std::ranges::sort(roots);
    roots.erase(std::ranges::unique(roots).begin(), roots.end());
    for (const FieldIndex root : roots) {
      const StorageClass storage = storage_class(variable_of(root));
      if (storage != StorageClass::Input && storage != StorageClass::Output) continue;
      const bool is_output = storage == StorageClass::Output;
      if (is_output && has_initializer(variable_of(root)) && !steps_.is_spent()) use.mark_whole(root, &Field::writers);
      add_stage_items(facts_, found_.fields, root, entry.model, room_, is_output ? stage.outputs : stage.inputs);
    }
  }

  FieldIndex root_of_variable(Id id) const {
    const auto root = roots_.find(id);
    return root != roots_.end() && is_variable(module_.definition(id).opcode()) ? root->second : none;
  }

  Instruction variable_of(FieldIndex root) const { return module_.definition(found_.fields[root].owner); }

  const Facts& facts_;
  const Module& module_;
  ReachWalker walker_;
  Adjacency parameters_;
  Allowance room_;
  Allowance steps_;
  std::map<Id, FieldIndex> roots_;
  Reflection found_;
};

}  // namespace

Reflection reflect(const Facts& facts) { return Reflector(facts).reflect(); }

}  // namespace spirv::reflect
