#include "run/recorder.h"

namespace spirv::run {
namespace {

/// A longer access is followed only in its first words.
constexpr std::uint32_t most_bytes_followed = 1024;

}  // namespace

void Recorder::add_source(RecordedStep& recorded, Id id) const {
  const auto made = made_at_.find(id);
  if (made != made_at_.end() && !std::ranges::contains(recorded.sources, id, &RecordedStep::Source::id))
    recorded.sources.push_back({id, made->second});
}

void Recorder::follow_control(RecordedStep& recorded, std::uint32_t depth_change) {
  const Module& module = facts_.module();
  const Instruction instruction = module[recorded.instruction];
  const auto here = static_cast<std::uint32_t>(steps_.size());
  Frame& frame = frames_.back();
  if (instruction.opcode() == Op::Label) {
    frame.block_before = std::exchange(frame.block, instruction.result());
    return;
  }
  if (instruction.opcode() == Op::Phi) {
    for (std::size_t pair = 0; pair < instruction.arguments().size(); pair += 2) {
      if (instruction.argument(pair + 1) == frame.block_before) add_source(recorded, instruction.argument(pair));
    }
    // The phis of a block choose together, so one that names another means its value from before.
    for (RecordedStep::Source& source : recorded.sources) {
      const auto is_same_choice = [&](std::uint32_t step) {
        return std::ranges::all_of(steps().subspan(step), [&](const RecordedStep& since) {
          return module.opcode(since.instruction) == Op::Phi;
        });
      };
      if (!is_same_choice(source.step)) continue;
      const InstructionIndex phi = steps_[source.step].instruction;
      while (source.step > 0) {
        if (steps_[--source.step].instruction == phi) break;
      }
    }
  } else if (instruction.opcode() == Op::FunctionCall && depth_change == 0) {
    if (!steps_.empty() && steps_.back().shown != 0) recorded.sources.push_back({steps_.back().shown, here - 1});
  } else {
    instruction.for_each_use([&](Id id) { add_source(recorded, id); });
  }
  if (instruction.result() != 0) made_at_[instruction.result()] = here;
  if (depth_change == 1) {
    frames_.emplace_back();
    // A parameter comes from where its argument does, or from the call if that is a constant.
    InstructionIndex parameter = module.index_of(instruction.argument(0));
    for (const Id argument : instruction.arguments().subspan(1)) {
      ++parameter;
      while (parameter < module.size() && module.opcode(parameter) != Op::FunctionParameter) ++parameter;
      const auto made = made_at_.find(argument);
      const std::uint32_t step = made == made_at_.end() ? here : made->second;
      if (parameter < module.size()) made_at_[module[parameter].result()] = step;
    }
  } else if (depth_change != 0 && frames_.size() > 1) {
    frames_.pop_back();
  }
}

std::string Recorder::path_to(const Region& region, std::uint64_t offset, Type part) const {
  std::string path;
  Placed placed{region.type, region.packing};
  const std::uint64_t size = shapes_.size(placed);
  if (facts_.module().definition(region.variable).opcode() == Op::FunctionParameter && size != 0) {
    path = sentence("[{}]", {offset / size});
    offset %= size;
  }
  while (placed.type != part && placed.type.is_composite()) {
    const Type type = placed.type;
    std::uint32_t index = 0;
    if (type.is_struct()) {
      for (std::uint32_t member = 0; member < type.count(); ++member) {
        const std::uint64_t start = shapes_.offset(placed, member);
        if (start <= offset && (start >= shapes_.offset(placed, index) || shapes_.offset(placed, index) > offset))
          index = member;
      }
      const std::string_view name = facts_.annotations().name(type.id(), index).value_or("");
      path += sentence(".{}", {name.empty() ? Part(index) : Part(name)});
    } else {
      const bool is_across_rows =
          type.is_matrix() && placed.matrix.is_row_major && placed.matrix.stride.value_or(0) != 0;
      index = (is_across_rows ? offset % *placed.matrix.stride : offset) /
              std::max<std::uint64_t>(shapes_.stride(placed), 1);
      path += type.is_vector() && index < 4 ? std::string{'.', "xyzw"[index]} : sentence("[{}]", {index});
    }
    offset -= std::min(offset, shapes_.offset(placed, index));
    placed = shapes_.part(placed, index);
  }
  return path;
}

void Recorder::follow_memory(RecordedStep& recorded, RegionIndex index, std::uint32_t offset, std::uint32_t bytes) {
  const Instruction instruction = facts_.module()[recorded.instruction];
  const Region& region = program_.regions[index];
  recorded.variable = region.variable;
  recorded.path = path_to(region, offset, facts_.types().of_value(instruction.argument(0)).pointee());
  const Op opcode = instruction.opcode();
  for (std::uint32_t byte = 0; byte < std::min(bytes, most_bytes_followed); byte += 4) {
    const std::uint64_t word = std::uint64_t{index} << 32 | (offset + byte) / 4;
    const auto last = stored_at_.find(word);
    if (opcode != Op::Store && last != stored_at_.end() &&
        (recorded.stored_at == none || last->second > recorded.stored_at))
      recorded.stored_at = last->second;
    if (opcode != Op::Load && opcode != Op::AtomicLoad) stored_at_[word] = steps_.size();
  }
}

void Recorder::record(const Step& step, const Subgroup& subgroup, Mask lanes, std::uint32_t lane, Occasion writer) {
  is_cut_short_ = steps_.size() == most_steps;
  if (is_cut_short_) return;
  const Word* words = &program_.words[step.c];
  RecordedStep recorded{step.instruction, static_cast<std::uint32_t>(frames_.size() - 1), lanes, words[0]};
  for (const Slot slot : std::span(words + 3, words[2])) {
    recorded.undefined |= std::uint64_t{has_lane(subgroup.undefined[slot], lane)} << recorded.value.size();
    recorded.value.push_back(subgroup.values[slot][lane]);
  }
  follow_control(recorded, step.result);
  const RegionIndex region = subgroup.values[step.b][lane];
  if (region != 0 && region < program_.regions.size())
    follow_memory(recorded, region, subgroup.values[step.a][lane], words[1]);
  if (writer.instruction != none && facts_.module().opcode(step.instruction) == Op::Load) {
    recorded.stored_at = none;
    recorded.stored_by = writer;
  }
  steps_.push_back(std::move(recorded));
}

}  // namespace spirv::run
