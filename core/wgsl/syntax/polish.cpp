#include "wgsl/syntax/statement.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

std::uint8_t polish_if(Syntax& syntax, Statement& choice) {
  const std::uint8_t behaviour = polish(syntax, choice.body) | polish(syntax, choice.other);
  if (choice.body.empty() && !choice.other.empty()) {
    choice.body.swap(choice.other);
    choice.value = syntax.negation(choice.value);
  }
  return behaviour;
}

std::uint8_t polish_switch(Syntax& syntax, Statement& choice) {
  std::uint8_t behaviour = 0;
  for (Statement& clause : choice.body) behaviour |= polish(syntax, clause.body);
  return behaviour & Breaks ? (behaviour & ~Breaks) | Proceeds : behaviour;
}

void polish_assignment(Statement& statement) {
  const Expression value = statement.value;
  if (value->kind != Node::Kind::Binary || !have_same_text(statement.target, value->children[0])) return;
  if (value->precedence >= Precedence::Relation && value->precedence <= Precedence::Or) return;
  statement.text = value->text;
  statement.operation = value->instruction;
  statement.value = value->children[1];
}

void mark_declared(const Statements& statements, bool is_marked) {
  for (const Statement& statement : statements) {
    if (statement.is_declaration()) statement.target->symbol->is_marked = is_marked;
  }
}

bool is_exit_test(const Statement& statement) {
  return statement.kind == Kind::If && statement.other.empty() && statement.body.size() == 1 &&
         statement.body[0].kind == Kind::Break;
}

/// A loop that starts by testing whether to leave becomes a `while` or a `for`, whose heads see no name of the body.
void move_test_to_head(Syntax& syntax, Statement& loop, bool is_continued) {
  const auto test = std::ranges::find_if(loop.body, [](const Statement& it) { return it.kind != Kind::HoistedVar; });
  if (test == loop.body.end() || !is_exit_test(*test)) return;
  if (!loop.other.empty() && loop.other.back().kind == Kind::BreakIf) return;

  mark_declared(loop.body, true);
  const bool test_needs_body = mentions_marked(test->value);
  const bool has_update = loop.other.size() == 1 && loop.other[0].kind == Kind::Assign &&
                          !mentions_marked(loop.other[0].target) && !mentions_marked(loop.other[0].value);
  mark_declared(loop.body, false);
  if (test_needs_body || (is_continued && !has_update && !loop.other.empty())) return;

  loop.value = syntax.negation(test->value);
  loop.body.erase(test);
  if (has_update) return;
  for (Statement& statement : loop.other) loop.body.push_back(std::move(statement));
  loop.other.clear();
}

std::uint8_t polish_loop(Syntax& syntax, Statement& loop) {
  const std::uint8_t body = polish(syntax, loop.body);
  const std::uint8_t continuing = polish(syntax, loop.other);
  std::uint8_t behaviour = body & (Proceeds | Continues) ? body | continuing : body;
  if (!(behaviour & (Breaks | Returns))) {
    // WGSL refuses a loop that has no way out.
    loop.other.push_back({.kind = Kind::BreakIf, .value = syntax.literal("false"), .instruction = loop.instruction});
    behaviour |= Breaks;
  }
  move_test_to_head(syntax, loop, body & Continues);
  return (behaviour & Returns) | (behaviour & Breaks ? Proceeds : 0);
}

bool are_one_barrier(const Statement& first, const Statement& second) {
  return first.kind == Kind::Evaluate && second.kind == Kind::Evaluate && (first.value->traits & Synchronises) &&
         have_same_text(first.value, second.value);
}

std::uint8_t polish_one(Syntax& syntax, Statement& statement) {
  switch (statement.kind) {
    case Kind::If: return polish_if(syntax, statement);
    case Kind::Switch: return polish_switch(syntax, statement);
    case Kind::Loop: return polish_loop(syntax, statement);
    case Kind::BreakIf: return Breaks | Proceeds;
    case Kind::Break: return Breaks;
    case Kind::Continue: return Continues;
    case Kind::Return: return Returns;
    case Kind::Assign: polish_assignment(statement); return Proceeds;
    default: return Proceeds;
  }
}

}  // namespace

std::uint8_t polish(Syntax& syntax, Statements& statements) {
  // A fence and the barrier after it are often the same call.
  statements.erase(std::ranges::unique(statements, are_one_barrier).begin(), statements.end());
  std::uint8_t behaviour = Proceeds;
  for (Statement& statement : statements) {
    statement.behaviour = polish_one(syntax, statement);
    if (behaviour & Proceeds) behaviour = (behaviour & ~Proceeds) | statement.behaviour;
  }
  return behaviour;
}

}  // namespace spirv::wgsl
