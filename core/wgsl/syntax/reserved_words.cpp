#include "text/spellings.h"

#include "wgsl/syntax/names.h"

namespace spirv::wgsl {
namespace {

constexpr std::string_view reserved =
    "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
    "let loop override requires return struct switch true var while "
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array "
    "cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept "
    "const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast "
    "enum explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto "
    "groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match mediump "
    "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent "
    "noperspective null nullptr of operator package packoffset partition pass patch pixelfragment precise precision "
    "premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource restrict "
    "self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template this "
    "thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using "
    "varying virtual volatile wgsl where with writeonly yield ";

/// Types, enumerants and built-in functions. The families that `is_in_family` knows are left out.
constexpr std::string_view predeclared =
    "array atomic bool f16 f32 i32 u32 ptr sampler sampler_comparison "
    "function private workgroup uniform storage read write read_write "
    "rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16uint rgba16sint rgba16float r32uint r32sint r32float rg32uint "
    "rg32sint rg32float rgba32uint rgba32sint rgba32float "
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d "
    "texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array "
    "texture_depth_multisampled_2d texture_storage_1d texture_storage_2d texture_storage_2d_array texture_storage_3d "
    "abs acos acosh all any arrayLength asin asinh atan atan2 atanh bitcast ceil clamp cos cosh countOneBits cross "
    "degrees determinant distance dot exp exp2 extractBits faceForward firstLeadingBit firstTrailingBit floor fma "
    "fract frexp insertBits inverseSqrt ldexp length log log2 max min mix modf normalize pow quantizeToF16 radians "
    "reflect refract reverseBits round select sign sin sinh smoothstep sqrt step tan tanh transpose trunc "
    "dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine "
    "textureDimensions textureGather textureGatherCompare textureLoad textureNumLayers textureNumLevels "
    "textureNumSamples textureSample textureSampleBias textureSampleCompare textureSampleCompareLevel "
    "textureSampleGrad textureSampleLevel textureStore "
    "atomicAdd atomicAnd atomicCompareExchangeWeak atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore "
    "atomicSub atomicXor dot4I8Packed dot4U8Packed pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm "
    "pack4x8unorm unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm "
    "storageBarrier textureBarrier workgroupBarrier ";

enum Standing : std::uint8_t { Free, Predeclared, Reserved };

NameTable words_by_standing() {
  NameTable table;
  for (auto [words, standing] : {std::pair(reserved, Reserved), std::pair(predeclared, Predeclared)}) {
    for (std::size_t end = 0; (end = words.find(' ')) != std::string_view::npos; words.remove_prefix(end + 1)) {
      table.add(words.substr(0, end), standing);
    }
  }
  return table;
}

Word standing_of(std::string_view word) {
  static const NameTable table = words_by_standing();
  return look_up(table, word).value_or(Free);
}

/// `vec3`, `vec3f`, `mat2x4h` and the like.
bool is_in_family(std::string_view word) {
  const std::size_t stem = word.starts_with("vec") ? 4 : word.starts_with("mat") && word.find('x') == 4 ? 6 : 0;
  return stem != 0 && (word.size() == stem || word.size() == stem + 1) && word[3] >= '2' && word[3] <= '4';
}

}  // namespace

bool is_reserved(std::string_view word) { return standing_of(word) == Reserved; }

bool is_reserved_or_predeclared(std::string_view word) { return standing_of(word) != Free || is_in_family(word); }

}  // namespace spirv::wgsl
