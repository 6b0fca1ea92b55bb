#include "transform/edits.h"

#include <algorithm>

namespace spirv {
namespace {

Word first_word(Op opcode, std::size_t word_count) { return word_count << 16 | std::to_underlying(opcode); }

/// An `OpExtInstWithForwardRefsKHR` is valid only while it has a forward reference.
class ForwardReferences {
 public:
  explicit ForwardReferences(const Module& module) : module_(module), is_written_(module.size()) {}

  /// Call for each piece in order.
  Word first_word_of(Piece piece) {
    const std::span<const Word> words = piece.words();
    const auto is_ahead = [&](Id id) { return module_.index_of(id) != none && !is_written_[module_.index_of(id)]; };
    const bool is_needless = piece.opcode() == Op::ExtInstWithForwardRefsKHR && words.size() >= 5 &&
                             std::ranges::none_of(words.subspan(5), is_ahead);
    if (piece.origin != none) is_written_[piece.origin] = true;
    return is_needless ? first_word(Op::ExtInst, words.size()) : words[0];
  }

 private:
  const Module& module_;
  std::vector<bool> is_written_;
};

}  // namespace

Edits::Edits(const Module& module)
    : module_(module), fates_(module.size()), replacements_(module.size(), none), bound_(module.header().bound) {}

void Edits::remove(InstructionIndex index) {
  fates_[index] = Fate::Removed;
  is_edited_ = true;
}

void Edits::move(InstructionIndex index, Place place) {
  fates_[index] = Fate::Moved;
  places_.emplace_back(place.slot, placed_.size());
  placed_.push_back({index, none});
  is_edited_ = true;
}

std::vector<InstructionIndex> Edits::reorder(std::span<const InstructionIndex> order, InstructionIndex limit) {
  std::vector<InstructionIndex> earliest_from(order.size());
  for (std::size_t at = order.size(); at-- > 0;) earliest_from[at] = limit = std::min(limit, order[at]);
  std::vector<InstructionIndex> moved;
  for (std::size_t at = 0; at < order.size(); ++at) {
    if (earliest_from[at] == order[at]) continue;
    move(order[at], Place::before(earliest_from[at]));
    moved.push_back(order[at]);
  }
  return moved;
}

std::uint32_t Edits::add_to_pool(Op opcode, std::span<const Word> operands) {
  const std::uint32_t offset = pool_.size();
  pool_.push_back(first_word(opcode, operands.size() + 1));
  pool_.append_range(operands);
  is_edited_ = true;
  return offset;
}

void Edits::insert(Place place, Op opcode, std::span<const Word> operands) {
  places_.emplace_back(place.slot, placed_.size());
  placed_.push_back({none, add_to_pool(opcode, operands)});
}

void Edits::replace(InstructionIndex index, Op opcode, std::span<const Word> operands) {
  replacements_[index] = add_to_pool(opcode, operands);
}

void Edits::set_word(InstructionIndex index, std::size_t offset, Word value) {
  if (replacements_[index] == none) replace(index, module_.opcode(index), module_[index].words().subspan(1));
  pool_[replacements_[index] + offset] = value;
}

std::uint32_t Edits::ids_left() {
  // A broken module may have ids past its bound.
  if (next_id_ == 0) next_id_ = std::max<std::uint64_t>(bound_, module_.computed_bound());
  return next_id_ < portable_id_bound ? portable_id_bound - next_id_ : 0;
}

Id Edits::new_id() {
  ids_left();
  set_bound(++next_id_);
  return next_id_ - 1;
}

void Edits::set_bound(Word bound) {
  bound_ = bound;
  is_edited_ = true;
}

std::vector<Piece> Edits::lay_out() const {
  const Adjacency by_slot(2 * module_.size() + 2, places_);
  std::vector<Piece> pieces;
  pieces.reserve(module_.size() + placed_.size());
  const auto add = [&](InstructionIndex origin, std::uint32_t offset) {
    if (origin != none) offset = replacements_[origin];
    pieces.push_back({origin, offset == none ? module_[origin].words().data() : &pool_[offset]});
  };
  for (std::uint32_t slot = 0; slot < by_slot.size(); ++slot) {
    for (const std::uint32_t placed : by_slot[slot]) add(placed_[placed].origin, placed_[placed].offset);
    const InstructionIndex next = slot / 2;
    if (slot % 2 == 1 && next < module_.size() && fates_[next] == Fate::Stays) add(next, none);
  }
  return pieces;
}

std::optional<Rewrite> Edits::commit(Lines lines) const {
  if (!is_edited_) return std::nullopt;
  std::vector<Piece> pieces = lay_out();
  if (lines == Lines::Follow) keep_source_lines(module_, pieces);

  Rewrite rewrite;
  rewrite.words.reserve(module_.words().size() + pool_.size());
  rewrite.origins.reserve(pieces.size());
  rewrite.words.append_range(module_.words().first(header_words));
  rewrite.words[bound_word] = bound_;
  ForwardReferences forward_references(module_);
  for (const Piece piece : pieces) {
    rewrite.words.push_back(forward_references.first_word_of(piece));
    rewrite.words.append_range(piece.words().subspan(1));
    rewrite.origins.push_back(piece.origin);
  }
  rewrite.words.append_range(module_.tail());
  return rewrite;
}

InstructionIndex end_of_declarations(const Module& module) {
  return module.functions().empty() ? module.size() : module.functions().front().begin;
}

}  // namespace spirv
