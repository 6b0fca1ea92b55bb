#pragma once

#include "analysis/flow_graph.h"

namespace spirv {

/// An index into the block order.
using Position = std::uint32_t;
using ConstructIndex = std::uint32_t;

/// SPIR-V's limit on the nesting of control flow.
inline constexpr std::uint32_t nesting_limit = 1023;

enum class ConstructKind : std::uint8_t { Function, If, Switch, Loop, Continue };
enum class EdgeKind : std::uint8_t { Back, SwitchBreak, LoopBreak, LoopContinue, IfBreak, CaseFallThrough, Forward };

/// A half-open range of positions. Constructs nest properly even in a broken module, where a range may be cut short.
struct Construct {
  ConstructKind kind;
  Position begin;
  Position end;
  /// Where names declared in it stop being visible: `end`, except that a loop reaches over its continue construct.
  Position reach_end;
  /// The block whose merge instruction declares it; the entry block for the function.
  BlockIndex header;
  ConstructIndex parent;
  std::uint32_t depth;
  /// Each of these is the construct itself, an ancestor or `none`. A breakable one is anything but an `if`.
  ConstructIndex nearest_breakable;
  ConstructIndex nearest_loop;
  ConstructIndex nearest_loop_or_continue;

  bool holds(Position position) const { return begin <= position && position < end; }
  bool reaches(Position position) const { return begin <= position && position < reach_end; }
  bool is_selection() const { return kind == ConstructKind::If || kind == ConstructKind::Switch; }
};

struct Edge {
  BlockIndex from;
  BlockIndex to;
  EdgeKind kind;
};

/// A function's block order, construct tree and edges, as docs/algorithms.md defines them.
struct Structure {
  FlowGraph graph;
  std::vector<BlockIndex> order;
  /// By block; `none` for one that is not listed in `order`.
  std::vector<Position> position;
  /// The function first, then by header. A loop's continue construct comes just before it. Empty without blocks.
  std::vector<Construct> constructs;
  /// By position: the deepest construct that holds it.
  std::vector<ConstructIndex> inner;
  /// Sources in block order, each with its successors in the graph's order.
  std::vector<Edge> edges;

  Id label(BlockIndex block) const { return graph.blocks[block].label; }
  /// The label at a position, or 0 just past the last one.
  Id label_at(Position at) const { return at < order.size() ? label(order[at]) : 0; }
  /// The construct in whose scope the instructions at a position run: a selection's header runs before it opens.
  ConstructIndex home(Position at) const {
    const Construct& construct = constructs[inner[at]];
    return construct.is_selection() && construct.begin == at ? construct.parent : inner[at];
  }
};

Structure find_structure(const Module& module, const Function& function);
Structure find_structure(FlowGraph graph);

std::string_view construct_kind_name(ConstructKind kind);
/// For a sentence: "the loop at %20".
std::string describe_construct(const Structure& structure, ConstructIndex index);

}  // namespace spirv
