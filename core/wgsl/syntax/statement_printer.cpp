#include "wgsl/syntax/printer.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

/// Chromium allows 127 levels, both of statements and of its parser's descent.
constexpr std::uint32_t nesting_budget = 124;

bool initialises(const Statement& statement, const Statement& loop) {
  return (statement.kind == Kind::Assign || statement.kind == Kind::LoopVar) && loop.kind == Kind::Loop && loop.value &&
         !loop.other.empty() && have_same_text(statement.target, loop.other[0].target);
}

class StatementPrinter {
 public:
  explicit StatementPrinter(Printer& printer) : out_(printer) {}

  /// `level` counts as Chromium does: one for each statement and one for each pair of braces.
  void print_block(const Statements& statements, std::uint32_t level) {
    if (statements.empty()) {
      out_ << "{}";
      return;
    }
    open();
    print_lines(statements, level + 1);
    close();
  }

  InstructionIndex too_deep = none;

 private:
  void open() {
    out_ << "{\n";
    margin_ += "  ";
  }

  void close() {
    margin_.resize(margin_.size() - 2);
    out_ << margin_ << "}";
  }

  void print_lines(const Statements& statements, std::uint32_t level) {
    for (std::size_t at = 0; at < statements.size(); ++at) {
      const bool starts_for = at + 1 < statements.size() && initialises(statements[at], statements[at + 1]);
      const Statement* initialiser = starts_for ? &statements[at++] : nullptr;
      const Statement& statement = statements[at];
      if (statement.kind != Kind::Label) out_ << margin_;
      if (statement.kind == Kind::Loop) {
        print_loop(statement, initialiser, level + 1);
      } else {
        print_statement(statement, level + 1);
      }
      out_ << "\n";
    }
  }

  void measure(const Statement& statement, std::uint32_t level) {
    const std::uint32_t expression =
        std::max(statement.target ? statement.target->depth : 0, statement.value ? statement.value->depth : 0);
    const bool fits = level <= nesting_budget && margin_.size() / 2 + chained_ + expression <= nesting_budget;
    if (!fits && too_deep == none) too_deep = statement.instruction;
  }

  void print_head(const Statement& statement, std::string_view keyword) {
    {
      const Printer::Stating stating(out_, statement.instruction);
      out_ << keyword;
      if (statement.value) out_ << " " << statement.value;
    }
    out_ << (statement.kind == Kind::Case ? ": " : " ");
  }

  void print_statement(const Statement& statement, std::uint32_t level) {
    measure(statement, level);
    switch (statement.kind) {
      case Kind::If: return print_if(statement, level);
      case Kind::Switch:
        print_head(statement, "switch");
        // The braces of a switch are no block.
        return print_block(statement.body, level - 1);
      case Kind::Case: print_head(statement, statement.text); return print_block(statement.body, level);
      default: return print_simple(statement, ";");
    }
  }

  void print_if(const Statement& choice, std::uint32_t level) {
    print_head(choice, "if");
    print_block(choice.body, level);
    if (choice.other.empty()) return;
    out_ << " else ";
    if (choice.other.size() > 1 || choice.other[0].kind != Kind::If) return print_block(choice.other, level);
    ++chained_;
    print_statement(choice.other[0], level + 1);
    --chained_;
  }

  void print_loop(const Statement& loop, const Statement* initialiser, std::uint32_t level) {
    measure(loop, level);
    if (loop.value && !loop.other.empty()) {
      print_for_head(loop, initialiser, level);
      return print_block(loop.body, level);
    }
    print_head(loop, loop.value ? "while" : "loop");
    if (loop.other.empty()) return print_block(loop.body, level);
    open();
    print_lines(loop.body, level + 1);
    out_ << margin_ << "continuing ";
    print_block(loop.other, level + 1);
    out_ << "\n";
    close();
  }

  void print_for_head(const Statement& loop, const Statement* initialiser, std::uint32_t level) {
    const Printer::Stating stating(out_, loop.instruction);
    out_ << "for (";
    if (initialiser) {
      measure(*initialiser, level + 1);
      print_simple(*initialiser, "");
    }
    out_ << "; " << loop.value << "; ";
    measure(loop.other[0], level + 1);
    print_simple(loop.other[0], "");
    out_ << ") ";
  }

  void print_assignment(const Statement& statement) {
    const Printer::AlsoStating stating(out_, statement.operation);
    out_.print(statement.target, Role::Assignment);
    const bool by_one = statement.value->is(Node::Kind::Literal, "1") || statement.value->is(Node::Kind::Literal, "1u");
    if (by_one && (statement.text == "+" || statement.text == "-")) {
      out_ << statement.text << statement.text;
    } else {
      out_ << " " << statement.text << "= " << statement.value;
    }
  }

  void print_declaration(const Statement& statement) {
    out_ << (statement.kind == Kind::Let ? "let " : "var ");
    out_.declare(*statement.target->symbol,
                 statement.kind == Kind::HoistedVar ? Role::HoistedDeclaration : Role::Declaration);
    if (!statement.text.empty()) out_ << ": " << statement.text;
    if (statement.value) out_ << " = " << statement.value;
  }

  void print_simple(const Statement& statement, std::string_view ending) {
    const Printer::Stating stating(out_, statement.instruction);
    switch (statement.kind) {
      case Kind::Assign: print_assignment(statement); break;
      case Kind::Evaluate: out_ << (statement.value->traits & HasEffects ? "" : "_ = ") << statement.value; break;
      case Kind::BreakIf: out_ << "break if " << statement.value; break;
      case Kind::Break: out_ << "break"; break;
      case Kind::Continue: out_ << "continue"; break;
      case Kind::Return:
        out_ << "return";
        if (statement.value) out_ << " " << statement.value;
        break;
      case Kind::Line: out_ << statement.text; return;
      case Kind::Label: out_ << statement.text << ":"; return;
      default: print_declaration(statement);
    }
    out_ << ending;
  }

  Printer& out_;
  std::string margin_;
  /// The `else if`s that enclose what is being printed. They nest without indenting.
  std::uint32_t chained_ = 0;
};

}  // namespace

InstructionIndex print_body(Printer& printer, const Statements& statements) {
  StatementPrinter body(printer);
  body.print_block(statements, 0);
  printer << "\n";
  return body.too_deep;
}

}  // namespace spirv::wgsl
