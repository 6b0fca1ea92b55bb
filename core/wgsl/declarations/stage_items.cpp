#include "wgsl/declarations/stage_items.h"

#include "module/named_operands.h"
#include "wgsl/declarations/declarations.h"

namespace spirv::wgsl {
namespace {

/// Far more than any device takes, and few enough for a parameter list.
constexpr std::size_t most_items = 128;
constexpr std::uint32_t locations_by_default = 16;
constexpr std::uint32_t most_clip_distances = 8;

/// The decorations that a part inherits from its variable and from the members around it.
struct Decorations {
  std::optional<Word> built_in;
  Word component = 0;
  Word blend_source = 0;
  bool is_flat = false;
  bool is_linear = false;
  bool is_invariant = false;
  std::string_view sampling;
};

/// A part of a variable, and what its entry point does with it.
struct Piece {
  Reference reference;
  std::string name;
  Decorations decorations;
  bool is_used;
  /// Its part of the initializer, if the variable has one.
  std::optional<Constant> start;
};

/// Of a scalar, a vector or a short array. Compilers that clear every output start unused built-ins so.
bool is_zero(const Constant& value) {
  const std::uint32_t count = value.type().count();
  if (!value || count > most_items) return false;
  for (std::uint32_t at = 0; at < count; ++at) {
    if (!value.component(at).is_scalar() || value.component(at).bits() != 0) return false;
  }
  return true;
}

class ItemFinder {
 public:
  ItemFinder(Body& body, Stage stage, bool is_output, bool replaces_depth)
      : body_(body), program_(body.program), stage_(stage), is_output_(is_output), replaces_depth_(replaces_depth) {}

  /// `is_used` says whether this entry point uses it.
  void add_variable(Instruction variable, bool is_used) {
    variable_ = variable;
    body_.current = variable.index();
    location_ = none;
    const Reference* reference = program_.spelling(variable.result()).reference;
    const Reference whole =
        reference ? *reference : reference_to(nullptr, *body_.types[variable.type()].element, nullptr, "");
    const std::string name = program_.stem(variable.result());
    const std::size_t earlier = items.size();
    const auto declared = as<ops::Variable>(variable);
    add({whole, name, with_decorations({}, variable.result(), none), is_used,
         declared.has_initializer() ? std::optional(program_.known.fixed(declared.initializer())) : std::nullopt});
    if (reference || !is_used || items.size() > earlier) return;
    // It was refused as a parameter, which is no reason to refuse its uses as well.
    const Reference stand_in{.place = body_.local(variable.result(), name), .type = whole.type};
    body_.emit({Statement::Kind::Var, stand_in.place, nullptr, body_.types.name(*whole.type)});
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
        case Decoration::Index: all.blend_source = decoration.value != 0; break;
        default: break;
      }
    }
    return all;
  }

