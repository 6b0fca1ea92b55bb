#include "semantics/type_name.h"

#include "module/named_operands.h"
#include "module/sentence.h"

namespace spirv {
namespace {

constexpr std::size_t longest_name = 160;
/// Ends the recursion on a type that contains itself.
constexpr int deepest = 12;

void append_scalar(std::string& out, const NumberFormat& format) {
  using enum NumberFormat::Kind;
  if (format.encoding == FPEncoding::Float8E4M3EXT || format.encoding == FPEncoding::Float8E5M2EXT) {
    out += format.encoding == FPEncoding::Float8E4M3EXT ? "f8e4m3" : "f8e5m2";
    return;
  }
  out += format.encoding == FPEncoding::BFloat16KHR ? "bf"
         : format.encoding                          ? "mx"
         : format.kind == Float                     ? "f"
         : format.kind == Signed                    ? "i"
                                                    : "u";
  append_number(out, format.bits);
}

std::string image_ending(const ImageType& image) {
  std::string text;
  if (image.depth == 1) text += ", depth";
  if (image.arrayed == 1) text += ", arrayed";
  if (image.multisampled == 1) text += ", multisampled";
  if (image.sampled == 2) text += ", storage";
  if (image.format != ImageFormat::Unknown)
    text += sentence(", {}", {enumerant_name(OperandKind::ImageFormat, std::to_underlying(image.format))});
  return text + '>';
}

}  // namespace

bool append_type_name(std::string& out, Type type, const std::function<void(Id)>& write_part) {
  const Instruction declaration = type.declaration();
  if (declaration.flaw() != Flaw::None) return false;
  const std::span<const Id> parts = declaration.arguments();
  const auto around = [&](std::string_view opening, Id part, std::string_view closing) {
    out += opening;
    write_part(part);
    out += closing;
  };
  const auto storage = [&] { return enumerant_name(OperandKind::StorageClass, parts[0]); };
  switch (declaration.opcode()) {
    case Op::TypeVoid: out += "void"; break;
    case Op::TypeBool: out += "bool"; break;
    case Op::TypeSampler: out += "sampler"; break;
    case Op::TypeInt:
    case Op::TypeFloat: append_scalar(out, type.format()); break;
    case Op::TypeVector: around(sentence("vec{}<", {type.count()}), parts[0], ">"); break;
    case Op::TypeMatrix: {
      const Instruction column = type.element().declaration();
      if (column.opcode() != Op::TypeVector || column.flaw() != Flaw::None) return false;
      around(sentence("mat{}x{}<", {type.columns(), type.rows()}), as<ops::TypeVector>(column).component_type(), ">");
      break;
    }
    case Op::TypeArray:
      around("array<", parts[0], ", ");
      if (type.count() == 0 || type.count() == UINT32_MAX) {
        around("", type.length_id(), ">");
      } else {
        out += sentence("{}>", {type.count()});
      }
      break;
    case Op::TypeRuntimeArray: around("array<", parts[0], ">"); break;
    case Op::TypeImage:
      around(sentence("image<{}, ", {enumerant_name(OperandKind::Dim, std::to_underlying(type.image().dim))}), parts[0],
             image_ending(type.image()));
      break;
    case Op::TypeSampledImage: around("sampled<", parts[0], ">"); break;
    case Op::TypePointer: around(sentence("ptr<{}, ", {storage()}), parts[1], ">"); break;
    case Op::TypeUntypedPointerKHR: out += sentence("ptr<{}>", {storage()}); break;
    case Op::TypeFunction: {
      out += "fn(";
      // No name is shown at such a length, so the rest of a long list need not be written.
      const std::size_t end = std::min<std::size_t>(parts.size(), 256);
      for (std::size_t at = 1; at < end; ++at) around(at > 1 ? ", " : "", parts[at], "");
      around(") -> ", parts[0], "");
      break;
    }
    default: return false;
  }
  return true;
}

std::string type_name(const Types& types, Id type) {
  std::string name;
  int depth = 0;
  const std::function<void(Id)> write = [&](Id id) {
    if (name.size() > longest_name) return;
    if (++depth > deepest || !append_type_name(name, types[id], write)) name += sentence("{}", {Ref{id}});
    --depth;
  };
  write(type);
  if (name.size() <= longest_name) return name;
  // A cut within a number would name another id.
  return name.substr(0, name.find_last_of("<( ", longest_name) + 1) + "...";
}

}  // namespace spirv
