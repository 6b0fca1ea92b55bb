#pragma once

#include "module/text_buffer.h"
#include "wgsl/syntax/statement.h"
#include "wgsl/wgsl.h"

namespace spirv::wgsl {

/// A stretch of the output and its spans.
class Printer {
 public:
  /// While it lives, what is printed states an instruction, unless that is `none`.
  class Stating {
   public:
    Stating(Printer& printer, InstructionIndex instruction);
    Stating(const Stating&) = delete;
    ~Stating();

   protected:
    InstructionIndex outer() const { return outer_; }

   private:
    Printer& printer_;
    InstructionIndex outer_;
    std::uint32_t span_ = none;
  };

  /// While it lives, what is printed states another instruction too, such as the addition in `i++`. Names in it still
  /// belong to the instruction that was being stated.
  class AlsoStating : Stating {
   public:
    AlsoStating(Printer& printer, InstructionIndex instruction) : Stating(printer, instruction) {
      printer.instruction_ = outer();
    }
  };

  Printer() { spans_.reserve(usual_size / 8); }

  Printer& operator<<(std::string_view text);
  Printer& operator<<(Expression expression) {
    print(expression, Role::Use);
    return *this;
  }
  /// Prints the name that the expression starts with in the given role.
  void print(Expression expression, Role role);
  void print(const Symbol& symbol, Role role);
  /// The name as the text of its own instruction, whichever one is being stated.
  void declare(const Symbol& symbol, Role role);
  /// Leaves a blank line unless nothing has been printed.
  void begin_paragraph();
  void append_paragraph(const Printer& other);

  void move_into(Translation& translation);

 private:
  void print_operand(Expression operand, bool in_parentheses, Role role = Role::Use);
  void print_call(Expression call);

  /// Most shaders are small, and for them growing from nothing would cost more than printing.
  static constexpr std::size_t usual_size = 2048;

  TextBuffer text_{usual_size};
  std::vector<Span> spans_;
  InstructionIndex instruction_ = none;
};

/// Prints a function's body in braces. Gives the first instruction that nests deeper than Chromium allows, or `none`.
InstructionIndex print_body(Printer& printer, const Statements& statements);

}  // namespace spirv::wgsl
