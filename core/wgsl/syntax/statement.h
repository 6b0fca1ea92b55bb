#pragma once

#include <vector>

#include "wgsl/syntax/expression.h"

namespace spirv::wgsl {

/// The ways in which a statement may end, as WGSL's behaviour analysis defines them.
enum Behaviour : std::uint8_t { Proceeds = 1, Breaks = 2, Continues = 4, Returns = 8 };

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  enum class Kind : std::uint8_t {
    /// `let target = value;`
    Let,
    /// `var target: text = value;`, without the type or without the value.
    Var,
    /// One that only the loop after it mentions.
    LoopVar,
    HoistedVar,
    /// `target = value;`, or with the operator `text` before the sign.
    Assign,
    /// `value;`, or `_ = value;`
    Evaluate,
    /// `if value { body } else { other }`
    If,
    /// `switch value { body }`, whose body holds cases.
    Switch,
    /// `text: { body }`
    Case,
    /// `loop { body continuing { other } }`. With a `value` it is a `while`, or a `for` whose update is `other`.
    Loop,
    BreakIf,
    Break,
    Continue,
    /// With or without a `value`.
    Return,
    /// `text` as it is.
    Line,
    /// `text:`, in a function that has no structure.
    Label,
  };

  Kind kind;
  Expression target = nullptr;
  Expression value = nullptr;
  std::string_view text;
  Statements body;
  Statements other;
  InstructionIndex instruction = none;
  /// Set by `polish`.
  std::uint8_t behaviour = Proceeds;
  /// The instruction of the operation that `polish` has made part of an assignment.
  InstructionIndex operation = none;

  bool is_declaration() const { return kind <= Kind::HoistedVar; }
};

inline Statement assignment(Expression target, Expression value) { return {Statement::Kind::Assign, target, value}; }
inline Statement evaluation(Expression value) { return {Statement::Kind::Evaluate, nullptr, value}; }
inline Statement line(std::string_view text) { return {.kind = Statement::Kind::Line, .text = text}; }

/// Moves the declaration of each of a function's variables to its first assignment, where that precedes and
/// encloses every use.
void sink_variables(Statements& function);

/// Rewrites statements as a person would put them, without changing what they do: no empty first arm, `while` and
/// `for` where the shape allows, and `+=`. Gives their behaviour.
std::uint8_t polish(Syntax& syntax, Statements& statements);

}  // namespace spirv::wgsl