  void add(const Piece& whole) {
    const Type& type = *whole.reference.type;
    if (whole.decorations.built_in) return add_built_in(whole);
    if (type.problem) return body_.refuse(type.problem);
    if (type.is_numeric()) return add_located(whole.reference, whole.name, whole.decorations);
    for (std::uint32_t at = 0; at < type.count; ++at) {
      if (items.size() > most_items || ++visits_ > 8 * most_items) return body_.refuse(why::many_stage_items);
      Piece part{part_of(program_, whole.reference, at), sentence("{}_{}", {whole.name, at}), whole.decorations,
                 whole.is_used};
      if (whole.start) part.start = whole.start->part(at);
      if (type.kind == Type::Kind::Struct) {
        part.name = body_.types.member_name(type, at);
        part.decorations = with_decorations(whole.decorations, type.source.id(), at);
        const bool is_outermost = &type == body_.types[variable_.type()].element;
        part.is_used &= !is_outermost || program_.usage.global(variable_.result()).uses_member(at);
      }
      add(part);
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
    if (stage_ == Compute || type.scalar == Scalar::Bool || !fits) return body_.refuse(why::stage_item_type);
    if (items.size() > most_items) return body_.refuse(why::many_stage_items);
    if (location_ >= locations_by_default) program_.report.note(Note::Limits);
    if (decorations.is_invariant && is_output_) program_.report.note(Note::Invariance);
    const bool is_blended = stage_ == Fragment && is_output_;
    items.push_back({variable_, name, part.place, &type, nullptr, location_++, decorations.component,
                     interpolation(type, decorations), is_blended ? decorations.blend_source : 0});
  }

  static bool suits(const Type& type, const BuiltInSpec& spec) {
    if (spec.count == 0) {
      return type.kind == Type::Kind::Array && type.count - 1 < most_clip_distances && type.element->count == 1 &&
             type.element->scalar == spec.scalar;
    }
    return type.is_numeric() && type.count == spec.count &&
           (type.scalar == spec.scalar ||
            (type.is_integer() && spec.scalar >= Scalar::Signed && spec.scalar <= Scalar::Unsigned));
  }

  void add_built_in(Piece piece) {
    auto& [part, name, decorations, is_used, start] = piece;
    const BuiltIn built_in{decorations.built_in.value_or(0)};
    // `refuse_point_sizes` has seen to it that leaving this out changes nothing.
    if (built_in == BuiltIn::PointSize && is_output_) return;
    if (built_in == BuiltIn::FragDepth && !replaces_depth_) {
      if (is_used && (program_.usage.access(variable_.result()) & Written)) body_.refuse(why::unannounced_depth);
      return;
    }
    const BuiltInSpec* spec = find_built_in(built_in, stage_, is_output_);
    // An initializer counts as a store. WGSL's own outputs keep even a zero.
    if (!is_used && !(start && ((spec && !spec->feature) || !is_zero(*start)))) return;
    const std::string_view title = enumerant_name(OperandKind::BuiltIn, std::to_underlying(built_in));
    if (!spec) return body_.refuse(Reason(why::built_in, {title}));
    if (spec->feature) program_.report.need(*spec->feature, body_.current, Reason(why::the_built_in, {title}));
    if (spec->directive) program_.report.need(*spec->directive);
    if (built_in == BuiltIn::SampleMask && part.type->kind == Type::Kind::Array) part = part_of(program_, part, 0);
    const Type& type = *part.type;
    if (!suits(type, *spec) || items.size() > most_items) return body_.refuse(Reason(why::built_in_type, {title}));
    const bool is_invariant = decorations.is_invariant && built_in == BuiltIn::Position;
    // A block without a name of its own has an empty `OpName`, and its members have theirs.
    const Id id = variable_.result();
    const bool is_named = program_.annotations.name(id) || !program_.given.of(id).empty();
    items.push_back({variable_, is_named ? name : std::string(spec->name), part.place, &type, spec, none, 0,
                     is_invariant ? "@invariant " : ""});
  }

  Body& body_;
  Program& program_;
  Stage stage_;
  bool is_output_;
  bool replaces_depth_;
  Instruction variable_;
  std::uint32_t location_ = none;
  std::size_t visits_ = 0;
};

/// A location has to have one type in both stages, so an input that shares one counts even if nothing reads it.
void count_unread_inputs(const Program& program, const EntryPoint& entry_point, std::span<StageItem> items) {
  for (const Id id : entry_point.unused) {
    const spirv::Type pointer = program.source_types.of_value(id);
    const std::optional<Word> location = program.annotations.find(id, Decoration::Location);
    if (pointer.storage_class() != StorageClass::Input || !location) continue;
    const Word locations = pointer.pointee().is_array() ? pointer.pointee().count() : 1;
    const Word end = program.annotations.find(id, Decoration::Component).value_or(0) +
                     pointer.pointee().without_arrays().component_count();
    for (StageItem& item : items) {
      if (item.location - *location < locations && end <= 4) item.declared_size = std::max(item.declared_size, end);
    }
  }
}

}  // namespace

std::vector<StageItem> stage_items(Body& body, const EntryPoint& entry_point, StorageClass direction,
                                   bool replaces_depth) {
  const bool is_output = direction == StorageClass::Output;
  ItemFinder finder(body, Stage{stage_of(entry_point.model)}, is_output, replaces_depth);
  finder.items.reserve(std::min(entry_point.declared.size(), most_items));
  const auto add = [&](Id id, bool is_used) {
    const Instruction variable = body.program.module.definition(id);
    if (variable.opcode() != Op::Variable || storage_class(variable) != direction) return;
    const bool is_declared = body.program.spelling(id).reference;
    if (is_declared || is_entry_parameter(body.program, variable)) finder.add_variable(variable, is_used);
  };
  // Debug information may be all that requires one.
  for (const Id id : entry_point.required) add(id, body.program.usage.global(id).is_used());
  if (is_output) {
    for (const Id id : entry_point.unused) add(id, false);
  } else if (entry_point.model == ExecutionModel::Fragment) {
    count_unread_inputs(body.program, entry_point, finder.items);
  }
  std::vector<std::uint64_t> order;
  order.reserve(finder.items.size());
  for (const StageItem& item : finder.items) {
    order.push_back(
        (item.built_in ? 0 : (std::uint64_t{item.location} + 1) << 16 | item.blend_source << 12 | item.component << 8) |
        order.size());
  }
  std::ranges::sort(order);
  std::vector<StageItem> items;
  items.reserve(order.size());
  for (const std::uint64_t key : order) items.push_back(std::move(finder.items[key & 0xff]));
  return items;
}

}  // namespace spirv::wgsl
