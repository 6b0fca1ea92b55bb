// Buffers, textures and samplers. An array of them becomes a variable for each element.
#include "wgsl/declarations/global_writer.h"
#include "wgsl/program/textures.h"

namespace spirv::wgsl {
namespace {

using Kind = Type::Kind;

struct ResourceForm {
  std::string stem;
  std::string_view kind;
  std::string_view access;
  std::string_view keyword;
  std::string_view type_name;
  BindingType binding_type;
};

/// Gives the variable, or for an array the alternatives.
Expression declare_elements(GlobalWriter& writer, Bindings& bindings, const ResourceForm& form) {
  const bool is_array = writer.type.kind == Kind::Array;
  const bool is_written = form.access == "read_write";
  std::vector<Expression> names;
  for (std::uint32_t element = 0; element < (is_array ? writer.type.count : 1); ++element) {
    const std::string stem = is_array ? sentence("{}_{}", {form.stem, element}) : form.stem;
    names.push_back(writer.new_name(stem, is_written && form.kind == "storage", is_written));
    const std::string attributes = bindings.assign({writer.id, std::string(names.back()->text), form.kind, form.access,
                                                    is_array ? element : none, form.binding_type});
    writer.print(attributes + std::string(form.keyword), names.back(), form.type_name);
  }
  return is_array ? writer.program.syntax.alternatives(writer.program.syntax.keep(form.stem), names) : names[0];
}

void declare_buffer(GlobalWriter& writer, Bindings& bindings, const Type& block) {
  Program& program = writer.program;
  Body& body = writer.body;
  const StorageClass storage = storage_class(writer.variable);
  const bool is_storage =
      storage == StorageClass::StorageBuffer || program.annotations.has(block.source.id(), Decoration::BufferBlock);
  const bool is_written = is_storage && (writer.access & Written);
  if (is_written) body.allow_only_in(Fragment | Compute, why::written_buffers_in);
  const Layout* layout = &program.layouts.of(block, is_storage ? writer.access : 0, true);
  if (!is_storage) body.refuse_if(block.problem);
  body.refuse_if(layout->problem);
  if (!is_storage && !layout->suits_any_uniform) program.report.need(Directive::UniformLayout);

  ResourceForm form{writer.stem(),
                    storage == StorageClass::Uniform ? "uniform" : "push-constants",
                    "",
                    "var<uniform>",
                    program.layouts.name(*layout),
                    {"buffer", "uniform"}};
  if (is_storage) {
    form.kind = "storage";
    form.binding_type.variety = is_written ? "storage" : "read-only-storage";
    form.access = is_written ? "read_write" : "read";
    form.keyword = is_written ? "var<storage, read_write>" : "var<storage, read>";
  }
  const Expression place = declare_elements(writer, bindings, form);
  if (&block != &writer.type)
    layout = program.syntax.make(Layout{.kind = Layout::Kind::Elements, .type = &writer.type, .element = layout});
  Reference reference = reference_to(place, writer.type, layout, is_storage ? "storage" : "uniform");
  reference.is_writable = is_written;
  reference.parts = place->children;
  writer.define(reference);
}

void declare_fragment_position(GlobalWriter& writer) {
  Program& program = writer.program;
  program.report.note(
      "input-attachment",
      sentence("Bind the input attachment {} as a texture, in a later render pass than the one that draws it.",
               {Ref{writer.id}}));
  if (program.fragment_position) return;
  const std::string_view name = program.names.global("fragment_position");
  program.fragment_position = program.declare(0, {.name = name, .is_mutable = true, .varies = true});
  writer.print("var<private>", program.fragment_position, "vec4f");
}

/// Reports what the format of a storage texture asks of the device or of the caller.
void report_format(GlobalWriter& writer, const Texture& texture) {
  Report& report = writer.program.report;
  if (opaque_type_of(writer.program, writer.id).image().format == ImageFormat::Unknown)
    report.translation.open_formats.push_back(writer.id);
  const TexelFormat* format = texture.format;
  if (!format) return;
  if (format->feature) report.need(*format->feature, writer.variable.index(), Reason(why::the_format, {format->name}));
  if (format->feature == Feature::FormatsTier1) report.need(Directive::Tier1Formats);
  if (texture.access != "read_write" || format->read_write != TexelFormat::ReadWrite::WithTier2) return;
  report.translation.features.add(Feature::FormatsTier2);
  report.note("read-write-format",
              sentence("{} is read and written, which for {} needs the feature texture-formats-tier2.",
                       {Ref{writer.id}, format->name}));
}

Expression declare_texture(GlobalWriter& writer, Bindings& bindings, std::string_view type_name) {
  const Texture texture = texture_of(writer.program, writer.id);
  if (texture.access.ends_with("write")) writer.body.allow_only_in(Fragment | Compute, why::written_textures_in);
  if (texture.is_storage) report_format(writer, texture);
  if (texture.dimension == Dim::SubpassData) declare_fragment_position(writer);
  return declare_elements(writer, bindings,
                          {writer.stem(), texture.is_storage ? "storage-texture" : "texture", texture.access, "var",
                           type_name, texture.binding_type(writer.access & Filtered)});
}

void declare_opaque(GlobalWriter& writer, Bindings& bindings) {
  const OpaqueTypes types = opaque_types_of(writer.program, writer.id);
  writer.body.refuse_if(types.problem);
  Spelling spelling;
  if (!types.texture.empty()) spelling.expression = declare_texture(writer, bindings, types.texture);
  if (!types.sampler.empty()) {
    const std::string stem = spelling.expression ? writer.stem() + "_sampler" : writer.stem();
    const BindingType type{"sampler", types.sampler == "sampler" ? "filtering" : "comparison"};
    const Expression sampler = declare_elements(writer, bindings, {stem, "sampler", "", "var", types.sampler, type});
    (spelling.expression ? spelling.sampler : spelling.expression) = sampler;
  }
  writer.body.define(writer.id, spelling);
}

}  // namespace

bool declare_resource(GlobalWriter& writer, Bindings& bindings) {
  const bool is_array = writer.type.kind == Kind::Array;
  const Type& element = is_array ? *writer.type.element : writer.type;
  const StorageClass storage = storage_class(writer.variable);
  const bool is_buffer =
      element.kind == Kind::Struct && (storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer ||
                                       storage == StorageClass::PushConstant);
  if (!is_buffer && (element.kind != Kind::Opaque || storage != StorageClass::UniformConstant)) return false;
  if (is_array && (writer.type.count == 0 || writer.type.count > Bindings::most_elements)) {
    writer.body.refuse(why::resource_array);
    return false;
  }
  if (writer.has_initializer()) writer.body.refuse(why::resource_initializer);
  if (is_buffer) {
    declare_buffer(writer, bindings, element);
  } else {
    declare_opaque(writer, bindings);
  }
  return true;
}

}  // namespace spirv::wgsl
