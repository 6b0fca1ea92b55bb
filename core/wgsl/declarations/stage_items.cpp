#include "wgsl/declarations/stage_items.h"

#include "module/types.h"
#include "wgsl/declarations/declarations.h"

namespace spirv::wgsl {
namespace {

using enum BuiltInSpec::Source;

constexpr BuiltInSpec built_ins[] = {
    {BuiltIn::VertexIndex, "vertex_index", Vertex, false, Scalar::Unsigned, 1},
    {BuiltIn::InstanceIndex, "instance_index", Vertex, false, Scalar::Unsigned, 1},
    {BuiltIn::BaseVertex, "base_vertex", Vertex, false, Scalar::Signed, 1, Host},
    {BuiltIn::BaseInstance, "base_instance", Vertex, false, Scalar::Signed, 1, Host},
    {BuiltIn::DrawIndex, "draw_index", Vertex, false, Scalar::Signed, 1, Host},
    {BuiltIn::Position, "position", Vertex, true, Scalar::Float, 4},
    {BuiltIn::FragCoord, "position", Fragment, false, Scalar::Float, 4},
    {BuiltIn::FrontFacing, "front_facing", Fragment, false, Scalar::Bool, 1},
    {BuiltIn::SampleId, "sample_index", Fragment, false, Scalar::Unsigned, 1},
    {BuiltIn::SampleMask, "sample_mask", Fragment, false, Scalar::Unsigned, 1},
    {BuiltIn::SampleMask, "sample_mask", Fragment, true, Scalar::Unsigned, 1},
    {BuiltIn::FragDepth, "frag_depth", Fragment, true, Scalar::Float, 1},
    {BuiltIn::LocalInvocationId, "local_invocation_id", Compute, false, Scalar::Unsigned, 3},
    {BuiltIn::LocalInvocationIndex, "local_invocation_index", Compute, false, Scalar::Unsigned, 1},
    {BuiltIn::GlobalInvocationId, "global_invocation_id", Compute, false, Scalar::Unsigned, 3},
    {BuiltIn::WorkgroupId, "workgroup_id", Compute, false, Scalar::Unsigned, 3, Uniform},
    {BuiltIn::NumWorkgroups, "num_workgroups", Compute, false, Scalar::Unsigned, 3, Uniform},
};

/// Far more than any device takes, and few enough for a parameter list.
constexpr std::size_t most_items = 128;
constexpr std::uint32_t locations_by_default = 16;

/// The decorations that a part inherits from its variable and from the members around it.
struct Decorations {
  std::optional<Word> built_in;
  Word component = 0;
  bool is_flat = false;
  bool is_linear = false;
  bool is_invariant = false;
  std::string_view sampling;
};

class ItemFinder {
 public:
  ItemFinder(Body& body, Stage stage, bool is_output)
      : body_(body), program_(body.program), stage_(stage), is_output_(is_output) {}

  void add_variable(Instruction variable) {
    variable_ = variable;
    body_.current = variable.index();
    location_ = none;
    const Reference* reference = program_.spelling(variable.result()).reference;
    const Reference whole =
        reference ? *reference : reference_to(nullptr, *body_.types[variable.type()].element, nullptr, "");
    const std::string name = program_.stem(variable.result());
    const std::size_t earlier = items.size();
    add(whole, name, with_decorations({}, variable.result(), none), program_.usage.global(variable.result()).is_used());
    if (reference || items.size() > earlier) return;
    // It was refused as a parameter, which is no reason to refuse its uses as well.
    const Reference stand_in{.place = body_.local(variable.result(), name), .type = whole.type};
    body_.define(variable.result(), {.reference = body_.syntax.make(stand_in)});
  }

  std::vector<StageItem> items;

 private:
  Decorations with_decorations(Decorations all, Id target, std::uint32_t member) {
    for (const AppliedDecoration& decoration : program_.annotations.decorations(target, member)) {
      switch (decoration.kind) {
        case Decoration::BuiltIn: all.built_in = decoration.value; break;
        case Decoration::Location: location_ = decoration.value; break;
        case Decoration::Component: all.component = decoration.value; break;
        case Decoration::Flat: all.is_flat = true; break;
        case Decoration::NoPerspective: all.is_linear = true; break;
        case Decoration::Invariant: all.is_invariant = true; break;
        case Decoration::Centroid: all.sampling = "centroid"; break;
        case Decoration::Sample: all.sampling = "sample"; break;
        case Decoration::Index:
          if (decoration.value != 0)
            body_.refuse("a second blend source needs the optional feature dual-source-blending");
          break;
        case Decoration::PerVertexKHR:
        case Decoration::PerPrimitiveEXT:
        case Decoration::ExplicitInterpAMD: body_.refuse("WGSL has only interpolated and flat inputs"); break;
        default: break;
      }
    }
    return all;
  }

