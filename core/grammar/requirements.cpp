#include "grammar/requirements.h"

namespace spirv {
namespace {

#include "grammar/requirements.inc"

}  // namespace

const Requirements& requirements_of(const InstructionSpec& spec) { return requirement_rows[spec.requirements]; }
const Requirements& requirements_of(const Enumerant& enumerant) { return requirement_rows[enumerant.requirements]; }
std::span<const std::string_view> known_extensions() { return extension_names; }

}  // namespace spirv
