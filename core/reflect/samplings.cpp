// The access analysis says which images and which samplers come to each instruction. Where several of both do, as in a
// function that is called with different arguments, the two are followed back together to see which belong together.
#include "reflect/samplings.h"

#include <set>

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv::reflect {
namespace {

using Pairs = std::set<std::uint64_t>;

std::uint64_t pair_of(Id image, Id sampler) { return std::uint64_t{image} << 32 | sampler; }

bool is_descriptor(Instruction definition) {
  return is_variable(definition.opcode()) && storage_class(definition) == StorageClass::UniformConstant;
}

bool is_origin(Instruction definition) {
  return is_descriptor(definition) || definition.opcode() == Op::FunctionParameter;
}

/// Where a handle comes from, one step back. Empty if that cannot be told.
std::vector<Id> sources_of(const EntryCode& code, Instruction definition) {
  if (definition.opcode() == Op::Load || definition.opcode() == Op::SampledImage) return {definition.argument(0)};
  if (definition.opcode() != Op::Variable) return code.forwarded_by(definition);
  std::vector<Id> stored;
  for (const Instruction user : code.users(definition.result())) {
    if (user.opcode() == Op::Store) {
      stored.push_back(as<ops::Store>(user).object());
    } else if (user.opcode() != Op::Load && user.opcode() != Op::FunctionCall) {
      return {};
    }
  }
  return stored;
}

/// The pairs of variables that a sampled image may be made of, or nothing if the way back is lost.
std::optional<Pairs> follow_back(const EntryCode& code, Id sampled_image) {
  const Module& module = code.facts.module();
  Pairs found;
  Pairs seen;
  std::vector<std::uint64_t> pending;
  const auto add = [&](Id image, Id sampler) {
    if (seen.insert(pair_of(image, sampler)).second) pending.push_back(pair_of(image, sampler));
  };
  add(sampled_image, sampled_image);
  while (!pending.empty()) {
    const Instruction image = module.definition(pending.back() >> 32);
    const Instruction sampler = module.definition(static_cast<Id>(pending.back()));
    pending.pop_back();
    if (!code.steps.spend(4)) return std::nullopt;
    const bool is_one = image.index() == sampler.index();
    if (is_one && image.opcode() == Op::SampledImage) {
      add(as<ops::SampledImage>(image).image(), as<ops::SampledImage>(image).sampler());
    } else if (!is_origin(image) || !is_origin(sampler)) {
      const bool moves_image = !is_origin(image);
      const std::vector<Id> sources = sources_of(code, moves_image ? image : sampler);
      if (sources.empty()) return std::nullopt;
      for (const Id source : sources)
        add(moves_image ? source : image.result(), is_one || !moves_image ? source : sampler.result());
    } else if (is_descriptor(image) && is_descriptor(sampler)) {
      found.insert(pair_of(image.result(), sampler.result()));
    } else {
      for (const Instruction call : code.calls_that_give(is_descriptor(image) ? sampler : image))
        add(code.argument_for(call, image.result()), code.argument_for(call, sampler.result()));
    }
  }
  return found;
}

}  // namespace

std::vector<Sampling> find_samplings(const EntryCode& code, std::span<const TextureRead> reads) {
  std::vector<std::uint64_t> order;
  for (const TextureRead& read : reads) order.push_back(std::uint64_t{read.instruction} << 32 | order.size());
  std::ranges::sort(order);

  std::vector<Sampling> samplings;
  Pairs listed;
  for (std::size_t at = 0; at < order.size();) {
    const TextureRead& first = reads[static_cast<std::uint32_t>(order[at])];
    std::vector<Id> images;
    std::vector<Id> samplers;
    bool has_one_operand = true;
    for (; at < order.size() && order[at] >> 32 == first.instruction; ++at) {
      const TextureRead& read = reads[static_cast<std::uint32_t>(order[at])];
      (read.is_sampler ? samplers : images).push_back(read.variable);
      has_one_operand &= read.through == first.through;
    }
    const bool is_ambiguous = images.size() > 1 && samplers.size() > 1 && has_one_operand;
    const std::optional<Pairs> possible = is_ambiguous ? follow_back(code, first.through) : std::nullopt;
    for (const Id image : images) {
      if (!code.steps.spend(4 * samplers.size())) return samplings;
      for (const Id sampler : samplers) {
        if (possible && !possible->contains(pair_of(image, sampler))) continue;
        if (listed.insert(pair_of(image, sampler)).second) samplings.push_back({image, sampler, first.instruction});
      }
    }
  }
  return samplings;
}

}  // namespace spirv::reflect
