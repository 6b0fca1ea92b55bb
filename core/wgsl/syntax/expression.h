#pragma once

#include "wgsl/syntax/arena.h"

namespace spirv::wgsl {

/// When WGSL evaluates an expression. Before `Run`, an overflow or a division by zero rejects the whole program.
enum class Time : std::uint8_t { Constant, Override, Run };

/// From the tightest. The last five do not mix with each other.
enum class Precedence : std::uint8_t { Primary, Unary, Product, Sum, Shift, Relation, And, Or, BitAnd, BitOr, BitXor };

/// Something that the text declares.
struct Symbol {
  std::string_view name;
  /// What it stands for, or 0.
  Id id = 0;
  /// The instruction that defines `id`, or else a number of its own above every instruction.
  std::uint32_t index = none;
  /// Whether reading it twice may give two values.
  bool is_mutable = false;
  /// Whether WGSL takes it to differ between invocations, whatever is assigned to it.
  bool varies = false;
  bool is_pointer = false;
  /// Scratch for `mentions_marked`. Whoever sets it clears it.
  mutable bool is_marked = false;
};

enum Trait : std::uint8_t {
  /// It, or something inside it, takes a derivative.
  Convergent = 1,
  /// A call that may stand as a statement.
  HasEffects = 2,
  /// A call that WGSL allows only in uniform control flow.
  Synchronises = 4,
  /// The same in every invocation, whatever it mentions.
  AlwaysUniform = 8,
  /// A comparison whose operands cannot be NaN.
  TotalOrder = 16,
  /// It, or something inside it, is `Alternatives`.
  Chooses = 32,
  /// It may differ between invocations, whatever it mentions.
  Varies = 64,
};

struct Node;
using Expression = const Node*;
using Expressions = std::span<const Expression>;

struct Node {
  /// `Alternatives` stands for an array of resources, and its children are the variables that replace the elements.
  enum class Kind : std::uint8_t { Literal, Name, Call, Prefix, Binary, Member, Index, Alternatives };
  Kind kind;
  Time time = Time::Constant;
  Precedence precedence = Precedence::Primary;
  std::uint8_t traits = 0;
  std::uint32_t depth = 1;
  /// The literal, name, callee, operator or member.
  std::string_view text;
  Expressions children;
  /// Of a name, or of a call of one of the module's functions.
  const Symbol* symbol = nullptr;
  InstructionIndex instruction = none;

  bool is(Kind wanted, std::string_view spelling) const { return kind == wanted && text == spelling; }
  /// Whether it has one value wherever it is in scope, and costs nothing to repeat.
  bool is_settled() const { return kind == Kind::Literal || (kind == Kind::Name && !symbol->is_mutable); }
};

/// Makes expressions. They are immutable and may be shared; the text that they are given must outlive them.
class Syntax : public Arena {
 public:
  Expression literal(std::string_view text);
  Expression number(std::uint32_t value) { return literal(text("{}", {value})); }
  Expression name(const Symbol& symbol, Time time = Time::Run);
  /// A call of a built-in function or a constructor, which WGSL evaluates as early as its arguments allow.
  Expression call(std::string_view callee, Expressions arguments, std::uint8_t traits = 0);
  Expression call(std::string_view callee, std::initializer_list<Expression> arguments, std::uint8_t traits = 0) {
    return call(callee, Expressions(arguments), traits);
  }
  /// A call of a function that the text declares. `symbol` is null unless the function is the module's.
  Expression invoke(std::string_view callee, Expressions arguments, const Symbol* symbol = nullptr,
                    std::uint8_t traits = 0);
  Expression prefix(std::string_view operation, Expression operand);
  Expression binary(Expression left, std::string_view operation, Expression right, std::uint8_t traits = 0);
  Expression member(Expression base, std::string_view name);
  Expression index(Expression base, Expression position);
  Expression alternatives(std::string_view name, Expressions elements);
  /// The same operation on other operands.
  Expression with_children(Expression expression, Expressions children);

  Expression negation(Expression condition);
  Expression address_of(Expression place);
  /// The same expression, as the text of an instruction.
  Expression stating(InstructionIndex instruction, Expression expression);

 private:
  Node* node(Node::Kind kind, std::string_view text, Expressions children);
};

bool mentions_marked(Expression expression);
bool have_same_text(Expression first, Expression second);
/// The variable or pointer that a place, or its address, is part of. Null for any other expression.
const Symbol* root_of(Expression place);

}  // namespace spirv::wgsl
