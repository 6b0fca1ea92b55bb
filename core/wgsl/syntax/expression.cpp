#include "wgsl/syntax/expression.h"

#include <array>

namespace spirv::wgsl {
namespace {

using Kind = Node::Kind;

Precedence precedence_of(std::string_view operation) {
  using enum Precedence;
  const bool is_doubled = operation.size() == 2 && operation[0] == operation[1];
  switch (operation[0]) {
    case '*':
    case '/':
    case '%': return Product;
    case '+':
    case '-': return Sum;
    case '<':
    case '>': return is_doubled ? Shift : Relation;
    case '&': return is_doubled ? And : BitAnd;
    case '|': return is_doubled ? Or : BitOr;
    case '^': return BitXor;
    default: return Relation;
  }
}

/// The comparison that holds exactly when this one does not, or nothing.
std::string_view opposite(Expression comparison) {
  static constexpr std::string_view pairs[] = {"==", "!=", "<", ">=", ">", "<="};
  // Devices disagree about `!=` on NaN, so even equality of floats has no opposite.
  if (!(comparison->traits & TotalOrder)) return {};
  for (std::size_t at = 0; at < std::size(pairs); ++at) {
    if (comparison->is(Kind::Binary, pairs[at])) return pairs[at ^ 1];
  }
  return {};
}

}  // namespace

Node* Syntax::node(Kind kind, std::string_view text, Expressions children) {
  Node* made = make(Node{.kind = kind, .text = text, .children = copy(children)});
  for (const Expression child : children) {
    made->time = std::max(made->time, child->time);
    made->depth = std::max(made->depth, child->depth + 1);
    made->traits |= child->traits & (Convergent | Chooses);
  }
  return made;
}

Expression Syntax::literal(std::string_view text) {
  Node* made = node(Kind::Literal, text, {});
  if (text.starts_with('-')) made->precedence = Precedence::Unary;
  return made;
}

Expression Syntax::name(const Symbol& symbol, Time time) {
  return make(Node{.kind = Kind::Name, .time = time, .text = symbol.name, .symbol = &symbol});
}

Expression Syntax::call(std::string_view callee, Expressions arguments, std::uint8_t traits) {
  Node* made = node(Kind::Call, callee, arguments);
  made->traits |= traits;
  if (traits != 0) made->time = Time::Run;
  return made;
}

Expression Syntax::invoke(std::string_view callee, Expressions arguments, const Symbol* symbol, std::uint8_t traits) {
  Node* made = node(Kind::Call, callee, arguments);
  made->traits |= HasEffects | traits;
  made->time = Time::Run;
  made->symbol = symbol;
  return made;
}

Expression Syntax::prefix(std::string_view operation, Expression operand) {
  Node* made = node(Kind::Prefix, operation, std::array{operand});
  made->precedence = Precedence::Unary;
  // A parser descends once for the operator and once more for any parentheses.
  ++made->depth;
  return made;
}

Expression Syntax::binary(Expression left, std::string_view operation, Expression right, std::uint8_t traits) {
  Node* made = node(Kind::Binary, operation, std::array{left, right});
  made->precedence = precedence_of(operation);
  made->traits |= traits;
  return made;
}

Expression Syntax::member(Expression base, std::string_view name) { return node(Kind::Member, name, std::array{base}); }

Expression Syntax::index(Expression base, Expression position) {
  if (base->kind == Kind::Alternatives && base->children.size() == 1) return base->children[0];
  return node(Kind::Index, {}, std::array{base, position});
}

Expression Syntax::alternatives(std::string_view name, Expressions elements) {
  Node* made = node(Kind::Alternatives, name, elements);
  made->traits |= Chooses;
  return made;
}

Expression Syntax::with_children(Expression expression, Expressions children) {
  Node* made = make(*expression);
  made->children = copy(children);
  const auto chooses = [](Expression child) { return (child->traits & Chooses) != 0; };
  if (made->kind != Kind::Alternatives && std::ranges::none_of(children, chooses)) made->traits &= ~Chooses;
  return made;
}

Expression Syntax::negation(Expression condition) {
  if (condition->is(Kind::Prefix, "!")) return condition->children[0];
  const std::string_view reversed = opposite(condition);
  if (reversed.empty()) return prefix("!", condition);
  Node* made = make(*condition);
  made->text = reversed;
  return made;
}

Expression Syntax::address_of(Expression place) {
  return place->is(Kind::Prefix, "*") ? place->children[0] : prefix("&", place);
}

Expression Syntax::stating(InstructionIndex instruction, Expression expression) {
  Node* made = make(*expression);
  made->instruction = instruction;
  return made;
}

bool mentions_marked(Expression expression) {
  return (expression->symbol && expression->symbol->is_marked) ||
         std::ranges::any_of(expression->children, mentions_marked);
}

bool have_same_text(Expression first, Expression second) {
  return first->is(second->kind, second->text) && std::ranges::equal(first->children, second->children, have_same_text);
}

const Symbol* root_of(Expression place) {
  while (place->kind == Kind::Member || place->kind == Kind::Index || place->is(Kind::Prefix, "*") ||
         place->is(Kind::Prefix, "&")) {
    place = place->children[0];
  }
  return place->kind == Kind::Name ? place->symbol : nullptr;
}

}  // namespace spirv::wgsl
