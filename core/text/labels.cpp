#include "text/labels.h"

#include <charconv>

namespace spirv {

std::string with_labels(std::string_view sentence, const IdNames& labels) {
  std::string out;
  const char* const end = sentence.data() + sentence.size();
  const char* copied = sentence.data();
  bool is_quoted = false;
  for (const char* at = copied; at < end; ++at) {
    if (*at == '"') is_quoted = !is_quoted;
    if (is_quoted && *at == '\\' && at + 1 < end) ++at;
    if (is_quoted || *at != '%') continue;
    Id id = 0;
    const char* const stop = std::from_chars(at + 1, end, id).ptr;
    if (labels.name(id).empty()) continue;
    out.append(copied, at + 1 - copied).append(labels.name(id));
    copied = stop;
  }
  return out.append(copied, end - copied);
}

NameTable carry_names(const NameTable& names, const Module& from, const Module& to,
                      std::span<const InstructionIndex> origins) {
  NameTable carried;
  if (names.size() == 0) return carried;
  std::vector<Id> new_ids(from.size());
  for (InstructionIndex index = 0; index < origins.size(); ++index) {
    if (origins[index] != none && new_ids[origins[index]] == 0) new_ids[origins[index]] = to[index].result();
  }
  for (NameIndex name = 0; name < names.size(); ++name) {
    const InstructionIndex definition = from.index_of(names.value(name));
    if (definition != none && new_ids[definition] != 0) carried.add(names.name(name), new_ids[definition]);
  }
  return carried;
}

}  // namespace spirv
