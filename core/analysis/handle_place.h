#pragma once

#include <cstdint>
#include <optional>

namespace spirv {

/// Where a handle (a pointer into a variable, or an image or the like that was loaded from one) lies inside a value:
/// the indexes and loads that lead from the value to the handle. The default place is the value itself.
class HandlePlace {
 public:
  /// An index that is not known until the shader runs, which matches every other.
  static constexpr std::uint64_t any_index = UINT64_MAX;

  static HandlePlace lost_place() { return of(lost); }

  bool is_whole() const { return steps_ == 0; }
  /// True where it cannot be told, or takes more steps than can be kept. It then stays so.
  bool is_lost() const { return steps_ == lost; }
  std::uint64_t bits() const { return steps_; }

  /// The place in a composite that has the value as one part, and in a pointer to the value.
  HandlePlace in_composite(std::uint64_t index) const { return after(step_of(index)); }
  HandlePlace behind_pointer() const { return after(load); }

  /// The place in one part of the value, if the handle may be in that part. Every part of a handle stands for it.
  std::optional<HandlePlace> in_part(std::uint64_t index) const {
    if (is_whole() || is_lost()) return *this;
    const std::uint64_t step = step_of(index);
    return first() == step || first() == any_step || step == any_step ? std::optional(rest()) : std::nullopt;
  }
  /// The place in what the value points to.
  HandlePlace in_pointee() const { return rest(); }

 private:
  static constexpr std::uint64_t load = 1;
  static constexpr std::uint64_t any_step = 2;
  static constexpr std::uint64_t first_index = 3;
  static constexpr std::uint64_t lost = UINT64_MAX;

  static std::uint64_t step_of(std::uint64_t index) { return index < 250 ? first_index + index : any_step; }
  static HandlePlace of(std::uint64_t steps) {
    HandlePlace place;
    place.steps_ = steps;
    return place;
  }
  std::uint64_t first() const { return steps_ & 0xff; }
  HandlePlace rest() const { return is_lost() ? *this : of(steps_ >> 8); }
  HandlePlace after(std::uint64_t step) const { return of(steps_ >> 56 != 0 ? lost : steps_ << 8 | step); }

  /// A byte for each step, the outermost lowest.
  std::uint64_t steps_ = 0;
};

}  // namespace spirv
