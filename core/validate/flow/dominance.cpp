#include "module/sections.h"
#include "validate/flow/codes.h"
#include "validate/flow/flow.h"

namespace spirv::validate {
namespace {

class DominanceCheck {
 public:
  DominanceCheck(Context& context, const FlowGraph& graph)
      : module_(context.module()),
        graph_(graph),
        context_(context),
        dominators_(graph.successors),
        predecessors_(graph.successors.reversed()),
        branches_to_(graph.blocks.size(), none),
        named_by_phi_(graph.blocks.size(), none) {}

  void run() {
    for (BlockIndex block = 0; block < graph_.blocks.size(); ++block) {
      check_order(block);
      for (const BlockIndex predecessor : predecessors_[block]) branches_to_[predecessor] = block;
      for (const Instruction user : module_.instructions(graph_.blocks[block])) {
        if (user.opcode() == Op::Phi) {
          check_phi(block, user);
          continue;
        }
        Id last_checked = 0;
        user.for_each_use([&](Id id) {
          if (std::exchange(last_checked, id) != id) check_use(block, user, id);
        });
      }
    }
  }

 private:
  Ref label(BlockIndex block) const { return {graph_.blocks[block].label}; }

  /// The block of this function that defines an id, or `none`.
  BlockIndex block_defining(Id id) const { return module_.block_in(graph_.function, module_.index_of(id)); }

  /// A label or a misplaced declaration need not dominate its uses. This is asked last, since it costs most.
  bool is_value(Id id) const {
    const InstructionIndex definition = module_.index_of(id);
    return module_.opcode(definition) != Op::Label && section_of(module_, definition) == Section::Functions;
  }

  void check_order(BlockIndex block) {
    const BlockIndex dominator = dominators_.immediate(block);
    if (dominator == none || dominator < block) return;
    context_
        .error(code::block_before_dominator, module_[graph_.blocks[block].begin],
               "The block {} comes before {}, which dominates it. Move it after that block.",
               {label(block), label(dominator)})
        .fix("order-blocks");
  }

  void check_use(BlockIndex block, Instruction user, Id id) {
    const BlockIndex home = block_defining(id);
    if (home == none) return;
    if (home == block || !dominators_.is_reachable(block)) {
      if (module_.index_of(id) < user.index() || user.opcode() == Op::ExtInstWithForwardRefsKHR || !is_value(id))
        return;
      context_.error(code::use_not_dominated, user, "{} is used in {} before it is defined. Move its definition up.",
                     {Ref{id}, label(block)});
    } else if (!dominators_.dominates(home, block) && is_value(id)) {
      context_.error(
          code::use_not_dominated, user,
          "{} is used in {}, which can be reached without passing its definition in {}. Define it earlier, or "
          "merge the paths with an OpPhi.",
          {Ref{id}, label(block), label(home)});
    }
  }

  void report_phi(const Code& code, Instruction phi, Id parent, BlockIndex block, const char* pattern, Terms terms) {
    const Finding finding = context_.error(code, phi, pattern, terms);
    finding.edge(parent, label(block).id);
  }

  void check_phi(BlockIndex block, Instruction phi) {
    const Ref result{phi.result()};
    std::size_t parents_named = 0;
    for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
      const Ref input{phi.argument(at)};
      const Ref named{phi.argument(at + 1)};
      const BlockIndex parent = block_labelled(module_, graph_.function, named.id);
      if (parent == none || branches_to_[parent] != block) {
        report_phi(
            code::wrong_phi_parents, phi, named.id, block,
            "The phi {} has an input from {}, which does not branch to {}. Name a predecessor, or drop the input.",
            {result, named, label(block)});
        continue;
      }
      if (std::exchange(named_by_phi_[parent], phi.index()) == phi.index()) {
        report_phi(code::wrong_phi_parents, phi, named.id, block, "The phi {} has two inputs from {}. Keep one.",
                   {result, named});
        continue;
      }
      ++parents_named;
      const BlockIndex home = block_defining(input.id);
      if (home != none && dominators_.is_reachable(parent) && !dominators_.dominates(home, parent) &&
          is_value(input.id)) {
        report_phi(code::use_not_dominated, phi, named.id, block,
                   "The phi {} takes {} from {}, which can be reached without passing its definition in {}. Give it a "
                   "value that exists on that edge.",
                   {result, input, named, label(home)});
      }
    }
    if (parents_named < predecessors_[block].size()) report_missing_parents(block, phi, parents_named);
  }

  void report_missing_parents(BlockIndex block, Instruction phi, std::size_t parents_named) {
    const std::size_t others = predecessors_[block].size() - parents_named - 1;
    for (const BlockIndex parent : predecessors_[block]) {
      if (named_by_phi_[parent] == phi.index()) continue;
      return report_phi(code::wrong_phi_parents, phi, label(parent).id, block,
                        "The phi {} has no input from {}, which branches to {}{}. Add one for each predecessor.",
                        {Ref{phi.result()}, label(parent), label(block),
                         others == 0 ? "" : sentence(", nor from {} more", {others})});
    }
  }

  const Module& module_;
  const FlowGraph& graph_;
  Context& context_;
  Dominators dominators_;
  Adjacency predecessors_;
  /// By block: marks that hold for the block and the phi being checked.
  std::vector<BlockIndex> branches_to_;
  std::vector<InstructionIndex> named_by_phi_;
};

}  // namespace

void check_dominance(Context& context, const FlowGraph& graph) { DominanceCheck(context, graph).run(); }

}  // namespace spirv::validate
