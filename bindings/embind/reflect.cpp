#include <emscripten/bind.h>

#include <bit>

#include "handle.h"
#include "json.h"
#include "module/sentence.h"
#include "reflect/reflection.h"
#include "semantics/type_name.h"

namespace spirv::bindings {
namespace {

using namespace reflect;

class ReflectionWriter {
 public:
  explicit ReflectionWriter(const Handle& handle)
      : handle_(handle), facts_(handle.facts()), annotations_(facts_.annotations()), found_(reflect::reflect(facts_)) {}

  emscripten::val write() {
    json_.object().boolean("complete", found_.is_complete).array("resources");
    for (const Descriptor& descriptor : found_.descriptors) write_descriptor(descriptor);
    json_.end();
    write_blocks("pushConstants", found_.push_constants);
    write_blocks("shaderRecords", found_.shader_records);
    write_blocks("addressed", found_.addressed);
    json_.array("specializationConstants");
    for (const Instruction constant : found_.specialization_constants) write_constant(constant);
    json_.end().array("entryPoints");
    for (std::uint32_t index = 0; index < found_.stages.size(); ++index) write_stage(index);
    return json_.finish();
  }

 private:
  void flag(std::string_view key, bool is_set) {
    if (is_set) json_.boolean(key, true);
  }

  void bytes(std::string_view key, ByteCount count) {
    if (count) json_.number(key, *count);
  }

  void enumerant(std::string_view key, OperandKind kind, Word value) {
    const std::string_view name = enumerant_name(kind, value);
    json_.text(key, name.empty() ? sentence("{}", {value}) : std::string(name));
  }

  void write_name(std::string_view key, Id id, std::uint32_t member = none) {
    const std::string_view name = annotations_.name(id, member).value_or("");
    if (!name.empty()) json_.text(key, name);
  }

  void open_declared(Id id) {
    json_.object().number("id", id);
    write_name("name", id);
    json_.text("label", handle_.label(id)).number("instruction", facts_.module().index_of(id));
  }

  void write_type_name(std::string_view key, Type type) {
    json_.text(key, handle_.with_labels(type_name(facts_.types(), type)));
  }

  void write_shape(Type type, MatrixLayout matrix = {}) {
    write_type_name("type", type);
    json_.array("arrays");
    std::uint32_t levels = 0;
    for (Type level = type; level.is_array() && levels++ < deepest_nesting; level = level.element()) {
      json_.object()
          .number("count", facts_.constants().count(level).value_or(0))
          .number_if_any("stride", facts_.layouts().array_stride(level));
      flag("specializable", facts_.constants().is_specializable(level.length_id()));
      json_.end();
    }
    json_.end();
    const Type element = type.without_arrays();
    if (element.is_pointer()) {
      json_.text("scalar", "address").number("components", 1).id_if_any("pointee", element.pointee().id());
    } else if (element.is_scalar() || element.is_vector() || element.is_matrix()) {
      write_type_name("scalar", element.scalar());
      json_.number("components", element.is_matrix() ? element.rows() : facts_.constants().count(element).value_or(1));
    }
    if (!element.is_matrix()) return;
    json_.object("matrix")
        .number("columns", element.columns())
        .number_if_any("stride", matrix.stride)
        .boolean("rowMajor", matrix.is_row_major)
        .end();
  }

  void write_contents(const Field& field) {
    json_.numbers("readBy", field.readers.entry_points).numbers("writtenBy", field.writers.entry_points);
    const Type whole = field.type.without_arrays();
    if (!whole.is_struct()) return;
    json_.object("struct").number("id", whole.id());
    write_name("name", whole.id());
    json_.text("label", handle_.label(whole.id()));
    const ByteCount size = facts_.layouts().size(whole);
    bytes("size", size ? size : facts_.layouts().extent(whole));
    flag("truncated", field.member_count != whole.count());
    json_.array("members");
    for (const Field& member : members_of(field)) write_member(member);
    json_.end().end();
  }

  std::span<const Field> members_of(const Field& field) const {
    return std::span(found_.fields).subspan(field.first_member, field.member_count);
  }

  void write_member(const Field& member) {
    const MemberLayout& layout = *layout_of(facts_, found_.fields, member);
    const InstructionIndex placed_by = decorated_by(annotations_, member, Decoration::Offset);
    json_.object();
    write_name("name", member.owner, member.member);
    json_.number("instruction", placed_by != none ? placed_by : facts_.module().index_of(member.owner))
        .number_if_any("offset", layout.offset)
        .number("padding", layout.padding);
    bytes("size", layout.size);
    bytes("extent", layout.extent);
    write_shape(member.type, layout.matrix);
    write_contents(member);
    json_.end();
  }

  void open_block(FieldIndex index) {
    const Field& field = found_.fields[index];
    open_declared(field.owner);
    write_shape(field.type);
    write_contents(field);
  }

  void write_blocks(std::string_view key, std::span<const FieldIndex> blocks) {
    json_.array(key);
    for (const FieldIndex block : blocks) {
      open_block(block);
      json_.end();
    }
    json_.end();
  }

  /// GLSL's `readonly` and `writeonly` go on each member of a block.
  bool has_throughout(const Field& field, Decoration kind) const {
    const auto has = [&](const Field& one) { return annotations_.has(one.owner, kind, one.member); };
    return has(field) || (field.member_count != 0 && std::ranges::all_of(members_of(field), has));
  }