  void add(const Reference& part, const std::string& name, const Decorations& decorations, bool is_used) {
    const Type& type = *part.type;
    if (decorations.built_in) return add_built_in(part, name, decorations, is_used);
    if (!type.problem.empty()) return body_.refuse(type.problem);
    if (type.is_numeric()) return add_located(part, name, decorations);
    for (std::uint32_t at = 0; at < type.count; ++at) {
      if (items.size() > most_items || ++visits_ > 8 * most_items)
        return body_.refuse("the stage has too many inputs or outputs");
      if (type.kind != Type::Kind::Struct) {
        add(part_of(program_, part, at), sentence("{}_{}", {name, at}), decorations, is_used);
        continue;
      }
      const bool is_outermost = &type == body_.types[variable_.type()].element;
      const bool is_member_used = is_outermost ? program_.usage.global(variable_.result()).uses_member(at) : is_used;
      add(part_of(program_, part, at), std::string(body_.types.member_name(type, at)),
          with_decorations(decorations, type.declaration.result(), at), is_member_used);
    }
  }

  std::string_view interpolation(const Type& type, const Decorations& decorations) const {
    if (is_output_ != (stage_ == Vertex)) return "";
    if (decorations.is_flat || type.is_integer()) return "@interpolate(flat) ";
    if (decorations.sampling.empty()) return decorations.is_linear ? "@interpolate(linear) " : "";
    return body_.syntax.text("@interpolate({}, {}) ",
                             {decorations.is_linear ? "linear" : "perspective", decorations.sampling});
  }

  void add_located(const Reference& part, const std::string& name, const Decorations& decorations) {
    const Type& type = *part.type;
    const bool fits = location_ <= INT32_MAX && decorations.component < 4 && decorations.component + type.count <= 4;
    if (stage_ == Compute || type.scalar == Scalar::Bool || !fits)
      return body_.refuse("an input or output must be a number at a location, in a vertex or fragment shader");
    if (items.size() > most_items) return body_.refuse("the stage has too many inputs or outputs");
    if (location_ >= locations_by_default) program_.report.note(Note::Limits);
    items.push_back({variable_, name, part.place, &type, nullptr, location_++, decorations.component,
                     interpolation(type, decorations)});
  }

  void add_built_in(Reference part, const std::string& name, const Decorations& decorations, bool is_used) {
    const BuiltIn built_in{*decorations.built_in};
    // `refuse_point_sizes` has seen to it that leaving this out changes nothing.
    if (built_in == BuiltIn::PointSize && is_output_) return;
    const auto* spec = std::ranges::find_if(built_ins, [&](const BuiltInSpec& row) {
      return row.built_in == built_in && row.stage == stage_ && row.is_output == is_output_;
    });
    const bool has_initializer = variable_.arguments().size() > 1;
    if (!is_used && (!has_initializer || spec == std::end(built_ins))) return;
    const std::string_view title = enumerant_name(OperandKind::BuiltIn, *decorations.built_in);
    if (spec == std::end(built_ins))
      return body_.refuse(sentence("without optional features, WGSL has no built-in {} here", {title}));
    if (built_in == BuiltIn::SampleMask && part.type->kind == Type::Kind::Array) part = part_of(program_, part, 0);
    const Type& type = *part.type;
    const bool suits =
        type.is_numeric() && type.count == spec->count &&
        (type.scalar == spec->scalar || (type.is_integer() && body_.types.numeric(spec->scalar).is_integer()));
    if (!suits || items.size() > most_items)
      return body_.refuse(sentence("its type does not suit the built-in {}", {title}));
    const bool is_invariant = decorations.is_invariant && built_in == BuiltIn::Position;
    const bool is_named = program_.annotations.name(variable_.result()).has_value();
    items.push_back({variable_, is_named ? name : std::string(spec->name), part.place, &type, spec, none, 0,
                     is_invariant ? "@invariant " : ""});
  }

  Body& body_;
  Program& program_;
  Stage stage_;
  bool is_output_;
  Instruction variable_;
  std::uint32_t location_ = none;
  std::size_t visits_ = 0;
};

}  // namespace

std::vector<StageItem> stage_items(Body& body, const EntryPoint& entry_point, StorageClass direction) {
  const bool is_output = direction == StorageClass::Output;
  std::vector<Id> variables = entry_point.required;
  if (is_output) variables.insert(variables.end(), entry_point.unused.begin(), entry_point.unused.end());
  ItemFinder finder(body, Stage{stage_of(entry_point.model)}, is_output);
  finder.items.reserve(std::min(variables.size(), most_items));
  for (const Id id : variables) {
    const Instruction variable = body.program.module.definition(id);
    if (variable.opcode() != Op::Variable || storage_class(variable) != direction) continue;
    const bool is_declared = body.program.spelling(variable.result()).reference;
    if (is_declared || is_entry_parameter(body.program, variable)) finder.add_variable(variable);
  }
  std::vector<std::uint64_t> order;
  order.reserve(finder.items.size());
  for (const StageItem& item : finder.items) {
    order.push_back((item.built_in ? 0 : (std::uint64_t{item.location} + 1) << 16 | item.component << 8) |
                    order.size());
  }
  std::ranges::sort(order);
  std::vector<StageItem> items;
  items.reserve(order.size());
  for (const std::uint64_t key : order) items.push_back(std::move(finder.items[key & 0xff]));
  return items;
}

}  // namespace spirv::wgsl
