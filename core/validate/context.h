#pragma once

#include "grammar/opcodes.h"
#include "semantics/constants.h"
#include "validate/codes.h"
#include "validate/stages.h"

namespace spirv::validate {

/// Khronos hands out numbers in this range to extensions, so an unknown one may only be newer than the grammar.
inline bool may_be_newer_extension(Word number) { return number >= 4096 && number < 8192; }

/// What a rule is handed: the module, what it declares, the options, and the means to report.
class Context : public Report {
 public:
  Context(const Facts& facts, const ValidationOptions& options);

  const Module& module() const { return module_; }
  const Facts& facts() const { return facts_; }
  const Annotations& annotations() const { return annotations_; }
  const ValidationOptions& options() const { return options_; }

  Instruction definition(Id id) const { return module_.definition(id); }
  const Types& types() const { return types_; }
  const Constants& constants() const { return facts_.constants(); }
  /// The type that an id declares, the type of a value, and an instruction's result type.
  Type type(Id type) const { return types_[type]; }
  Type type_of(Id value) const { return types_.of_value(value); }
  Type result_type(Instruction instruction) const { return types_[instruction.type()]; }
  /// The id of a value's type, or 0.
  Id type_id(Id value) const { return definition(value).type(); }
  /// Whether a struct has the decoration on any of its members, however many it has.
  bool has_on_member(Type type, Decoration kind) const;
  /// Whether a struct is a `Block` or has one among its members, at any depth of structs.
  bool has_block(Type type) const { return type.is_struct() && has_block_[type.index()]; }
  /// The first member of a struct that is not of this type, or the number of members if there is none.
  std::uint32_t first_member_unlike(Type whole, Type part) const {
    return whole.members().empty() || whole.members()[0] != part ? 0 : like_members_[whole.index()];
  }

  // What the module is for.

  bool is_vulkan() const { return options_.target.client == Client::Vulkan; }
  bool is_opencl() const { return options_.target.client == Client::OpenCL; }
  /// `before_hlsl_legalization` implies the option, as it does for `spirv-val`.
  bool relaxes_logical_pointers() const { return options_.relax_logical_pointer || options_.before_hlsl_legalization; }
  bool has_relaxed_layout() const {
    return options_.relax_block_layout || (is_vulkan() && options_.target.client_version >= 11);
  }
  /// Whether the module's version is at least 1.`minor`.
  bool is_at_least(Word minor) const { return module_.header().version >= version_word(1, minor); }
  AddressingModel addressing_model() const { return addressing_model_; }
  MemoryModel memory_model() const { return memory_model_; }
  /// The bytes that SPV_NV_bindless_texture gives an image or a sampler in memory, or 0.
  Word handle_size() const { return handle_size_; }
  /// Declared, or implied by one that is.
  bool has(Capability capability) const {
    const Word number = std::to_underlying(capability);
    return number < capabilities_.size() && capabilities_[number];
  }
  bool has_any(std::initializer_list<Capability> capabilities) const;
  bool has_extension(std::string_view name) const;
  /// Whether it declares a capability that is newer than the grammar, which may allow what the rules here do not.
  bool has_newer_capability() const { return has_newer_capability_; }

  // Common complaints. Each is true if all is well, and otherwise reports; `last()` then adds details.

  /// "The pointer %x is a Boolean (%bool), where OpLoad needs a pointer."
  bool expect_operand(bool holds, Instruction at, Id value, const char* role, const char* wanted) {
    return holds || wrong_operand(at, value, role, wanted);
  }
  /// "The result type of %x is a Boolean (%bool), where OpIAdd gives an integer."
  bool expect_result(bool holds, Instruction at, const char* wanted) { return holds || wrong_result(at, wanted); }
  /// That a value has exactly this type. `whose` says where that comes from: "the result type".
  bool expect_type(Instruction at, Id value, const char* role, Id type, const char* whose) {
    return type_id(value) == type || wrong_type(at, value, role, type, whose);
  }
  /// That the result has exactly this type. `whose` is as above: "the type that the pointer points to".
  bool expect_result_type(Instruction at, Id type, const char* whose) {
    return at.type() == type || wrong_result_type(at, type, whose);
  }
  /// That a value is a constant or a specialization constant.
  bool expect_constant(Instruction at, Id value, const char* role);
  /// "{what} needs the capability X", with its repair. Each missing capability is reported once.
  bool require(Capability capability, Instruction at, Term what) {
    return has(capability) || missing_capability({&capability, 1}, at, what);
  }
  bool require_any(std::span<const Capability> capabilities, Instruction at, Term what);
  bool has_reported(Capability missing) const { return std::ranges::contains(reported_capabilities_, missing); }
  bool require_extension(std::string_view name, Instruction at, Term what);

  // Entry points. `at` is an instruction in a function, or a global variable, and is reached through any calls.

