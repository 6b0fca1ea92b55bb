#pragma once

#include "module/module.h"

namespace spirv {

/// The logical layout of a module, in order.
enum class Section : std::uint8_t {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  EntryPoints,
  ExecutionModes,
  Sources,
  Names,
  Processes,
  Annotations,
  Declarations,
  Functions,
};

std::string_view section_name(Section section);

/// The section in which an instruction belongs. One that may stand among the declarations or in a function, such as
/// `OpVariable` or `OpLine`, belongs where it is.
Section section_of(const Module& module, InstructionIndex index);

/// Where the first function begins, or the module's size. A declaration that is put here can name any other.
InstructionIndex end_of_declarations(const Module& module);

/// Whether the module has an `OpCapability` for this one; capabilities that it implies do not count.
bool declares_capability(const Module& module, Capability capability);

/// `DebugLine`, `DebugNoLine`, `DebugScope` and `DebugNoScope`, which like `OpLine` describe what follows them.
bool is_debug_marker(const Module& module, Instruction instruction);

/// The set of an extended instruction; `Unknown` for any other instruction.
ExtSet extended_set_of(const Module& module, Instruction instruction);

}  // namespace spirv
