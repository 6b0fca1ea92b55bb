#include "wgsl/options.h"

#include <algorithm>
#include <cmath>

#include "module/sentence.h"
#include "wgsl/texel_formats.h"

namespace spirv::wgsl {
namespace {

/// A bit pattern may be given with either sign.
bool can_hold(spirv::Type type, double number) {
  if (!type.is_int()) return true;
  const double span = std::ldexp(1, static_cast<int>(std::min(type.width(), 64U)));
  return number == std::trunc(number) && number >= -span / 2 && number < span;
}

std::optional<Error> find_unsuitable_format(const Facts& facts, const GivenFormat& given) {
  const Instruction variable = facts.module().definition(given.variable);
  const std::vector<const TexelFormat*> choices = formats_for(facts.types()[variable.type()]);
  if (variable.opcode() != Op::Variable || choices.empty())
    return Error{"bad-argument", sentence("{} is no storage image that can be given a format.", {Ref{given.variable}})};
  if (std::ranges::contains(choices, find_texel_format(given.name))) return std::nullopt;
  std::string names;
  for (const TexelFormat* choice : choices) names.append(names.empty() ? "" : ", ").append(choice->name);
  return Error{"bad-argument", sentence("The format of {} must be one of {}, not {}.",
                                        {Ref{given.variable}, names, Quoted{given.name}})};
}

}  // namespace

std::optional<Error> find_unsuitable(const Facts& facts, const Options& options) {
  for (const GivenFormat& given : options.image_formats) {
    if (std::optional<Error> error = find_unsuitable_format(facts, given)) return error;
  }
  if (options.specialization.empty()) return std::nullopt;
  const Module& module = facts.module();
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::SpecConstant) continue;
    const Instruction constant = module[index];
    const spirv::Type type = facts.types()[constant.type()];
    const auto given =
        std::ranges::find(options.specialization, facts.annotations().find(constant.result(), Decoration::SpecId),
                          &SpecializedValue::spec_id);
    if (given == options.specialization.end() || can_hold(type, given->number)) continue;
    return Error{"bad-argument", sentence("The value for SpecId {} must be a whole number that fits the {} bits of {}.",
                                          {given->spec_id, type.width(), Ref{constant.result()}})};
  }
  return std::nullopt;
}

}  // namespace spirv::wgsl
