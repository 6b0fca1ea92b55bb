#include "wgsl/syntax/printer.h"

namespace spirv::wgsl {
namespace {

using Kind = Node::Kind;

/// WGSL's grammar gives many pairs of operators no order at all.
bool needs_parentheses(Expression parent, Expression operand, bool is_left) {
  using enum Precedence;
  const Precedence outer = parent->precedence;
  const Precedence inner = operand->precedence;
  if (inner <= Unary) return false;
  if (inner == outer) return !is_left || outer == Shift || outer == Relation;
  if (outer == Shift || outer >= BitAnd) return true;
  // `a < b >> c` would be read as the template `a<b>`.
  if (!is_left && parent->text == "<" && operand->text == ">>") return true;
  return inner > std::min(outer, Relation);
}

bool ends_in_less_than(Expression expression) {
  const bool is_logical = expression->precedence == Precedence::And || expression->precedence == Precedence::Or;
  return (is_logical ? expression->children[1] : expression)->is(Kind::Binary, "<");
}

}  // namespace

Printer::Stating::Stating(Printer& printer, InstructionIndex instruction)
    : printer_(printer), outer_(printer.instruction_) {
  if (instruction == none || instruction == outer_) return;
  span_ = printer.spans_.size();
  printer.spans_.push_back({static_cast<std::uint32_t>(printer.text_.size()), 0, instruction});
  printer.instruction_ = instruction;
}

Printer::Stating::~Stating() {
  if (span_ != none) printer_.spans_[span_].end = printer_.text_.size();
  printer_.instruction_ = outer_;
}

Printer& Printer::operator<<(std::string_view text) {
  text_.put(text);
  return *this;
}

void Printer::print(const Symbol& symbol, Role role) {
  const std::uint32_t start = text_.size();
  *this << symbol.name;
  if (symbol.id == 0) return;
  const InstructionIndex instruction = instruction_ == none ? symbol.index : instruction_;
  spans_.push_back({start, static_cast<std::uint32_t>(text_.size()), instruction, symbol.id, role});
}

void Printer::declare(const Symbol& symbol, Role role) {
  const InstructionIndex outer = std::exchange(instruction_, none);
  print(symbol, role);
  instruction_ = outer;
}

void Printer::print_operand(Expression operand, bool in_parentheses, Role role) {
  if (in_parentheses) text_.put('(');
  print(operand, role);
  if (in_parentheses) text_.put(')');
}

void Printer::print_call(Expression call) {
  if (call->symbol) {
    print(*call->symbol, Role::Use);
  } else {
    *this << call->text;
  }
  // In `f(a < b, c > d)`, WGSL sees the template `a<b, c>`.
  const Expressions arguments = call->children;
  std::size_t last_that_may_close = 0;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (arguments[at]->precedence >= Precedence::Shift) last_that_may_close = at;
  }
  text_.put('(');
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (at > 0) *this << ", ";
    print_operand(arguments[at], at < last_that_may_close && ends_in_less_than(arguments[at]));
  }
  text_.put(')');
}

void Printer::print(Expression expression, Role role) {
  const Stating stating(*this, expression->instruction);
  const Expressions children = expression->children;
  switch (expression->kind) {
    case Kind::Alternatives:
    case Kind::Literal: *this << expression->text; break;
    case Kind::Name: print(*expression->symbol, role); break;
    case Kind::Call: print_call(expression); break;
    case Kind::Prefix: {
      const bool would_decrement = expression->text == "-" && children[0]->text.starts_with('-');
      *this << expression->text;
      print_operand(children[0], children[0]->precedence > Precedence::Unary || would_decrement, role);
      break;
    }
    case Kind::Binary:
      print_operand(children[0], needs_parentheses(expression, children[0], true));
      *this << " " << expression->text << " ";
      print_operand(children[1], needs_parentheses(expression, children[1], false));
      break;
    case Kind::Member:
      print_operand(children[0], children[0]->precedence != Precedence::Primary, role);
      *this << "." << expression->text;
      break;
    case Kind::Index:
      print_operand(children[0], children[0]->precedence != Precedence::Primary, role);
      *this << "[" << children[1] << "]";
      break;
  }
}

void Printer::begin_paragraph() {
  if (text_.size() > 0) text_.put('\n');
}

void Printer::append_paragraph(const Printer& other) {
  if (other.text_.size() == 0) return;
  begin_paragraph();
  const std::uint32_t shift = text_.size();
  *this << other.text_.view();
  spans_.reserve(spans_.size() + other.spans_.size());
  for (const Span& span : other.spans_) {
    spans_.push_back({span.start + shift, span.end + shift, span.instruction, span.id, span.role});
  }
}

void Printer::move_into(Translation& translation) {
  translation.code = std::move(text_).take();
  translation.spans = std::move(spans_);
}

}  // namespace spirv::wgsl
