#include "module/types.h"
#include "wgsl/declarations/declarations.h"
#include "wgsl/operations/operation.h"
#include "wgsl/program/textures.h"

namespace spirv::wgsl {
namespace {

class VariableWriter {
 public:
  VariableWriter(Program& program, Bindings& bindings, Instruction variable)
      : program_(program),
        bindings_(bindings),
        variable_(variable),
        id_(variable.result()),
        type_(*program.types[variable.type()].element),
        access_(program.usage.access(id_)),
        body_(program, program.usage.global(id_).stages) {
    body_.current = variable.index();
  }

  void declare(Statements& startup) {
    const StorageClass storage = storage_class(variable_);
    switch (storage) {
      case StorageClass::Input:
      case StorageClass::Output:
      case StorageClass::Private: return is_built_in_block() ? declare_split() : declare_private(startup);
      case StorageClass::Workgroup: return declare_shared();
      case StorageClass::Uniform:
      case StorageClass::StorageBuffer:
      case StorageClass::PushConstant: return declare_buffer(storage);
      default: return type_.kind == Type::Kind::Opaque ? declare_opaque() : declare_foreign(storage);
    }
  }

 private:
  /// A block without an instance name is called after its type.
  std::string stem() const {
    const bool is_nameless = identifier_from(program_.annotations.name(id_).value_or("")).empty();
    if (!is_nameless || type_.kind != Type::Kind::Struct || !program_.annotations.name(type_.declaration.result()))
      return program_.stem(id_);
    const std::string type_stem = program_.types.struct_stem(type_);
    const std::string name = snake_case(type_stem);
    return name == type_stem ? name + "_data" : name;
  }

  Expression new_name(std::string_view stem, bool is_mutable, bool varies) {
    return program_.declare(id_, {.name = program_.names.global(stem), .is_mutable = is_mutable, .varies = varies});
  }

  void print(std::string_view prefix, Expression name, std::string_view type, Expression start = nullptr) {
    Printer& out = program_.variables;
    {
      const Printer::Stating stating(out, variable_.index());
      out << prefix << " ";
      out.print(*name->symbol, Role::Declaration);
      out << ": " << type;
      if (start) out << " = " << start;
      out << ";";
    }
    out << "\n";
  }

  void define(const Reference& reference) { body_.define(id_, {.reference = program_.syntax.make(reference)}); }

  void refuse_if(std::string_view problem) {
    if (!problem.empty()) body_.refuse(problem);
  }

  bool has_initializer() const { return variable_.arguments().size() > 1; }

  bool is_built_in_block() const {
    return type_.kind == Type::Kind::Struct && type_.count <= 32 &&
           program_.usage.global(id_).members != GlobalUse::whole &&
           program_.annotations.has(type_.declaration.result(), Decoration::BuiltIn, 0) && !has_initializer();
  }

  /// `gl_PerVertex` becomes the few of its members that are used.
  void declare_split() {
    std::vector<Expression> parts(type_.count);
    for (std::uint32_t member = 0; member < type_.count; ++member) {
      if (!program_.usage.global(id_).uses_member(member)) continue;
      refuse_if(type_.part(member).problem);
      parts[member] = new_name(program_.types.member_name(type_, member), true, true);
      print("var<private>", parts[member], program_.types.name(type_.part(member)));
    }
    Reference block = reference_to(program_.syntax.literal("block"), type_, nullptr, "private");
    block.parts = program_.syntax.copy<Expression>(parts);
    define(block);
  }

  void declare_private(Statements& startup) {
    refuse_if(type_.problem);
    const Expression name = new_name(stem(), true, true);
    Expression start = has_initializer() ? body_.operand(variable_.argument(1), type_) : nullptr;
    if (start && start->time == Time::Run) {
      startup.push_back({.kind = Statement::Kind::Assign,
                         .target = name,
                         .value = std::exchange(start, nullptr),
                         .instruction = variable_.index()});
    }
    print("var<private>", name, program_.types.name(type_), start);
    define(reference_to(name, type_, nullptr, "private"));
  }

  void declare_shared() {
    refuse_if(type_.problem);
    body_.allow_only_in(Compute, "workgroup memory");
    // WGSL fills workgroup memory with zeros anyway.
    if (has_initializer() && program_.module.definition(variable_.argument(1)).opcode() != Op::ConstantNull) {
      body_.refuse("workgroup memory can start only as zeros");
    }
    if (program_.annotations.has(type_.declaration.result(), Decoration::Block))
      body_.refuse("WGSL cannot lay workgroup variables over each other");
    const Layout& layout = program_.layouts.of(type_, access_, false);
    const Expression name = new_name(stem(), true, true);
    print("var<workgroup>", name, program_.layouts.name(layout));
    define(reference_to(name, type_, &layout, "workgroup"));
  }

