#include "semantics/type_comparison.h"

#include <map>
#include <set>

#include "semantics/type_signature.h"

namespace spirv {
namespace {

using Code = TypeDifference::Code;

/// A difference is followed this far down, so that explaining many of them does not take the square of a chain.
constexpr std::uint32_t deepest_explained = 64;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

/// The types that a comparison has so far taken to be alike. Taking that for granted when a pair comes round again is
/// what ends a walk on cycles.
class Assumptions {
 public:
  /// False if it was already assumed.
  bool assume_alike(Type left, Type right) {
    const std::uint32_t from = representative(left.index());
    const std::uint32_t to = representative(right.index());
    if (from != to) joined_to_[from] = to;
    return from != to;
  }

 private:
  std::uint32_t representative(std::uint32_t type) {
    std::uint32_t top = type;
    while (joined_to_.contains(top)) top = joined_to_[top];
    while (type != top) type = std::exchange(joined_to_[type], top);
    return top;
  }

  std::map<std::uint32_t, std::uint32_t> joined_to_;
};

}  // namespace

const TypeComparison::Interned& TypeComparison::interned(Likeness likeness) const {
  Interned& interned = interned_[std::to_underlying(likeness)];
  if (!interned.classes.empty()) return interned;
  const Signatures signatures(types_, annotations_, likeness);
  std::map<std::vector<Word>, std::uint32_t> classes;
  for (const Type type : types_.all()) {
    std::vector<Word> key = signatures.of_type(type);
    bool points_forward = false;
    for (const Type part : signatures.parts(type)) {
      // A class is the index of its first type, so a pointee that has none yet can stand for itself.
      const bool has_class = part.index() < type.index();
      key.push_back(has_class ? interned.classes[part.index()] : part.index());
      points_forward |= has_class ? interned.points_forward[part.index()] : static_cast<bool>(part);
    }
    interned.classes.push_back(classes.try_emplace(std::move(key), type.index()).first->second);
    interned.points_forward.push_back(points_forward);
  }
  return interned;
}

bool TypeComparison::are_alike(Type left, Type right, Likeness likeness) const {
  if (!left || !right) return false;
  if (left == right) return true;
  const Interned& known = interned(likeness);
  if (known.classes[left.index()] == known.classes[right.index()]) return true;
  return (known.points_forward[left.index()] || known.points_forward[right.index()]) &&
         !difference(left, right, likeness);
}

std::uint64_t TypeComparison::hash(Type type, Likeness likeness) const {
  if (!type) return 0;
  std::vector<std::uint64_t>& hashes = hashes_[likeness == Likeness::Decorated ? 0 : 1];
  if (!hashes.empty()) return hashes[type.index()];
  const Signatures signatures(types_, annotations_, likeness, true);
  hashes.resize(types_.all().size());
  // The first round sees nothing behind a pointer, and the second sees what the first found there.
  for (int round = 0; round < 2; ++round) {
    const std::vector<std::uint64_t> earlier = hashes;
    for (const Type each : types_.all()) {
      std::uint64_t hash = 1;
      for (const Word word : signatures.of_type(each)) hash = mixed(hash, word);
      for (const Type part : signatures.parts(each))
        hash = mixed(hash, part ? (each.is_pointer() ? earlier : hashes)[part.index()] : 0);
      hashes[each.index()] = hash;
    }
  }
  return hashes[type.index()];
}

bool TypeComparison::differ_in_decorations(TypeDifference& at, std::uint32_t member) const {
  const Signatures signatures(types_, annotations_, Likeness::Decorated);
  const std::span<const AppliedDecoration> sides[] = {annotations_.decorations(at.left.id(), member),
                                                      annotations_.decorations(at.right.id(), member)};
  for (const int side : {0, 1}) {
    const std::span<const AppliedDecoration> others = sides[1 - side];
    std::set<std::vector<Word>> on_other;
    for (const AppliedDecoration& other : others) on_other.insert(signatures.of_decoration(other));
    for (const AppliedDecoration& decoration : sides[side]) {
      if (on_other.contains(signatures.of_decoration(decoration))) continue;
      at.decoration = decoration.kind;
      (side == 0 ? at.on_left : at.on_right) = decoration;
      const auto other = std::ranges::find(others, decoration.kind, &AppliedDecoration::kind);
      if (other != others.end()) (side == 0 ? at.on_right : at.on_left) = *other;
      return true;
    }
  }
  return false;
}

bool TypeComparison::differ_on_top(TypeDifference& at, Likeness likeness) const {
  const Signatures signatures(types_, annotations_, likeness);
  if (signatures.of_shape(at.left) != signatures.of_shape(at.right)) {
    at.code = at.left.is_struct() && at.right.is_struct() ? Code::MemberCount : Code::Type;
    return true;
  }
  if (likeness != Likeness::Decorated) return false;
  for (std::uint32_t member = 0; member < at.left.members().size(); ++member) {
    if (!differ_in_decorations(at, member)) continue;
    at.code = Code::MemberDecoration;
    at.left_owner = at.left;
    at.right_owner = at.right;
    at.member = member;
    return true;
  }
  if (differ_in_decorations(at, none)) at.code = Code::Decoration;
  return at.code != Code::None;
}

TypeDifference TypeComparison::difference(Type left, Type right, Likeness likeness) const {
  if (!left || !right) return {.code = Code::Type, .left = left, .right = right};
  // Decorations that differ are mostly the result of shapes that do, which are then the better explanation.
  if (likeness == Likeness::Decorated) {
    if (const TypeDifference in_shape = difference(left, right, Likeness::Shape)) return in_shape;
  }
  const Interned& known = interned(likeness);
  const Signatures signatures(types_, annotations_, likeness);
  Assumptions assumptions;
  std::vector<std::pair<TypeDifference, std::uint32_t>> pending{{{.left = left, .right = right}, 0}};
  while (!pending.empty()) {
    auto [at, depth] = pending.back();
    pending.pop_back();
    const bool are_known = at.left && at.right;
    if (are_known && known.classes[at.left.index()] == known.classes[at.right.index()]) continue;
    if (!assumptions.assume_alike(at.left, at.right)) continue;
    if (differ_on_top(at, likeness)) return at;
    if (depth >= deepest_explained && !known.points_forward[at.left.index()] && !known.points_forward[at.right.index()])
      return {.code = Code::TooDeep, .left = at.left, .right = at.right};
    const std::vector<Type> lefts = signatures.parts(at.left);
    const std::vector<Type> rights = signatures.parts(at.right);
    for (std::uint32_t part = lefts.size(); part-- > 0;) {
      TypeDifference within = at;
      if (at.left.is_struct()) within = {.left_owner = at.left, .right_owner = at.right, .member = part};
      within.left = lefts[part];
      within.right = rights[part];
      pending.emplace_back(within, depth + 1);
    }
  }
  return {.left = left, .right = right};
}

}  // namespace spirv