  void write_descriptor(const Descriptor& descriptor) {
    const Field& field = found_.fields[descriptor.field];
    const std::optional<Word> binding = annotations_.find(field.owner, Decoration::Binding);
    const bool is_storage = descriptor.type.starts_with("STORAGE") || descriptor.type.starts_with("TENSOR");
    const bool may_write = is_storage && !has_throughout(field, Decoration::NonWritable);
    const bool may_read = !has_throughout(field, Decoration::NonReadable);
    open_block(descriptor.field);
    json_.number("set", annotations_.find(field.owner, Decoration::DescriptorSet).value_or(0))
        .number("binding", binding.value_or(0))
        .text("descriptorType", descriptor.type)
        .number("count", element_count(facts_.constants(), field.type))
        .text("access", may_write ? (may_read ? "read-write" : "write") : (may_read ? "read" : "none"))
        .number_if_any("inputAttachmentIndex", annotations_.find(field.owner, Decoration::InputAttachmentIndex));
    flag("unbound", !binding);
    const Type element = field.type.without_arrays();
    if (element.is(TypeKind::Image) || element.is(TypeKind::SampledImage)) write_image(element);
    json_.end();
  }

  void write_image(Type type) {
    const ImageType image = type.image();
    json_.object("image");
    enumerant("dimension", OperandKind::Dim, std::to_underlying(image.dim));
    enumerant("format", OperandKind::ImageFormat, std::to_underlying(image.format));
    write_type_name("scalar", (type.is(TypeKind::Image) ? type : type.element()).element());
    json_.boolean("arrayed", image.arrayed == 1)
        .boolean("multisampled", image.multisampled == 1)
        .boolean("depth", image.depth == 1)
        .end();
  }

  void write_constant(Instruction constant) {
    const Constant value = facts_.constants().value(constant.result());
    const Type type = facts_.types()[constant.type()];
    open_declared(constant.result());
    json_.number_if_any("specId", annotations_.find(constant.result(), Decoration::SpecId));
    write_type_name("type", type);
    bytes("size", type.is_bool() ? 4 : scalar_size(type));
    // The API turns these into a value: the bits of a double, or of a 64-bit integer.
    const std::uint64_t bits = type.is_float()    ? std::bit_cast<std::uint64_t>(value.number())
                               : type.is_signed() ? static_cast<std::uint64_t>(value.signed_bits())
                                                  : value.bits();
    if (value.is_scalar()) json_.text("default", sentence("{}", {bits}));
    json_.end();
  }

  void write_items(std::string_view key, std::span<const StageItem> items, std::uint32_t entry_point) {
    json_.array(key);
    for (const StageItem& item : items) {
      const Field& field = found_.fields[item.field];
      open_declared(found_.fields[field.root].owner);
      json_.text("path", item.path);
      write_shape(item.type);
      if (item.location) {
        json_.number("location", *item.location)
            .number("component", item.component.value_or(0))
            .number("locations", item.location_count);
        if (const std::string format = attribute_format(item.type); !format.empty()) json_.text("format", format);
      }
      if (item.built_in) enumerant("builtIn", OperandKind::BuiltIn, *item.built_in);
      json_.number_if_any("index", item.index)
          .text("interpolation", item.is_flat     ? "flat"
                                 : item.is_linear ? "linear"
                                                  : "perspective")
          .text("sampling", item.is_per_sample ? "sample"
                            : item.is_centroid ? "centroid"
                                               : "center")
          .boolean("read", field.readers.has(entry_point))
          .boolean("written", field.writers.has(entry_point));
      flag("arrayed", item.is_arrayed);
      flag("perPatch", item.is_per_patch);
      flag("perPrimitive", item.is_per_primitive);
      flag("captured", item.is_captured);
      json_.end();
    }
    json_.end();
  }

  void write_workgroup(const Stage& stage) {
    const WorkgroupSize& size = stage.workgroup_size;
    if (size.instruction != none) {
      json_.numbers("workgroupSize", size.extent).number("workgroupSizeInstruction", size.instruction);
      json_.array("workgroupSizeSpecIds");
      for (std::uint32_t axis = 0; axis < 3; ++axis) {
        if (const std::optional<Word> spec_id = annotations_.find(size.constants[axis], Decoration::SpecId))
          json_.object().number("axis", axis).number("specId", *spec_id).end();
      }
      json_.end();
    }
    json_.object("sharedMemory");
    bytes("size", shared_total(facts_, found_.fields, stage.shared));
    json_.array("variables");
    for (const FieldIndex variable : stage.shared) {
      const Field& field = found_.fields[variable];
      open_declared(field.owner);
      write_type_name("type", field.type);
      bytes("size", shared_size(facts_, field.type));
      json_.end();
    }
    json_.end().end();
  }

  void write_stage(std::uint32_t index) {
    const EntryPoint& entry = facts_.entry_points()[index];
    const Stage& stage = found_.stages[index];
    json_.object().text("name", entry.name);
    enumerant("model", OperandKind::ExecutionModel, std::to_underlying(entry.model));
    json_.number("instruction", entry.instruction).numbers("functions", stage.functions).numbers("uses", stage.bound);
    json_.array("samplings");
    for (const Sampling& sampling : stage.samplings) {
      json_.object()
          .number("image", sampling.image)
          .number("sampler", sampling.sampler)
          .number("instruction", sampling.instruction)
          .end();
    }
    json_.end();
    write_items("inputs", stage.inputs, index);
    write_items("outputs", stage.outputs, index);
    write_workgroup(stage);
    json_.end();
  }

  const Handle& handle_;
  const Facts& facts_;
  const Annotations& annotations_;
  const Reflection found_;
  Json json_;
};

emscripten::val reflection(const Handle& handle) { return ReflectionWriter(handle).write(); }

}  // namespace

EMSCRIPTEN_BINDINGS(reflect) { emscripten::function("reflect", &reflection); }

}  // namespace spirv::bindings
