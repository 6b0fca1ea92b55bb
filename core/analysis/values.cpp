#include "analysis/values.h"

#include "analysis/value_scan.h"

namespace spirv {

std::vector<Value> place_values(const Constants& constants, const Structure& structure, PlacementRule rule,
                                PlacementTrace trace) {
  ValueScan scan(constants.types().module(), structure, trace);
  return rule == PlacementRule::Tint ? place_as_tint(std::move(scan), constants.types())
                                     : place_minimally(std::move(scan), constants);
}

Adjacency use_positions(const Module& module, const Structure& structure, PlacementRule rule) {
  const ValueScan scan(module, structure, {});
  std::vector<Adjacency::Pair> pairs;
  scan.for_each_use(rule, [&](ValueIndex value, Position at, Instruction) { pairs.push_back({value, at}); });
  return {scan.values.size(), pairs};
}

std::string_view placement_name(Placement placement) {
  static constexpr std::string_view names[] = {"variable", "unused", "rebuilt", "hoisted", "inline", "let"};
  return names[std::to_underlying(placement)];
}

}  // namespace spirv
