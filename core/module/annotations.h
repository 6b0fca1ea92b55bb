#pragma once

#include <optional>
#include <vector>

#include "module/module.h"

namespace spirv {

/// A decoration as it applies to one id or member, whether directly or through a group.
struct AppliedDecoration {
  Decoration kind;
  /// The first parameter, or 0.
  Word value;
  /// The instruction that spells it out.
  InstructionIndex instruction;
};

/// Names and decorations by target. `member` is `none` for the id itself.
class Annotations {
 public:
  explicit Annotations(const Module& module);

  /// The first `OpName` or `OpMemberName`. It points into the module.
  std::optional<std::string_view> name(Id target, std::uint32_t member = none) const;
  std::span<const AppliedDecoration> decorations(Id target, std::uint32_t member = none) const;
  /// The decoration's `value`, if the target has it.
  std::optional<Word> find(Id target, Decoration kind, std::uint32_t member = none) const;
  bool has(Id target, Decoration kind, std::uint32_t member = none) const {
    return find(target, kind, member).has_value();
  }
  /// Whether it has `Block`, or the `BufferBlock` that older modules give a storage buffer.
  bool is_block(Id target) const { return has(target, Decoration::Block) || has(target, Decoration::BufferBlock); }

 private:
  /// Sorted, with the target in the high half and the member in the low half.
  std::vector<std::uint64_t> name_keys_;
  std::vector<std::uint64_t> decoration_keys_;
  std::vector<std::string_view> names_;
  std::vector<AppliedDecoration> decorations_;
};

}  // namespace spirv
