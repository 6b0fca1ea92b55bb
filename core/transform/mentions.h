#pragma once

#include "transform/edits.h"

// Names, decorations and interface lists mention an id without using it.

namespace spirv {

inline bool applies_group(Op opcode) { return opcode == Op::GroupDecorate || opcode == Op::GroupMemberDecorate; }

/// Whether an instruction that has `id` as an operand only names or decorates it.
bool only_annotates(const Module& module, Instruction instruction, Id id);

/// The word of an `OpEntryPoint` at which its interface list starts.
std::size_t interface_offset(Instruction entry_point);

/// Drops what mentions a removed id: names, decorations, forward pointers, and its places in decoration groups and
/// interface lists. A variable that has moved, into a function, leaves the lists too.
void drop_stale_mentions(Edits& edits);

}  // namespace spirv
