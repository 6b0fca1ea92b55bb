#pragma once

#include "wgsl/program/references.h"

namespace spirv::wgsl {

/// The statements of one function while they are being made, and the way from an id to its text.
class Body {
 public:
  /// While it lives, statements go into `statements`, and what they declare is visible.
  class Scope {
   public:
    Scope(Body& body, Statements& statements);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Body& body_;
    Statements* outer_statements_;
    std::uint32_t outer_scope_;
  };

  /// `stages` are those that run it.
  Body(Program& program, std::uint8_t stages);

  void emit(Statement statement);
  void refuse(const Reason& reason) { program.report.refuse(current, reason); }
  void refuse_if(const Reason& problem) {
    if (problem) refuse(problem);
  }
  /// Refuses with `code` and the name of the stage if any other runs the function.
  void allow_only_in(std::uint8_t stages, const ReasonCode& code);

  /// These refuse the current instruction if the id is not what it should be, and give a stand-in.
  Expression operand(Id id);
  Expression operand(Id id, const Type& type);
  /// An integer operand's bits as `scalar`. Any other operand is given as it is.
  Expression operand_as(Id id, Scalar scalar);
  const Reference& reference(Id id);
  Spelling handle(Id id);

  void define(Id id, Spelling spelling);
  /// A new local name. `id` may be 0.
  Expression local(Id id, std::string_view stem, bool is_mutable = false);
  /// Something that may be mentioned several times, and that keeps the value which the expression has now.
  Expression share(Expression expression, std::string_view stem = "value");
  /// The same value, as something that WGSL will not try to compute with while it compiles.
  Expression at_run_time(Expression expression);
  /// An integer's bits, or a number's value, as another scalar.
  Expression convert(Expression value, const Type& type, Scalar scalar);

  Program& program;
  Syntax& syntax;
  Types& types;
  /// The instruction that is being translated.
  InstructionIndex current = none;
  /// What `at_run_time` declared, which goes before everything else.
  Statements prologue;
  /// A variable that holds a composite which only its one remaining use will see, so that use may change it.
  Expression spare_copy = nullptr;
  /// Whether the block that is being translated has had a control barrier, so that the whole workgroup is in it.
  bool is_after_barrier = false;

 private:
  const Spelling& visible(Id id);
  Expression stand_in(Id id);

  std::uint8_t stages_;
  Statements* statements_ = &prologue;
  std::uint32_t scope_ = 0;
  /// The first scope that is opened.
  std::uint32_t function_scope_;
};

/// Replaces a statement that indexes an array of resources with a switch over the elements.
void spell_out_choices(Body& body, Statement& statement);

}  // namespace spirv::wgsl
