// These are the rows for images. What is sampled or fetched cannot change while a shader runs, so that is pure.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule sampled = sampled_image.read();
constexpr OperandRule texel = numbers.vector(4);
/// A residency code and a texel.
constexpr OperandRule sparse = structure;
/// A kernel may sample at whole coordinates.
constexpr OperandRule explicit_coordinate = numbers;
constexpr OperandRule vec2 = float32.vector(2);
constexpr OperandRule uvec2 = uint32.vector(2);

constexpr Operation table[] = {
    {Images, {SampledImage}, Pure, sampled_image, {image.forwarded(), sampler.forwarded()}},
    {Images, {Image}, Pure, image, {sampled_image.forwarded()}},
    {Images, {ImageTexelPointer}, Pure, pointer, {image.pointer().forwarded(), ints, integer}},
    {Images, {UntypedImageTexelPointerEXT}, Pure, pointer, {type_id, pointer.forwarded(), ints, integer}},

    {Images, {ImageSampleImplicitLod, ImageSampleProjImplicitLod}, Convergent, texel, {sampled, any_floats}},
    {Images, {ImageSampleExplicitLod}, Pure, texel, {sampled, explicit_coordinate}},
    {Images, {ImageSampleProjExplicitLod}, Pure, texel, {sampled, any_floats}},
    {Images,
     {ImageSampleDrefImplicitLod, ImageSampleProjDrefImplicitLod},
     Convergent,
     numbers.scalar(),
     {sampled, any_floats, float32}},
    {Images,
     {ImageSampleDrefExplicitLod, ImageSampleProjDrefExplicitLod},
     Pure,
     numbers.scalar(),
     {sampled, any_floats, float32}},
    {Images, {ImageFetch}, Pure, texel, {image.read(), ints}},
    {Images, {ImageGather}, Pure, texel, {sampled, any_floats, int32}},
    {Images, {ImageGatherQCOM}, Pure, texel, {sampled, any_floats, int32, int32}},
    {Images, {ImageDrefGather}, Pure, texel, {sampled, any_floats, float32}},
    {Images, {ImageRead}, Reads, numbers, {image.read(), ints}},
    {Images, {ImageWrite}, Writes, no_result, {image.written(), ints, numbers}},

    {Images,
     {ImageSparseSampleImplicitLod, ImageSparseSampleProjImplicitLod},
     Convergent,
     sparse,
     {sampled, any_floats}},
    {Images, {ImageSparseSampleExplicitLod}, Pure, sparse, {sampled, explicit_coordinate}},
    {Images, {ImageSparseSampleProjExplicitLod}, Pure, sparse, {sampled, any_floats}},
    {Images,
     {ImageSparseSampleDrefImplicitLod, ImageSparseSampleProjDrefImplicitLod},
     Convergent,
     sparse,
     {sampled, any_floats, float32}},
    {Images,
     {ImageSparseSampleDrefExplicitLod, ImageSparseSampleProjDrefExplicitLod, ImageSparseDrefGather},
     Pure,
     sparse,
     {sampled, any_floats, float32}},
    {Images, {ImageSparseFetch}, Pure, sparse, {image.read(), ints}},
    {Images, {ImageSparseGather}, Pure, sparse, {sampled, any_floats, int32}},
    {Images, {ImageSparseRead}, Reads, sparse, {image.read(), ints}},
    {Images, {ImageSparseTexelsResident}, Pure, boolean, {integer}},

    {Images, {ImageQueryFormat, ImageQueryOrder, ImageQueryLevels, ImageQuerySamples}, Pure, integer, {image}},
    {Images, {ImageQuerySizeLod}, Pure, ints, {image, integer}},
    {Images, {ImageQuerySize}, Pure, ints, {image}},
    {Images, {ImageQueryLod}, Convergent, any_floats.vector(2), {sampled_image, numbers}},

    {Images, {ColorAttachmentReadEXT}, Reads, numbers, {image.read(), int32}},
    {Images, {DepthAttachmentReadEXT}, Reads, float32, {int32}},
    {Images, {StencilAttachmentReadEXT}, Reads, int32, {int32}},
    {Images, {FragmentMaskFetchAMD}, Pure, uint32, {image.read(), ints}},
    {Images, {FragmentFetchAMD}, Pure, texel, {image.read(), ints, int32}},
    {Images, {ImageSampleFootprintNV}, Convergent, structure, {sampled_image, any_floats, int32, boolean}},
    {Images, {ImageSampleWeightedQCOM}, Pure, texel, {sampled, vec2, sampled}},
    {Images, {ImageBoxFilterQCOM}, Pure, texel, {sampled, vec2, vec2}},
    {Images,
     {ImageBlockMatchSSDQCOM, ImageBlockMatchSADQCOM, ImageBlockMatchWindowSSDQCOM, ImageBlockMatchWindowSADQCOM,
      ImageBlockMatchGatherSSDQCOM, ImageBlockMatchGatherSADQCOM},
     Pure,
     texel,
     {sampled, uvec2, sampled, uvec2, uvec2}},
};

}  // namespace

Table images() { return table; }

}  // namespace spirv::rows
