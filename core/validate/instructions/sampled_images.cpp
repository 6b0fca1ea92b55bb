// These are the rules for pairing an image with a sampler, and for where such a pair and its parts may come from and
// go.
#include "module/sections.h"
#include "validate/instructions/codes.h"
#include "validate/instructions/images.h"

namespace spirv::validate {
namespace {

bool takes_sampled_image(const Context& context, Instruction user) {
  if (is_extended(user.opcode())) return is_debug_info(extended_set_of(context.module(), user));
  const Operation* row = find_operation(user.opcode());
  return row->topic == Topic::Images || !row->is_modelled() || user.opcode() == Op::CopyObject ||
         (user.opcode() == Op::Store && context.has(Capability::BindlessTextureNV));
}

void check_sampled_image_users(const Subject& subject) {
  Context& context = subject.context();
  const Module& module = context.module();
  const Instruction pair = subject.instruction();
  const Block* home = module.block_of(pair.index());
  for (const InstructionIndex index : context.facts().users(pair.result())) {
    const Instruction user = module[index];
    const Block* block = module.block_of(index);
    if (!home || !block || !context.is_sound(user)) continue;
    if (!takes_sampled_image(context, user)) {
      context.error(code::misused_sampled_image, user,
                    "{} uses {}, the result of an OpSampledImage, which only an image instruction may use.",
                    {user.opcode(), pair});
    } else if (block != home) {
      context.error(
          code::misused_sampled_image, user,
          "{} is made in block {} and used by {} in block {}. An OpSampledImage must be in the block that uses it.",
          {pair, Ref{home->label}, user, Ref{block->label}});
    }
  }
}

/// The image (0) or the sampler (1) of a sampled image, which is the whole of one that was loaded in one piece.
Instruction half_of(const Context& context, Id sampled_image, std::size_t half) {
  const Instruction pair = context.definition(sampled_image);
  return pair.opcode() == Op::SampledImage ? context.definition(pair.argument(half)) : pair;
}

bool is_loaded_with(const Context& context, Instruction load, Decoration decoration) {
  return load.opcode() == Op::Load && context.annotations().has(load.argument(0), decoration);
}

bool expect_loaded_with(const Subject& subject, Position position, Decoration decoration) {
  const Context& context = subject.context();
  const Instruction load = half_of(context, subject[position], decoration == Decoration::BlockMatchSamplerQCOM ? 1 : 0);
  if (is_loaded_with(context, load, decoration)) return true;
  subject
      .complain(code::misused_texture, position, "has to be loaded from a variable with the decoration {}",
                {decoration})
      .related(load);
  return false;
}

void forbid_filter_textures(const Subject& subject) {
  const Context& context = subject.context();
  using enum Decoration;
  if (!context.has_any({Capability::TextureSampleWeightedQCOM, Capability::TextureBlockMatchQCOM,
                        Capability::TextureBlockMatch2QCOM}))
    return;
  for (const Decoration decoration : {WeightTextureQCOM, BlockMatchTextureQCOM, BlockMatchSamplerQCOM}) {
    for (const std::size_t half : {0, 1}) {
      if (!is_loaded_with(context, half_of(context, subject[0], half), decoration)) continue;
      subject.complain(code::misused_texture, 0, "comes from a variable with the decoration {}, which {} may not use",
                       {decoration, subject.name()});
      return;
    }
  }
}

}  // namespace

void check_sampled_image(const Subject& subject) {
  const ImageUse image(subject);
  const Type paired = subject.result().element();
  const ImageType wanted = paired.image();
  const bool is_alike = image.sampled_type() == paired.element() && image->dim == wanted.dim &&
                        image->arrayed == wanted.arrayed && image->multisampled == wanted.multisampled &&
                        image->sampled == wanted.sampled && image->format == wanted.format &&
                        image->access == wanted.access;
  if (!is_alike) subject.expect_type(0, paired, "the image type of the result, in all but its Depth");
  check_sampled_image_users(subject);
}

void check_texture_decorations(const Subject& subject) {
  constexpr Position target = 0;
  constexpr Position reference = 2;
  constexpr Position weights = 2;
  switch (subject.opcode()) {
    using enum Op;
    case SampledImage:
    case ImageBoxFilterQCOM: return;
    case ImageSampleWeightedQCOM: expect_loaded_with(subject, weights, Decoration::WeightTextureQCOM); return;
    case ImageBlockMatchWindowSSDQCOM:
    case ImageBlockMatchWindowSADQCOM:
      for (const Position position : {target, reference})
        expect_loaded_with(subject, position, Decoration::BlockMatchSamplerQCOM);
      [[fallthrough]];
    case ImageBlockMatchSSDQCOM:
    case ImageBlockMatchSADQCOM:
    case ImageBlockMatchGatherSSDQCOM:
    case ImageBlockMatchGatherSADQCOM:
      for (const Position position : {target, reference})
        expect_loaded_with(subject, position, Decoration::BlockMatchTextureQCOM);
      return;
    default: return forbid_filter_textures(subject);
  }
}

}  // namespace spirv::validate
