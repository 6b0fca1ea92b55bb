#pragma once

#include "reflect/fields.h"

namespace spirv::reflect {

/// The name of the `VkDescriptorType` that a variable needs, without its prefix. Empty if it is no descriptor.
std::string_view descriptor_type(const Annotations& annotations, Instruction variable, Type type);

}  // namespace spirv::reflect
