#include "module/id_table.h"

#include <algorithm>

namespace spirv {

void IdTable::finish() { std::ranges::sort(sparse_); }

InstructionIndex IdTable::find_sparse(Id id) const {
  const auto found = std::ranges::lower_bound(sparse_, std::uint64_t{id} << 32);
  return found != sparse_.end() && *found >> 32 == id ? static_cast<InstructionIndex>(*found) : none;
}

}  // namespace spirv
