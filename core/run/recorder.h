#pragma once

#include <unordered_map>

#include "analysis/facts.h"
#include "run/findings.h"
#include "run/shapes.h"
#include "run/subgroup.h"

namespace spirv::run {

/// One instruction as the recorded invocation ran it. A call is there twice: going in, and with its result.
struct RecordedStep {
  /// An operand's id, and the step that gave it its value.
  struct Source {
    Id id;
    std::uint32_t step;
  };

  InstructionIndex instruction;
  /// How many calls it is inside.
  std::uint32_t depth;
  /// The lanes that ran it together.
  Mask lanes;
  /// The id whose value is shown: the result, what is stored or returned, or what is branched on.
  Id shown = 0;
  /// Its slots. Empty for a pointer, a handle and a long value.
  std::vector<Word> value;
  /// A bit for each of those.
  std::uint64_t undefined = 0;
  /// Only those that are computed in the run, and of a phi only the one that it chose.
  std::vector<Source> sources;
  /// The variable that it reads or writes, and the way to the part, as in ".lights[2]".
  Id variable = 0;
  std::string path;
  /// The last store to what a load reads: a step of this invocation, or else another invocation's.
  std::uint32_t stored_at = none;
  Occasion stored_by;
};

/// Keeps every step of one invocation, so that a viewer can go back as easily as forward.
class Recorder {
 public:
  static constexpr std::size_t most_steps = 100'000;

  Recorder(const Facts& facts, const Shapes& shapes, const Program& program)
      : facts_(facts), shapes_(shapes), program_(program) {}

  /// Carries out a step with the code `Record`. `writer` is another invocation's last write at its pointer, if any.
  void record(const Step& step, const Subgroup& subgroup, Mask lanes, std::uint32_t lane, Occasion writer);
  std::span<const RecordedStep> steps() const { return steps_; }
  /// Whether the invocation went on past the last step that is kept.
  bool is_cut_short() const { return is_cut_short_; }

 private:
  struct Frame {
    Id block = 0;
    Id block_before = 0;
  };
  void add_source(RecordedStep& recorded, Id id) const;
  void follow_control(RecordedStep& recorded, std::uint32_t depth_change);
  void follow_memory(RecordedStep& recorded, RegionIndex index, std::uint32_t offset, std::uint32_t bytes);
  std::string path_to(const Region& region, std::uint64_t offset, Type part) const;

  const Facts& facts_;
  const Shapes& shapes_;
  const Program& program_;
  std::vector<RecordedStep> steps_;
  std::vector<Frame> frames_{1};
  /// The step that last defined each id.
  std::unordered_map<Id, std::uint32_t> made_at_;
  /// The step that last wrote each word, with its region in the high half.
  std::unordered_map<std::uint64_t, std::uint32_t> stored_at_;
  bool is_cut_short_ = false;
};

}  // namespace spirv::run
