#pragma once

#include <string>

#include "analysis/facts.h"
#include "diff/diff.h"

// This says what a comparison means to the user of a shader: what the host must now provide, and which functions
// differ.

namespace spirv::diff {

enum class Topic : std::uint8_t { Module, Capability, Extension, EntryPoint, Binding, Layout, Constant, Function };

struct Finding {
  Topic topic;
  ChangeKind kind;
  InstructionIndex before;
  InstructionIndex after;
  /// What it is about. Its ids are the later module's, unless the thing is removed.
  std::string subject;
  /// What it was, in the earlier module's ids, and what it is, in the later one's. Either may be empty.
  std::string was;
  std::string now;
};

/// In the order of the topics.
std::vector<Finding> summarise(const Facts& before, const Facts& after, const Diff& diff);

std::string_view topic_name(Topic topic);

}  // namespace spirv::diff
