#include "transform/edits.h"

#include <algorithm>

namespace spirv {
namespace {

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
  placed_.push_back({index, none, index});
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

void Edits::insert(Place place, Op opcode, std::span<const Word> operands, InstructionIndex model) {
  places_.emplace_back(place.slot, placed_.size());
  placed_.push_back({none, add_to_pool(opcode, operands), model});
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
  // By slot, and within one slot in the order in which they were put there.
  std::vector<std::uint64_t> places;
  places.reserve(places_.size());
  for (const auto [slot, placed] : places_) places.push_back(std::uint64_t{slot} << 32 | placed);
  std::ranges::sort(places);
  std::vector<Piece> pieces;
  pieces.reserve(module_.size() + placed_.size());
  const auto words_of = [&](InstructionIndex index) {
    return replacements_[index] == none ? module_[index].words().data() : &pool_[replacements_[index]];
  };
  InstructionIndex next = 0;
  const auto add_those_before = [&](InstructionIndex end) {
    for (; next < end; ++next) {
      if (fates_[next] == Fate::Stays) pieces.push_back({next, words_of(next), next});
    }
  };
  for (const std::uint64_t place : places) {
    add_those_before((place >> 32) / 2);
    const auto [origin, offset, model] = placed_[static_cast<std::uint32_t>(place)];
    pieces.push_back({origin, origin == none ? &pool_[offset] : words_of(origin), model});
  }
  add_those_before(module_.size());
  return pieces;
}

std::optional<Rewrite> Edits::commit(Lines lines) const {
  if (!is_edited_) return std::nullopt;
  std::vector<Piece> pieces = lay_out();
  if (lines == Lines::Follow) keep_source_lines(module_, pieces);

  Rewrite rewrite;
  rewrite.words.reserve(module_.words().size() + pool_.size());
  rewrite.origins.resize(pieces.size());
  rewrite.words.append_range(module_.words().first(header_words));
  rewrite.words[bound_word] = bound_;
  ForwardReferences forward_references(module_);
  // Most pieces follow each other in memory, and such a run is copied at once.
  std::span<const Word> run;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const Piece piece = pieces[at];
    const Word first = forward_references.first_word_of(piece);
    rewrite.origins[at] = piece.origin;
    if (first == *piece.first_word && piece.first_word == run.data() + run.size()) {
      run = {run.data(), run.size() + piece.words().size()};
      continue;
    }
    rewrite.words.append_range(run);
    rewrite.words.push_back(first);
    run = piece.words().subspan(1);
  }
  rewrite.words.append_range(run);
  rewrite.words.append_range(module_.tail());
  return rewrite;
}

}  // namespace spirv
