// Sampling, fetching, writing and querying images.
#include "wgsl/operations/texture_call.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

/// The forms of an instruction are told apart by its name, which is all that the grammar says about them.
bool is_form(const Operation& operation, std::string_view form) {
  return opcode_name(static_cast<Op>(operation.rule.number)).contains(form);
}

Outcome combine(Body& body, const Operation& operation) {
  if (body.types.of_value(operation[1]).source.kind() != TypeKind::Sampler) return cannot(why::not_a_sampler);
  body.define(operation.result, {body.handle(operation[0]).expression, body.handle(operation[1]).expression});
  return nullptr;
}

Outcome image_of(Body& body, const Operation& operation) {
  body.define(operation.result, {body.handle(operation[0]).expression});
  return nullptr;
}

Reason sampling_problem(Body& body, const Operation& operation, const TextureCall& call, bool compares) {
  const Texture& texture = call.texture;
  if (texture.problem) return texture.problem;
  if (!call.handle.sampler || texture.is_storage || texture.is_multisampled) return why::not_sampled;
  const bool sampler_compares = body.program.usage.sampler_access(operation[0]) & Compared;
  if (compares != sampler_compares) return why::compares_and_filters;
  if (!compares && (texture.is_depth || texture.scalar != Scalar::Float))
    body.program.unfiltered_samplers.insert(body.program.usage.family(body.program.usage.sampler_of(operation[0])));
  return compares && !texture.is_depth ? why::compares_colours : Reason();
}

Reason add_offset(Body& body, TextureCall& call, Id offset) {
  if (offset == 0) return {};
  const std::optional<KnownBits> bits = known_bits(body.program, offset);
  if (bits && bits->all_within(Scalar::Signed, 0, 0)) return {};
  const bool takes_offset = call.texture.dimension == Dim::Dim2D || call.texture.dimension == Dim::Dim3D;
  if (!takes_offset || !bits || bits->count != call.texture.coordinates() || !bits->all_within(Scalar::Signed, -8, 7)) {
    return why::texel_offset;
  }
  call.add(literal_of(body.program, Scalar::Signed, *bits));
  return {};
}

bool is_zero(const Body& body, Id level) {
  const std::optional<KnownBits> bits = known_bits(body.program, level);
  return bits && bits->all_within(body.types.of_value(level).scalar, 0, 0);
}

/// Adds the arguments that choose the level, and gives the function that takes them.
std::expected<std::string_view, Reason> add_level(Body& body, TextureCall& call, const ImageExtras& extras) {
  const Texture& texture = call.texture;
  const bool is_limited = texture.is_depth || texture.dimension == Dim::Dim1D;
  if (is_limited && (extras.bias != 0 || extras.x_gradient != 0)) return cannot(why::bias_or_gradients);
  if (extras.bias != 0) {
    call.add(call.floats(extras.bias));
    return "textureSampleBias";
  }
  if (extras.x_gradient != 0) {
    call.add(call.floats(extras.x_gradient, texture.coordinates()));
    call.add(call.floats(extras.y_gradient, texture.coordinates()));
    return "textureSampleGrad";
  }
  if (extras.level == 0) return "textureSample";
  const Op source = body.program.module.definition(extras.level).opcode();
  if (!texture.is_depth) {
    call.add(call.floats(extras.level));
  } else if (is_zero(body, extras.level) || source == Op::ConvertSToF || source == Op::ConvertUToF) {
    call.add(body.syntax.call("i32", {call.floats(extras.level)}));
  } else {
    return cannot(why::depth_level);
  }
  return "textureSampleLevel";
}

