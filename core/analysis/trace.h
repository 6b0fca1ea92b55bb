#pragma once

#include <string>
#include <vector>

#include "module/sentence.h"

namespace spirv {

struct TraceStep {
  enum class Action : std::uint8_t { Push, Pop, Append, Prepend, Look, Drop };
  Action action;
  Id node;
  /// The node whose edge led here, or 0.
  Id from;
  std::string sentence;
};

/// What an algorithm did, step by step. Algorithms take a pointer to one, and record nothing if it is null.
using Trace = std::vector<TraceStep>;

}  // namespace spirv
