#pragma once

#include <string>

#include "text/id_names.h"

namespace spirv {

/// A sentence from the core, with each `%12` outside double quotes replaced by `%` and that id's label.
std::string with_labels(std::string_view sentence, const IdNames& labels);

/// The names given to the ids of one module, for a module made from it. `origins` has, for each instruction of the
/// new module, the old one that it came from or `none`.
NameTable carry_names(const NameTable& names, const Module& from, const Module& to,
                      std::span<const InstructionIndex> origins);

}  // namespace spirv