Outcome sample(Body& body, const Operation& operation) {
  const bool compares = is_form(operation, "Dref");
  const ImageExtras extras(operation, compares ? 3 : 2);
  TextureCall call(body, operation);
  if (const Reason problem = sampling_problem(body, operation, call, compares)) return cannot(problem);
  if (extras.problem) return cannot(extras.problem);
  if (call.texture.scalar != Scalar::Float) return cannot(why::sampled_integers);
  const bool is_implicit = extras.level == 0 && extras.x_gradient == 0;
  if (compares && (extras.bias != 0 || !(is_implicit || is_zero(body, extras.level)))) {
    return cannot(why::compared_level);
  }
  call.add(call.handle.expression);
  call.add(call.handle.sampler);
  const Expression divisor = call.add_float_coordinates(is_form(operation, "Proj"));
  std::expected<std::string_view, Reason> function = is_implicit ? "textureSampleCompare" : "textureSampleCompareLevel";
  if (compares) {
    call.add(divisor ? body.syntax.binary(call.floats(operation[2]), "/", divisor) : call.floats(operation[2]));
  } else {
    function = add_level(body, call, extras);
  }
  if (!function) return cannot(function.error());
  if (const Reason problem = add_offset(body, call, extras.offset)) return cannot(problem);
  if (is_implicit) {
    body.allow_only_in(Fragment, why::implicit_level_in);
    body.program.report.need(Directive::DerivativesAnywhere);
  }
  return call.texel(call.call(*function, is_implicit ? Convergent : 0), call.texture.is_depth);
}

Outcome gather(Body& body, const Operation& operation) {
  const bool compares = is_form(operation, "Dref");
  const ImageExtras extras(operation, 3);
  TextureCall call(body, operation);
  if (const Reason problem = sampling_problem(body, operation, call, compares)) return cannot(problem);
  if (extras.problem) return cannot(extras.problem);
  const bool suits = call.texture.dimension == Dim::Dim2D || call.texture.dimension == Dim::Cube;
  if (!suits || extras.bias != 0 || extras.level != 0) return cannot(why::gathered_level);
  if (!compares) {
    const std::optional<KnownBits> component = known_bits(body.program, operation[2]);
    if (!component || !component->all_within(Scalar::Unsigned, 0, call.texture.is_depth ? 0 : 3)) {
      return cannot(why::gathered_component);
    }
    if (!call.texture.is_depth) call.add(body.syntax.number(component->components[0]));
  }
  call.add(call.handle.expression);
  call.add(call.handle.sampler);
  call.add_float_coordinates(false);
  if (compares) call.add(call.floats(operation[2]));
  if (const Reason problem = add_offset(body, call, extras.offset)) return cannot(problem);
  return call.texel(call.call(compares ? "textureGatherCompare" : "textureGather"), false);
}

Outcome read(Body& body, const Operation& operation) {
  const ImageExtras extras(operation, 2);
  TextureCall call(body, operation);
  const Texture& texture = call.texture;
  if (texture.problem || extras.problem) return cannot(texture.problem ? texture.problem : extras.problem);
  if (texture.dimension == Dim::Cube) return cannot(why::cube_load);
  if (texture.is_storage && (texture.access == "write" || extras.level != 0)) return cannot(why::storage_read);
  call.add(call.handle.expression);
  if (texture.dimension == Dim::SubpassData) {
    body.allow_only_in(Fragment, why::input_attachments_in);
    if (!body.program.fragment_position) return cannot(why::not_an_attachment);
    call.add(body.syntax.call("vec2i", {body.syntax.member(body.program.fragment_position, "xy")}));
    if (texture.is_arrayed || !is_zero(body, operation[1])) return cannot(why::attachment_position);
  } else {
    call.add_integer_coordinates(extras.offset == 0 ? nullptr : body.operand_as(extras.offset, Scalar::Signed));
  }
  const Id last = texture.is_multisampled ? extras.sample : extras.level;
  if (!texture.is_storage) call.add(last == 0 ? body.syntax.number(0) : call.integer(last));
  return call.texel(call.call("textureLoad"), texture.is_depth);
}

