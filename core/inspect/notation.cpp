#include "inspect/notation.h"

#include "semantics/type_name.h"
#include "text/floats.h"
#include "text/literals.h"

namespace spirv {
namespace {

constexpr std::size_t longest_inline = 64;
constexpr std::size_t longest_in_full = 400;
/// Ends the recursion on a type that contains itself.
constexpr int deepest = 12;

/// Writes until a length is passed, so the cost is bounded however the parts are shared or nested.
class Writer {
 public:
  Writer(const Types& types, const IdNames& labels, std::size_t limit)
      : types_(types), module_(types.module()), labels_(labels), limit_(limit) {}

  bool is_full() const { return text_.size() > limit_; }
  std::string take() && { return is_full() ? text_.substr(0, limit_) + "..." : std::move(text_); }

  /// False, with nothing written, if the declaration is better known by its name.
  bool write_anonymous(Instruction declaration) {
    return declaration.flaw() == Flaw::None && (write_type(declaration) || write_constant(declaration));
  }

  bool write_in_full(Instruction declaration) {
    if (declaration.flaw() != Flaw::None) return false;
    switch (declaration.opcode()) {
      case Op::TypeStruct: write_list("struct { ", declaration.arguments(), " }"); return true;
      case Op::SpecConstantTrue: text_ += "true"; return true;
      case Op::SpecConstantFalse: text_ += "false"; return true;
      case Op::SpecConstant: return write_number(declaration);
      case Op::SpecConstantComposite: write_composite(declaration); return true;
      default: return write_anonymous(declaration);
    }
  }

  void write(Id id) {
    if (is_full()) return;
    ++depth_;
    if (depth_ > deepest || !write_anonymous(module_.definition(id))) text_ += '%' + labels_.text(id);
    --depth_;
  }

 private:
  void write_list(std::string_view opening, std::span<const Id> ids, std::string_view closing) {
    text_ += opening;
    for (std::size_t at = 0; at < ids.size() && !is_full(); ++at) {
      if (at > 0) text_ += ", ";
      write(ids[at]);
    }
    text_ += closing;
  }

  bool write_type(Instruction declaration) {
    return append_type_name(text_, types_.declared_by(declaration), [this](Id part) { write(part); });
  }

  bool write_number(Instruction constant) {
    const std::optional<std::string> text = typed_number_text(module_, constant, constant.operands().back());
    if (!text) return false;
    const NumberFormat format = literal_format(module_, constant);
    text_ +=
        format.kind == NumberFormat::Kind::Float ? short_float_text(literal_bits(constant.arguments()), format) : *text;
    if (format.kind == NumberFormat::Kind::Unsigned) text_ += 'u';
    return true;
  }

  void write_composite(Instruction constant) {
    write(constant.type());
    write_list("(", constant.arguments(), ")");
  }

  bool write_constant(Instruction constant) {
    switch (constant.opcode()) {
      case Op::ConstantTrue: text_ += "true"; return true;
      case Op::ConstantFalse: text_ += "false"; return true;
      case Op::Constant: return write_number(constant);
      case Op::ConstantNull:
      case Op::ConstantComposite:
      case Op::ConstantCompositeReplicateEXT: write_composite(constant); return true;
      default: return false;
    }
  }

  const Types& types_;
  const Module& module_;
  const IdNames& labels_;
  std::size_t limit_;
  std::string text_;
  int depth_ = 0;
};

}  // namespace

std::optional<std::string> inline_notation(const Types& types, const IdNames& labels, Id id) {
  Writer writer(types, labels, longest_inline);
  if (!writer.write_anonymous(types.module().definition(id)) || writer.is_full()) return std::nullopt;
  return std::move(writer).take();
}

std::string notation(const Types& types, const IdNames& labels, Id id) {
  Writer writer(types, labels, longest_in_full);
  writer.write(id);
  return std::move(writer).take();
}

std::optional<std::string> declared_value(const Types& types, const IdNames& labels, Instruction declaration) {
  Writer writer(types, labels, longest_in_full);
  if (!writer.write_in_full(declaration)) return std::nullopt;
  return std::move(writer).take();
}

}  // namespace spirv
