// What each image format keeps of a texel.
#include <cmath>

#include "run/images.h"

namespace spirv::run {
namespace {

using Channel = TexelFormat::Channel;

Word kept_by_channel(Word word, Channel channel, std::uint32_t bits) {
  if (bits == 32) return word;
  const Word most = (1U << (bits - (channel == Channel::Signed || channel == Channel::Snorm))) - 1;
  if (channel == Channel::Unsigned) return std::min(word, most);
  if (channel == Channel::Signed) return std::clamp<std::int32_t>(word, ~most, most);
  const float value = std::bit_cast<float>(word);
  if (channel == Channel::Float) {
    // The floats of 10 and 11 bits are halves with no sign and a shorter fraction.
    const FloatLayout layout{bits == 16 ? 16 : bits + 1, {}, bits == 16 ? 10 : static_cast<int>(bits) - 5};
    return std::bit_cast<Word>(
        static_cast<float>(float_value(nearest_float(bits != 16 && value < 0 ? 0 : value, layout), layout)));
  }
  const float held = std::isnan(value) ? 0 : std::clamp(value, channel == Channel::Snorm ? -1.0F : 0.0F, 1.0F);
  return std::bit_cast<Word>(std::nearbyint(held * most) / most);
}

}  // namespace

TexelFormat::TexelFormat(ImageFormat format) {
  if (format == ImageFormat::Unknown || format > ImageFormat::R8ui) return;
  // A name is the components, their width and the kind of channel, as in Rg16Snorm.
  const std::string_view name = enumerant_name(OperandKind::ImageFormat, std::to_underlying(format));
  channel = name.ends_with('f')       ? Channel::Float
            : name.ends_with("ui")    ? Channel::Unsigned
            : name.ends_with('i')     ? Channel::Signed
            : name.ends_with("Snorm") ? Channel::Snorm
                                      : Channel::Unorm;
  const std::uint8_t width = name.contains('8') ? 8 : name.contains("16") ? 16 : 32;
  for (std::size_t part = 0; part < 4; ++part) bits[part] = part < name.find_first_of("138") ? width : 0;
  if (format == ImageFormat::R11fG11fB10f) bits = {11, 11, 10, 0};
  if (format == ImageFormat::Rgb10A2 || format == ImageFormat::Rgb10a2ui) bits = {10, 10, 10, 2};
}

Texel TexelFormat::keep(Texel texel) const {
  const Word one = channel >= Channel::Signed ? 1 : std::bit_cast<Word>(1.0F);
  for (std::size_t part = 0; part < 4; ++part)
    texel[part] = bits[part] != 0 ? kept_by_channel(texel[part], channel, bits[part]) : part == 3 ? one : 0;
  return texel;
}

}  // namespace spirv::run
