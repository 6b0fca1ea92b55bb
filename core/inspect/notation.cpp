#include "inspect/notation.h"

#include "module/sentence.h"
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
  Writer(const Module& module, const IdNames& labels, std::size_t limit)
      : module_(module), labels_(labels), limit_(limit) {}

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

  void write_scalar_type(const NumberFormat& format) {
    using enum NumberFormat::Kind;
    if (format.encoding == FPEncoding::Float8E4M3EXT || format.encoding == FPEncoding::Float8E5M2EXT) {
      text_ += format.encoding == FPEncoding::Float8E4M3EXT ? "f8e4m3" : "f8e5m2";
      return;
    }
    text_ += format.encoding ? "bf" : format.kind == Float ? "f" : format.kind == Signed ? "i" : "u";
    append_number(text_, format.bits);
  }

  bool write_matrix(Instruction matrix) {
    const Instruction column = module_.definition(matrix.argument(0));
    if (column.opcode() != Op::TypeVector || column.flaw() != Flaw::None) return false;
    write_list(sentence("mat{}x{}<", {matrix.argument(1), column.argument(1)}), column.arguments().first(1), ">");
    return true;
  }

  void write_array(Instruction array) {
    write_list("array<", array.arguments().first(1), ", ");
    if (const std::optional<std::uint64_t> length = integer_constant(module_, array.argument(1))) {
      append_number(text_, *length);
    } else {
      write(array.argument(1));
    }
    text_ += '>';
  }

  void write_image(Instruction image) {
    text_ += sentence("image<{}, ", {enumerant_name(OperandKind::Dim, image.argument(1))});
    write(image.argument(0));
    if (image.argument(2) == 1) text_ += ", depth";
    if (image.argument(3) == 1) text_ += ", arrayed";
    if (image.argument(4) == 1) text_ += ", multisampled";
    if (image.argument(5) == 2) text_ += ", storage";
    if (image.argument(6) != 0)
      text_ += sentence(", {}", {enumerant_name(OperandKind::ImageFormat, image.argument(6))});
    text_ += '>';
  }

  bool write_type(Instruction type) {
    const std::span<const Id> parts = type.arguments();
    const auto storage = [&] { return enumerant_name(OperandKind::StorageClass, parts[0]); };
    switch (type.opcode()) {
      case Op::TypeVoid: text_ += "void"; break;
      case Op::TypeBool: text_ += "bool"; break;
      case Op::TypeSampler: text_ += "sampler"; break;
      case Op::TypeInt:
      case Op::TypeFloat: write_scalar_type(number_format(type)); break;
      case Op::TypeVector: write_list(sentence("vec{}<", {parts[1]}), parts.first(1), ">"); break;
      case Op::TypeMatrix: return write_matrix(type);
      case Op::TypeArray: write_array(type); break;
      case Op::TypeRuntimeArray: write_list("array<", parts, ">"); break;
      case Op::TypeImage: write_image(type); break;
      case Op::TypeSampledImage: write_list("sampled<", parts, ">"); break;
      case Op::TypePointer: write_list(sentence("ptr<{}, ", {storage()}), parts.subspan(1), ">"); break;
      case Op::TypeUntypedPointerKHR: text_ += sentence("ptr<{}>", {storage()}); break;
      case Op::TypeFunction:
        write_list("fn(", parts.subspan(1), ") -> ");
        write(parts[0]);
        break;
      default: return false;
    }
    return true;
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

  const Module& module_;
  const IdNames& labels_;
  std::size_t limit_;
  std::string text_;
  int depth_ = 0;
};

}  // namespace

std::optional<std::string> inline_notation(const Module& module, const IdNames& labels, Id id) {
  Writer writer(module, labels, longest_inline);
  if (!writer.write_anonymous(module.definition(id)) || writer.is_full()) return std::nullopt;
  return std::move(writer).take();
}

std::string notation(const Module& module, const IdNames& labels, Id id) {
  Writer writer(module, labels, longest_in_full);
  writer.write(id);
  return std::move(writer).take();
}

std::optional<std::string> declared_value(const Module& module, const IdNames& labels, Instruction declaration) {
  Writer writer(module, labels, longest_in_full);
  if (!writer.write_in_full(declaration)) return std::nullopt;
  return std::move(writer).take();
}

}  // namespace spirv
