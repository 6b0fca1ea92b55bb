#include "module/uses.h"

namespace spirv {

Adjacency find_uses(const Module& module) {
  std::vector<Adjacency::Pair> pairs;
  pairs.reserve(module.words().size() - module.size());
  std::vector<InstructionIndex> last_user(module.size(), none);
  for (const Instruction user : module) {
    user.for_each_use([&](Id id) {
      const InstructionIndex definition = module.index_of(id);
      if (definition == none || last_user[definition] == user.index()) return;
      last_user[definition] = user.index();
      pairs.push_back({definition, user.index()});
    });
  }
  return {module.size(), pairs};
}

}  // namespace spirv