  std::span<const EntryPoint> entry_points() const { return facts_.entry_points(); }
  /// The `OpExecutionMode` or `OpExecutionModeId` that gives an entry point this mode, or the false instruction.
  Instruction mode(const EntryPoint& entry, ExecutionMode wanted) const { return mode(entry.function, wanted); }
  Instruction mode(Id function, ExecutionMode mode) const;
  /// The `OpEntryPoint` instructions that name a function or list a variable.
  std::vector<Instruction> entry_points_naming(Id id) const;
  Stages stages_reaching(Instruction at) { return entry_points().empty() ? 0 : callers().stages(at); }
  /// An entry point of one of these stages that reaches `at`, or null.
  const EntryPoint* entry_reaching(Instruction at, Stages stages);
  /// Likewise, of those that pass a test, whose answer may depend on nothing but the entry point.
  const EntryPoint* entry_reaching(Instruction at, bool (*test)(const Context&, const EntryPoint&));
  /// After `entry_reaching`: adds the entry point and its chain of calls to what was reported last.
  Finding explain_reach(Instruction at, const EntryPoint& entry);
  /// "{what} is only for the Fragment stage, and the Vertex entry point "main" reaches it: %main -> %f."
  Finding limit_to_stages(Instruction at, Stages allowed, Term what);
  /// Reports if an entry point of one of `stages` reaches `at` and has none of the modes.
  Finding require_mode(Instruction at, Stages stages, std::initializer_list<ExecutionMode> any_of, Term what);
  /// The last `OpGraphARM` up to an instruction, or the false instruction.
  Instruction graph_around(Instruction at) const;

  // Errors that only follow from others.

  /// False for an instruction that is malformed, uses an undefined id, or uses something that is itself in doubt. It
  /// has a diagnostic already, or something that it rests on does. No instruction rule is called for it, and a rule
  /// for the whole module should pass over it.
  bool is_sound(Instruction instruction) const { return instruction && !(doubts_[instruction.index()] & unsound); }
  /// Whether an id is defined, and its type can be believed.
  bool is_trusted(Id id) const {
    const InstructionIndex index = module_.index_of(id);
    return index != none && !(doubts_[index] & untrusted);
  }
  /// Also distrusts it, unless it is in a block and has a result type that can be believed.
  void set_unsound(Instruction instruction);
  /// Keeps every later instruction that uses this one's result from being judged.
  void distrust(Instruction instruction);
  /// Whether an instruction rule has reported an error at it, or it is unsound.
  bool is_faulted(Instruction instruction) const {
    return !instruction || (doubts_[instruction.index()] & (unsound | faulted)) != 0;
  }
  void set_faulted(Instruction instruction) { doubts_[instruction.index()] |= faulted; }
  bool has_distrust() const { return has_distrust_; }

 private:
  static constexpr std::uint8_t unsound = 1;
  static constexpr std::uint8_t untrusted = 2;
  static constexpr std::uint8_t faulted = 4;

  Callers& callers();
  void declare(Capability capability);
  /// Whether declaring it is a certain repair: the version has it, and it changes neither the kind of module nor its
  /// model.
  bool can_declare(Capability capability) const;
  /// With those that it implies, which declaring it would bring.
  void note_reported(Capability missing);
  // These report, and give false.
  bool wrong_operand(Instruction at, Id value, const char* role, const char* wanted);
  bool wrong_result(Instruction at, const char* wanted);
  bool wrong_type(Instruction at, Id value, const char* role, Id type, const char* whose);
  bool wrong_result_type(Instruction at, Id type, const char* whose);
  bool missing_capability(std::span<const Capability> any_of, Instruction at, Term what);

  const Module& module_;
  const Annotations& annotations_;
  const Types& types_;
  AddressingModel addressing_model_ = AddressingModel::Logical;
  MemoryModel memory_model_ = MemoryModel::Simple;
  Word handle_size_ = 0;
  std::vector<bool> capabilities_;
  /// Sorted.
  std::vector<std::string_view> extensions_;
  std::vector<Capability> reported_capabilities_;
  std::vector<std::string_view> reported_extensions_;
  /// Sorted, with an entry point's function in the high half and the mode in the low half.
  std::vector<std::pair<std::uint64_t, InstructionIndex>> modes_;
  /// Sorted, with a struct in the high half and a decoration of one of its members in the low half.
  std::vector<std::uint64_t> member_decorations_;
  /// By type: how many members at the start of a struct have one type.
  std::vector<std::uint32_t> like_members_;
  /// By type.
  std::vector<bool> has_block_;
  std::vector<InstructionIndex> graphs_;
  std::optional<Callers> callers_;
  /// By instruction.
  std::vector<std::uint8_t> doubts_;
  bool has_distrust_ = false;
  bool has_newer_capability_ = false;
};

/// What a variable holds, which an untyped one may leave unknown, or what any other pointer points to.
inline Type held_type(const Context& context, Instruction pointer) {
  return pointer.opcode() == Op::UntypedVariableKHR ? context.type(pointer.argument(1))
                                                    : context.result_type(pointer).pointee();
}

}  // namespace spirv::validate