Outcome write(Body& body, const Operation& operation) {
  const ImageExtras extras(operation, 3);
  TextureCall call(body, operation);
  const Texture& texture = call.texture;
  if (texture.problem || extras.problem) return cannot(texture.problem ? texture.problem : extras.problem);
  if (!texture.access.ends_with("write") || extras.level != 0 || extras.offset != 0) return cannot(why::storage_write);
  const Type& given = body.types.of_value(operation[2]);
  if (!given.is_numeric() || given.is_integer() != (texture.scalar != Scalar::Float)) return cannot(why::written_texel);
  call.add(call.handle.expression);
  call.add_integer_coordinates(nullptr);
  std::vector<Expression> parts{given.is_integer() ? body.operand_as(operation[2], texture.scalar)
                                                   : call.floats(operation[2], given.count)};
  for (std::uint32_t at = given.count; at < 4; ++at) parts.push_back(scalar_literal(body.program, texture.scalar, 0));
  call.add(parts.size() == 1 ? parts[0]
                             : body.syntax.call(body.types.name(body.types.numeric(texture.scalar, 4)), parts));
  return call.call("textureStore", HasEffects);
}

Outcome query_size(Body& body, const Operation& operation) {
  TextureCall call(body, operation);
  const Texture& texture = call.texture;
  if (texture.problem) return cannot(texture.problem);
  const std::uint32_t count =
      (texture.dimension == Dim::Cube ? 2 : texture.coordinates()) + (texture.is_arrayed ? 1 : 0);
  if (!operation.type.is_integer() || operation.type.count != count) return cannot(why::texture_result);
  call.add(call.handle.expression);
  if (operation.arguments.size() > 1 && !texture.is_storage && !texture.is_multisampled)
    call.add(call.integer(operation[1]));
  const Type& type = body.types.numeric(Scalar::Unsigned, count);
  Expression size = call.call("textureDimensions");
  if (texture.is_arrayed)
    size =
        body.syntax.call(body.types.name(type), {size, body.syntax.call("textureNumLayers", {call.handle.expression})});
  return body.convert(size, type, operation.type.scalar);
}

Outcome query_count(Body& body, const Operation& operation) {
  const TextureCall call(body, operation);
  if (call.texture.problem) return cannot(call.texture.problem);
  if (call.texture.is_storage || call.texture.is_multisampled != is_form(operation, "Samples"))
    return cannot(why::texture_query);
  const Expression count = body.syntax.call(operation.rule.spelling, {call.handle.expression});
  return body.convert(count, body.types.numeric(Scalar::Unsigned), operation.type.scalar);
}

Outcome is_resident(Body& body, const Operation& /*operation*/) { return body.syntax.literal("true"); }

constexpr Rule rules[] = {
    {Op::SampledImage, combine, "", Scalar::None, Moves},
    {Op::Image, image_of, "", Scalar::None, Moves},
    {Op::ImageSampleImplicitLod, sample},
    {Op::ImageSampleExplicitLod, sample},
    {Op::ImageSampleDrefImplicitLod, sample},
    {Op::ImageSampleDrefExplicitLod, sample},
    {Op::ImageSampleProjImplicitLod, sample},
    {Op::ImageSampleProjExplicitLod, sample},
    {Op::ImageSampleProjDrefImplicitLod, sample},
    {Op::ImageSampleProjDrefExplicitLod, sample},
    {Op::ImageSparseSampleImplicitLod, sample},
    {Op::ImageSparseSampleExplicitLod, sample},
    {Op::ImageSparseSampleDrefImplicitLod, sample},
    {Op::ImageSparseSampleDrefExplicitLod, sample},
    {Op::ImageGather, gather},
    {Op::ImageDrefGather, gather},
    {Op::ImageSparseGather, gather},
    {Op::ImageSparseDrefGather, gather},
    {Op::ImageFetch, read},
    {Op::ImageRead, read},
    {Op::ImageSparseFetch, read},
    {Op::ImageSparseRead, read},
    {Op::ImageSparseTexelsResident, is_resident},
    {Op::ImageWrite, write},
    {Op::ImageQuerySize, query_size},
    {Op::ImageQuerySizeLod, query_size},
    {Op::ImageQueryLevels, query_count, "textureNumLevels"},
    {Op::ImageQuerySamples, query_count, "textureNumSamples"},
};

}  // namespace

Rules image_rules() { return rules; }

}  // namespace spirv::wgsl
