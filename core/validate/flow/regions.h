#pragma once

#include "validate/context.h"
#include "validate/flow/codes.h"

namespace spirv::validate {

/// A construct as the specification defines it, by structural dominance. In a valid function these agree with
/// `Structure`'s ranges of positions; in a broken one, only these tell which branch is at fault.
struct Region {
  ConstructKind kind;
  BlockIndex header;
  std::uint32_t depth;
  /// Indices of regions: this one, an ancestor or `none`.
  std::uint32_t nearest_breakable;
  std::uint32_t nearest_loop_or_continue;
  std::uint32_t nearest_continue;
};

struct Regions {
  std::vector<Region> list;
  /// By block: the region that it stands in, and the one that its branch leaves from. They differ for a header.
  std::vector<std::uint32_t> around;
  std::vector<std::uint32_t> within;
  /// By block, for one directly inside a switch: the first block of its case.
  std::vector<BlockIndex> case_of;
  /// The function's edges, less those already reported as entering a construct. Blocks that only those reach are in
  /// no region.
  std::vector<Edge> edges;
};

/// Reports branches into the middle of a construct, and gives the regions that remain once they are taken away.
/// Gives nothing if headers still do not dominate their constructs.
std::optional<Regions> find_regions(Context& context, const Structure& structure);

/// For a sentence: "loop" in "the loop at %20".
std::string_view header_noun(const Module& module, const Block& header);

/// Reports branches that leave a region, or go round a loop, in a way that SPIR-V forbids.
void check_region_edges(Context& context, const Structure& structure, const Regions& regions);

/// Reports switch cases that fall through in a way that SPIR-V forbids.
void check_fallthrough(Context& context, const Structure& structure, const Regions& regions);

}  // namespace spirv::validate