  void declare_buffer(StorageClass storage) {
    const Type& block = type_.kind == Type::Kind::Array ? *type_.element : type_;
    const bool is_storage = storage == StorageClass::StorageBuffer ||
                            program_.annotations.has(block.declaration.result(), Decoration::BufferBlock);
    const bool is_written = is_storage && (access_ & Written);
    if (type_.kind != Type::Kind::Struct) body_.refuse("WGSL has no arrays of buffers");
    if (is_written) body_.allow_only_in(Fragment | Compute, "writable storage buffers");
    if (has_initializer()) body_.refuse("a buffer cannot have an initializer");
    const Layout& layout = program_.layouts.of(type_, is_storage ? access_ : 0, type_.kind == Type::Kind::Struct);
    if (!is_storage) refuse_if(type_.problem);
    refuse_if(layout.problem);
    if (!is_storage && !layout.suits_any_uniform) program_.report.need(Directive::UniformLayout);

    const Expression name = new_name(stem(), is_written, is_written);
    const std::string_view access = !is_storage ? "" : is_written ? "read_write" : "read";
    const std::string_view kind = is_storage                         ? "storage"
                                  : storage == StorageClass::Uniform ? "uniform"
                                                                     : "push-constants";
    const std::string attributes = bindings_.assign(id_, name->text, kind, access);
    print(attributes + (is_storage ? sentence("var<storage, {}>", {access}) : "var<uniform>"), name,
          program_.layouts.name(layout));
    Reference reference = reference_to(name, type_, &layout, is_storage ? "storage" : "uniform");
    reference.is_writable = is_written;
    define(reference);
  }

  void declare_opaque() {
    const OpaqueTypes types = opaque_types_of(program_, id_);
    refuse_if(types.problem);
    Spelling spelling;
    if (!types.texture.empty()) {
      const Texture texture = texture_of(program_, id_);
      if (texture.access.ends_with("write")) body_.allow_only_in(Fragment | Compute, "writable storage textures");
      if (texture.access == "read_write" && !texture.format.starts_with("r32")) {
        program_.report.note("read-write-format",
                             sentence("{} is read and written, which for {} needs the feature texture-formats-tier2.",
                                      {Ref{id_}, texture.format}));
      }
      if (texture.dimension == Dim::SubpassData) declare_fragment_position();
      spelling.expression = new_name(stem(), false, texture.access == "read_write");
      const std::string_view kind = texture.is_storage ? "storage-texture" : "texture";
      print(bindings_.assign(id_, spelling.expression->text, kind, texture.access) + "var", spelling.expression,
            types.texture);
    }
    if (!types.sampler.empty()) {
      const Expression name = new_name(spelling.expression ? stem() + "_sampler" : stem(), false, false);
      (spelling.expression ? spelling.sampler : spelling.expression) = name;
      print(bindings_.assign(id_, name->text, "sampler") + "var", name, types.sampler);
    }
    body_.define(id_, spelling);
  }

  void declare_fragment_position() {
    program_.report.note(
        "input-attachment",
        sentence("Bind the input attachment {} as a texture, in a later render pass than the one that draws it.",
                 {Ref{id_}}));
    if (program_.fragment_position) return;
    program_.fragment_position =
        program_.declare(0, {.name = program_.names.global("fragment_position"), .is_mutable = true, .varies = true});
    print("var<private>", program_.fragment_position, "vec4f");
  }

  void declare_foreign(StorageClass storage) {
    const std::string_view space = enumerant_name(OperandKind::StorageClass, std::to_underlying(storage));
    if (storage == StorageClass::UniformConstant) refuse_if(type_.problem);
    body_.refuse(sentence("WGSL has no such variable in {} storage", {space}));
    const Expression name = new_name(stem(), true, true);
    const Expression start =
        has_initializer() && variable_.opcode() == Op::Variable ? body_.operand(variable_.argument(1)) : nullptr;
    print(sentence("var<{}>", {snake_case(space)}), name, program_.types.name(type_), start);
    define(reference_to(name, type_, nullptr, program_.syntax.keep(snake_case(space))));
  }

  Program& program_;
  Bindings& bindings_;
  Instruction variable_;
  Id id_;
  const Type& type_;
  std::uint8_t access_;
  Body body_;
};

}  // namespace

void declare_variable(Program& program, Bindings& bindings, Instruction variable, Statements& startup) {
  VariableWriter(program, bindings, variable).declare(startup);
}

}  // namespace spirv::wgsl
