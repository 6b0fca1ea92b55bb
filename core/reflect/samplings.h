#pragma once

#include "reflect/entry_code.h"

namespace spirv::reflect {

/// An image variable that is sampled with a separate sampler variable.
struct Sampling {
  Id image;
  Id sampler;
  /// The first that samples with these two.
  InstructionIndex instruction;
};

/// An instruction that reads an image or a sampler variable.
struct TextureRead {
  Id variable;
  bool is_sampler;
  /// As in `AccessSite`.
  Id through;
  InstructionIndex instruction;
};

/// Each pair once, in the order of their first instructions.
std::vector<Sampling> find_samplings(const EntryCode& code, std::span<const TextureRead> reads);

}  // namespace spirv::reflect
