#include "run/images.h"

#include <cmath>
#include <cstring>
#include <numbers>

namespace spirv::run {
namespace {

using Colour = float __attribute__((vector_size(16)));
using Direction = std::array<float, 3>;

/// Which component of a direction, with which sign, is each of a cube face's s, t and major axis.
struct CubeFace {
  std::array<std::uint8_t, 3> axes;
  std::array<std::int8_t, 3> signs;

  Direction turn(const Direction& direction) const {
    return {direction[axes[0]] * signs[0], direction[axes[1]] * signs[1], direction[axes[2]] * signs[2]};
  }
};

constexpr CubeFace cube_faces[] = {{{2, 1, 0}, {-1, -1, 1}}, {{2, 1, 0}, {1, -1, -1}}, {{0, 2, 1}, {1, 1, 1}},
                                   {{0, 2, 1}, {1, -1, -1}}, {{0, 1, 2}, {1, -1, 1}},  {{0, 1, 2}, {-1, -1, -1}}};

std::uint32_t face_toward(const Direction& direction) {
  const float x = std::abs(direction[0]);
  const float y = std::abs(direction[1]);
  const float z = std::abs(direction[2]);
  const std::uint32_t axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return axis * 2 + (direction[axis] < 0);
}

/// NaN gives the least.
float held_within(float value, float least, float most) { return value > most ? most : value > least ? value : least; }

std::int32_t texel_below(float value) {
  return static_cast<std::int32_t>(std::floor(held_within(value, -0x1p30F, 0x1p30F)));
}

std::int32_t wrapped(std::int32_t place, std::int32_t size, Sampler::Addressing addressing) {
  if ((place >= 0 && place < size) || addressing == Sampler::Addressing::Border) return place;
  if (addressing == Sampler::Addressing::Clamp) return std::clamp(place, 0, size - 1);
  const std::int32_t period = addressing == Sampler::Addressing::Mirror ? size * 2 : size;
  const std::int32_t rest = (place % period + period) % period;
  return rest < size ? rest : period - 1 - rest;
}

class Sampling {
 public:
  Sampling(const ImageAccess& access, std::span<const std::uint8_t> texels, const ImageSize& size,
           const Sampler& sampler, const Lookup& lookup)
      : access_(access), texels_(texels), size_(size), sampler_(sampler), lookup_(lookup) {}
  Colour result();

 private:
  bool is_cube() const { return access_.type.dim == Dim::Cube; }
  void project_onto_face();
  float level_of_detail() const;
  std::uint32_t cross_edge(TexelPlace& place, std::uint32_t level) const;
  Colour texel(TexelPlace place, std::uint32_t level) const;
  Colour filtered(std::uint32_t level, bool is_linear) const;

