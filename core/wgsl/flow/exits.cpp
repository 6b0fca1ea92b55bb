#include "wgsl/flow/exits.h"

#include <ranges>

namespace spirv::wgsl {

using Kind = Statement::Kind;

const Exits::Frame* Exits::find(BlockIndex target) const {
  for (const Frame& frame : frames_ | std::views::reverse) {
    if (frame.is_sealed || target == none) break;
    if (frame.merge == target || frame.next_round == target) return &frame;
    if (frame.next_round != none) break;
  }
  return nullptr;
}

bool Exits::is_in_continuing() const { return std::ranges::any_of(frames_, &Frame::is_sealed); }

void Exits::jump_to(BlockIndex target) {
  const Frame* frame = find(target);
  if (frame->merge != target) return body_.emit({Kind::Continue});
  if (frame != &frames_.back()) {
    std::vector<Detour>& detours = frames_.back().detours;
    auto detour = std::ranges::find(detours, target, &Detour::target);
    if (detour == detours.end()) {
      detour =
          detours.insert(detour, {target, body_.local(0, frame->next_round != none ? "leave_loop" : "leave", true)});
    }
    body_.emit(assignment(detour->flag, body_.syntax.literal("true")));
  }
  body_.emit({Kind::Break});
}

void Exits::close(Statement construct) {
  const std::vector<Detour> detours = std::move(frames_.back().detours);
  frames_.pop_back();
  body_.current = construct.instruction;
  for (const Detour& detour : detours) body_.emit({Kind::Var, detour.flag, body_.syntax.literal("false")});
  body_.emit(std::move(construct));
  for (const Detour& detour : detours) {
    Statement onward{.kind = Kind::If, .value = detour.flag};
    {
      const Body::Scope scope(body_, onward.body);
      jump_to(detour.target);
    }
    body_.emit(std::move(onward));
  }
}

}  // namespace spirv::wgsl
