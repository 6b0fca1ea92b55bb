#include "transform/optimize/phi_story.h"

namespace spirv::optimize {

using Action = TraceStep::Action;

void PhiStory::add(Action action, Id block, Id from, std::string_view pattern, std::initializer_list<Part> parts) {
  trace_.push_back({action, block, from, sentence(pattern, parts)});
}

std::string PhiStory::words_for(Value value) const {
  if (value.phi_block != 0) return sentence("the phi of {}", {Ref{value.phi_block}});
  if (value.id == 0) return "an undefined value";
  return draft_.is_new(value.id) ? "a value that the pass made" : sentence("{}", {Ref{value.id}});
}

void PhiStory::begin(Id entry, Id variable, bool is_split, std::string_view part) {
  subject_ = !is_split      ? sentence("{}", {Ref{variable}})
             : part.empty() ? sentence("one part of {}", {Ref{variable}})
                            : sentence("the part {} of {}", {Quoted{part}, Ref{variable}});
  add(Action::Look, entry, 0, "Find where different values of {} meet, starting from the blocks that write it.",
      {subject_});
}

void PhiStory::needs_no_phi(Id entry) {
  add(Action::Look, entry, 0, "Each block that reads {} has written it first, so it needs no phi.", {subject_});
}

void PhiStory::writes(Id block) {
  add(Action::Push, block, 0, "{} writes {}, so it goes on the worklist.", {Ref{block}, subject_});
}

void PhiStory::takes(Id block, bool has_frontier) {
  add(Action::Pop, block, 0,
      has_frontier ? "Take {}. Its dominance frontier is where its paths meet paths that avoid it."
                   : "Take {}. It dominates all that it leads to, so its dominance frontier is empty.",
      {Ref{block}});
}

void PhiStory::meets(Id from, Id block, bool has_phi_already, bool was_queued) {
  add(has_phi_already ? Action::Look : Action::Append, block, from,
      has_phi_already ? "{} is in the frontier of {}, and has a phi already."
                      : "{} is in the frontier of {}, so it gets a phi.",
      {Ref{block}, Ref{from}});
  if (!was_queued) add(Action::Push, block, 0, "A phi is a write too, so {} goes on the worklist.", {Ref{block}});
}

void PhiStory::begins_renaming(Id entry) {
  add(Action::Look, entry, 0, "Now rename: walk down the dominator tree, and remember the latest value of {}.",
      {subject_});
}

void PhiStory::enters(Id block, Id dominator, Value current) {
  if (current.phi_block == block) {
    add(Action::Look, block, 0, "Enter {}. Its phi is now the latest value.", {Ref{block}});
  } else if (dominator != 0) {
    add(Action::Look, block, 0, "Enter {} with what its dominator {} ended with: {}.",
        {Ref{block}, Ref{dominator}, words_for(current)});
  }
}

void PhiStory::loads(Id block, Id load, Value current) {
  add(Action::Look, block, 0, "The load {} goes, and its users read {} instead.",
      {draft_.is_new(load) ? "of the part" : sentence("{}", {Ref{load}}), words_for(current)});
}

void PhiStory::stores(Id block, Value current) {
  add(Action::Look, block, 0, "The store in {} goes, and the latest value is now {}.",
      {Ref{block}, words_for(current)});
}

void PhiStory::hands_on(Id from, Id to, Value current) {
  add(Action::Look, to, from, "Coming from {}, the phi of {} takes {}.", {Ref{from}, Ref{to}, words_for(current)});
}

void PhiStory::ends_phi(Id block, bool is_read) {
  add(is_read ? Action::Look : Action::Drop, block, 0,
      is_read ? "The phi of {} is read, so it stays." : "Nothing reads the phi of {}, so it is left out.",
      {Ref{block}});
}

}  // namespace spirv::optimize