  const ImageAccess& access_;
  std::span<const std::uint8_t> texels_;
  const ImageSize& size_;
  const Sampler& sampler_;
  Lookup lookup_;
  std::uint32_t axes_ = 2;
  std::uint32_t layer_ = 0;
  std::uint32_t face_ = 0;
};

void Sampling::project_onto_face() {
  face_ = face_toward(lookup_.place);
  const CubeFace& face = cube_faces[face_];
  const Direction turned = face.turn(lookup_.place);
  const float major = turned[2];
  for (Direction* gradient : {&lookup_.x_gradient, &lookup_.y_gradient}) {
    const Direction change = face.turn(*gradient);
    for (std::size_t axis = 0; axis < 2; ++axis)
      (*gradient)[axis] = (change[axis] * major - turned[axis] * change[2]) / (2 * major * major);
  }
  lookup_.place = {turned[0] / (2 * major) + 0.5F, turned[1] / (2 * major) + 0.5F, 0};
}

float Sampling::level_of_detail() const {
  if (access_.has_level) return lookup_.level;
  float along_x = 0;
  float along_y = 0;
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    const float x = lookup_.x_gradient[axis] * size_.extent[axis];
    const float y = lookup_.y_gradient[axis] * size_.extent[axis];
    along_x += x * x;
    along_y += y * y;
  }
  return std::log(double{std::max(along_x, along_y)}) * (std::numbers::log2e / 2) + lookup_.level;
}

/// A texel past the edge of a cube's face is the one on the next face that lies in its direction. Gives that face.
std::uint32_t Sampling::cross_edge(TexelPlace& place, std::uint32_t level) const {
  const auto width = static_cast<float>(size_.along(0, level));
  const Direction turned{2.0F * place[0] + 1 - width, 2.0F * place[1] + 1 - width, width};
  Direction direction;
  for (std::size_t axis = 0; axis < 3; ++axis)
    direction[cube_faces[face_].axes[axis]] = turned[axis] * cube_faces[face_].signs[axis];
  const std::uint32_t face = face_toward(direction);
  const Direction there = cube_faces[face].turn(direction);
  for (std::size_t axis = 0; axis < 2; ++axis)
    place[axis] = texel_below(held_within((there[axis] / there[2] + 1) * width / 2, 0, width - 1));
  return face;
}

Colour Sampling::texel(TexelPlace place, std::uint32_t level) const {
  std::uint32_t layer = layer_;
  if (is_cube()) {
    layer += cross_edge(place, level);
  } else {
    for (std::size_t axis = 0; axis < axes_; ++axis)
      place[axis] = wrapped(place[axis], size_.along(axis, level), sampler_.addressing);
  }
  Colour colour{};
  const std::uint64_t offset = size_.offset_of(place, layer, level);
  if (offset + sizeof colour <= texels_.size()) std::memcpy(&colour, &texels_[offset], sizeof colour);
  if (access_.reference == none) return colour;
  const std::uint32_t order = lookup_.reference < colour[0] ? 1 : lookup_.reference == colour[0] ? 2 : 4;
  return Colour{} + ((sampler_.comparison & order) != 0 ? 1.0F : 0.0F);
}

Colour Sampling::filtered(std::uint32_t level, bool is_linear) const {
  TexelPlace low{};
  std::array<float, 3> shares{};
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    const float scale = access_.type.dim == Dim::Rect ? 1 : size_.along(axis, level);
    const float place = lookup_.place[axis] * scale - (is_linear ? 0.5F : 0);
    shares[axis] = held_within(place - std::floor(place), 0, 1);
    low[axis] = texel_below(place) + std::clamp(lookup_.offset[axis], -0x10000, 0x10000);
  }
  if (!is_linear) return texel(low, level);
  Colour sum{};
  for (std::uint32_t corner = 0; corner < 1U << axes_; ++corner) {
    TexelPlace place = low;
    float weight = 1;
    for (std::size_t axis = 0; axis < axes_; ++axis) {
      const bool is_high = (corner >> axis & 1) != 0;
      place[axis] += is_high;
      weight *= is_high ? shares[axis] : 1 - shares[axis];
    }
    if (access_.kind == ImageAccess::Kind::Gather) {
      // A gather goes round the square, and ends at its low corner.
      sum[std::array{3, 2, 0, 1}[corner % 4]] = texel(place, level)[lookup_.component % 4];
    } else if (weight != 0) {
      sum += texel(place, level) * weight;
    }
  }
  return sum;
}

Colour Sampling::result() {
  const Dim dim = access_.type.dim;
  axes_ = dim == Dim::Dim1D ? 1 : dim == Dim::Dim3D ? 3 : 2;
  const std::uint32_t faces = is_cube() ? 6 : 1;
  layer_ = faces * texel_below(held_within(std::nearbyint(lookup_.layer), 0, std::max(size_.layers / faces, 1U) - 1));
  if (is_cube()) project_onto_face();
  const float wanted = level_of_detail();
  const float detail = std::max(lookup_.least_level, wanted);
  const float level = held_within(detail, 0, size_.levels - 1);
  const bool blends = access_.is_float && sampler_.blends_levels;
  const std::uint32_t nearest = -texel_below(0.5F - level);
  if (access_.kind == ImageAccess::Kind::Lod) return Colour{blends ? level : nearest, wanted, 0, 0};
  if (access_.kind == ImageAccess::Kind::Gather) return filtered(nearest, true);
  const bool is_linear = access_.is_float && sampler_.is_linear;
  const float share = level - std::floor(level);
  if (!blends || share == 0) return filtered(nearest, is_linear);
  const std::uint32_t lower = texel_below(level);
  return filtered(lower, is_linear) * (1 - share) + filtered(lower + 1, is_linear) * share;
}

}  // namespace

std::uint32_t ImageSize::offset_of(const TexelPlace& place, std::uint32_t layer, std::uint32_t level) const {
  if (level >= levels || layer >= layers) return none;
  std::uint32_t index = layer;
  for (std::size_t axis = 3; axis-- > 0;) {
    if (static_cast<std::uint32_t>(place[axis]) >= along(axis, level)) return none;
    index = index * along(axis, level) + place[axis];
  }
  for (std::uint32_t above = 0; above < level; ++above)
    index += along(0, above) * along(1, above) * along(2, above) * layers;
  return index * sizeof(Texel);
}

Texel sample(const ImageAccess& access, std::span<const std::uint8_t> texels, const ImageSize& size,
             const Sampler& sampler, const Lookup& lookup) {
  return std::bit_cast<Texel>(Sampling(access, texels, size, sampler, lookup).result());
}

}  // namespace spirv::run
