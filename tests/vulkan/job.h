#pragma once

#include <list>

#include "resource.h"

/// One dispatch, or one triangle drawn into the last resource.
struct Job {
  Words code;
  /// The entry point's name, with a zero after it.
  Words name;
  /// Empty unless `code` is a fragment shader.
  Words vertex_code;
  Words workgroups;
  Words push_constants;
  std::uint32_t repeats;
  std::list<Resource> resources;
};

/// Gives the least time that one of its repeats took, in microseconds.
std::uint32_t run(const Device& device, const Job& job);
