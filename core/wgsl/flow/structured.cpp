// Follows a function's branches and states them as `if`, `switch` and `loop`.
//
// Every function here takes `follow`: the block at which control arrives if the statements being written simply end.
// A branch becomes nothing if it goes there, a jump if a loop or switch around it leads there, and otherwise the
// target's own statements. So the result is right whatever the merge instructions claim, and a function that is not
// structured shows itself by needing some block twice.
#include "wgsl/flow/block_writer.h"
#include "wgsl/flow/branches.h"
#include "wgsl/flow/cases.h"
#include "wgsl/flow/exits.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

/// Deeper than WGSL allows, and shallow enough for the stack.
constexpr std::uint32_t deepest_nesting = 130;
/// Each early exit from a selection puts the rest inside an `if`. After this many, the rest goes where it can `break`.
constexpr std::uint32_t most_nested_exits = 3;

class StructuredWriter {
 public:
  explicit StructuredWriter(BlockWriter& writer)
      : writer_(writer),
        body_(writer.body),
        module_(body_.program.module),
        graph_(writer.structure.graph),
        branches_(module_, writer.structure),
        exits_(body_),
        is_written_(graph_.blocks.size()) {}

  std::optional<Unsupported> write() {
    write_from(0, none);
    return failure_;
  }

 private:
  /// Statements in braces of their own.
  class Nested : Body::Scope {
   public:
    Nested(StructuredWriter& writer, Statements& statements) : Scope(writer.body_, statements), writer_(writer) {
      if (++writer.depth_ > deepest_nesting) writer.fail(why::deep_flow);
    }
    Nested(const Nested&) = delete;
    ~Nested() { --writer_.depth_; }

   private:
    StructuredWriter& writer_;
  };

  /// The back edge of the loop whose `continuing` block is being written.
  struct BackEdge {
    BlockIndex header = none;
    std::uint32_t depth = 0;
  };

  void fail(const ReasonCode& reason = why::unstructured) {
    if (!failure_) failure_ = {body_.current, reason};
  }

  BlockIndex target(Instruction terminator, std::size_t position) {
    const BlockIndex block = writer_.block_labelled(terminator.argument(position));
    if (block == none) fail(why::not_a_block);
    return block;
  }

  BlockIndex if_reached(BlockIndex block) const { return branches_.is_reached(block) ? block : none; }

  /// Writes from a block on, until control leaves the statements. `none` writes nothing.
  void write_from(BlockIndex block, BlockIndex follow) {
    while (block != none && block != follow && !failure_) {
      if (exits_.can_jump_to(block)) return exits_.jump_to(block);
      block = graph_.headers[block].continue_target != none ? write_loop(block) : write_block(block, follow);
    }
  }

  /// Writes an edge and all that comes after it, as one arm of a choice.
  Statements arm(BlockIndex from, BlockIndex to, BlockIndex follow) {
    Statements statements;
    const Nested nested(*this, statements);
    body_.current = graph_.blocks[from].terminator;
    writer_.write_copies(from, to);
    write_from(to, follow);
    return statements;
  }

  /// These give the block that comes next in the same statements, or `none`.
  BlockIndex write_loop(BlockIndex header) {
    const auto [merge, next_round] = graph_.headers[header];
    if (merge == none || is_written_[header]) {
      fail();
      return none;
    }
    Statement loop{.kind = Kind::Loop, .instruction = graph_.blocks[header].merge};
    exits_.open(merge, next_round);
    {
      const Nested nested(*this, loop.body);
      write_from(write_block(header, next_round), next_round);
      if (next_round != header && branches_.is_reached(next_round)) {
        const Nested continuing(*this, loop.other);
        const BackEdge outer = std::exchange(back_edge_, {header, depth_});
        exits_.seal();
        write_from(next_round, header);
        back_edge_ = outer;
      }
    }
    Discards& discards = writer_.discards;
    body_.current = loop.instruction;
    if (discards.is_pending()) loop.body.insert(loop.body.begin(), discards.guarded({Kind::Break}));
    exits_.close(std::move(loop));
    if (discards.is_pending() && !exits_.is_in_continuing()) discards.leave_with(writer_.idle_return());
    return if_reached(merge);
  }

  BlockIndex write_block(BlockIndex block, BlockIndex follow) {
    if (is_written_[block]) fail();
    if (failure_) return none;
    is_written_[block] = true;
    const Instruction terminator = writer_.write_block(block, !exits_.is_in_continuing());
    const Op opcode = terminator.opcode();
    if (opcode == Op::Branch) return take_edge(block, target(terminator, 0));
    if (opcode != Op::BranchConditional && opcode != Op::Switch) {
      if (opcode != Op::Unreachable && exits_.is_in_continuing()) fail(why::return_in_continuing);
      writer_.write_exit(terminator);
      return none;
    }
    const bool is_loop_header = graph_.headers[block].continue_target != none;
    const BlockIndex merge = is_loop_header ? none : graph_.headers[block].merge;
    if (merge == none && opcode == Op::BranchConditional) return write_early_exit(block, terminator, follow);
    if (merge == none) fail();
    write_selection(block, terminator, merge);
    return if_reached(merge);
  }

  BlockIndex take_edge(BlockIndex from, BlockIndex to) {
    writer_.write_copies(from, to);
    return to;
  }

  /// A two-way branch without a merge block of its own.
  BlockIndex write_early_exit(BlockIndex block, Instruction branch, BlockIndex follow) {
    const BlockIndex yes = target(branch, 1);
    const BlockIndex no = target(branch, 2);
    if (yes == no) return take_edge(block, yes);
    if (back_edge_.depth == depth_ && (yes == back_edge_.header || no == back_edge_.header)) {
      write_back_edge(block, branch, yes == back_edge_.header);
      return none;
    }
    const bool leaves_on_yes = exits_.can_jump_to(yes) && !(yes == follow && exits_.can_jump_to(no));
    if (leaves_on_yes || exits_.can_jump_to(no)) {
      const Expression condition = writer_.condition(branch);
      emit_if(branch, leaves_on_yes ? condition : body_.syntax.negation(condition),
              arm(block, leaves_on_yes ? yes : no, none));
      return take_edge(block, leaves_on_yes ? no : yes);
    }
    if (yes != follow && no != follow && graph_.headers[block].continue_target == none) fail();
    const bool should_break = ++nested_exits_ > most_nested_exits && (yes == follow || no == follow);
    if (should_break) {
      write_breakable(block, branch, branches_.joins_after(block), follow);
    } else {
      write_selection(block, branch, follow);
    }
    --nested_exits_;
    return none;
  }

  void write_back_edge(BlockIndex block, Instruction branch, bool repeats_on_yes) {
    const BlockIndex header = back_edge_.header;
    const BlockIndex merge = target(branch, repeats_on_yes ? 2 : 1);
    if (merge != graph_.headers[header].merge) return fail();
    Expression condition = writer_.condition(branch);
    if (writer_.has_copies(block, header) || writer_.has_copies(block, merge)) {
      condition = body_.share(condition, repeats_on_yes ? "again" : "done");
      const BlockIndex yes = repeats_on_yes ? header : merge;
      const BlockIndex no = repeats_on_yes ? merge : header;
      Statements copies = arm(block, yes, yes);
      emit_if(branch, condition, std::move(copies), arm(block, no, no));
    }
    body_.emit({Kind::BreakIf, nullptr, repeats_on_yes ? body_.syntax.negation(condition) : condition});
  }

  void emit_if(Instruction branch, Expression condition, Statements yes, Statements no = {}) {
    body_.current = branch.index();
    body_.emit({Kind::If, nullptr, condition, {}, std::move(yes), std::move(no)});
  }

  /// A choice whose arms all end at `end`.
  void write_selection(BlockIndex block, Instruction terminator, BlockIndex end) {
    const std::span<const BlockIndex> joins = branches_.joins_after(block);
    if (joins.empty()) return write_choice(block, terminator, end);
    write_breakable(block, terminator, joins, end);
  }

  /// Where arms meet early, a switch with one case lets each of them skip ahead to `end`.
  void write_breakable(BlockIndex block, Instruction terminator, std::span<const BlockIndex> joins, BlockIndex end) {
    Statement only_case{.kind = Kind::Case, .text = "default"};
    exits_.open(end);
    {
      const Nested nested(*this, only_case.body);
      if (joins.empty() || failure_) {
        write_choice(block, terminator, end);
      } else {
        write_breakable(block, terminator, joins.first(joins.size() - 1), joins.back());
        write_from(joins.back(), end);
      }
    }
    Statement wrapper{.kind = Kind::Switch, .value = body_.syntax.literal("0"), .instruction = terminator.index()};
    wrapper.body.push_back(std::move(only_case));
    exits_.close(std::move(wrapper));
  }

  void write_choice(BlockIndex block, Instruction terminator, BlockIndex end) {
    if (failure_) return;
    body_.current = terminator.index();
    if (terminator.opcode() == Op::Switch) return write_switch(block, terminator, end);
    const BlockIndex yes = target(terminator, 1);
    const BlockIndex no = target(terminator, 2);
    if (yes == no) return write_from(take_edge(block, yes), end);
    const Expression condition = writer_.condition(terminator);
    Statements first = arm(block, yes, end);
    emit_if(terminator, condition, std::move(first), arm(block, no, end));
  }

  void write_switch(BlockIndex block, Instruction choice, BlockIndex end) {
    const std::vector<std::vector<SwitchTarget>> chains =
        chain_cases(branches_, switch_targets(body_, writer_.structure, choice));
    Statement statement{.kind = Kind::Switch, .value = writer_.selector(choice), .instruction = choice.index()};
    const bool falls = std::ranges::any_of(chains, [](const auto& chain) { return chain.size() > 1; });
    if (falls) statement.value = body_.share(statement.value, "selector");
    if (chains.empty()) return fail();
    exits_.open(end);
    for (const std::vector<SwitchTarget>& chain : chains) {
      if (chain[0].block == none) fail(why::not_a_block);
      Statement clause{.kind = Kind::Case, .text = case_label(body_.syntax, chain)};
      clause.instruction = chain[0].block == none ? none : graph_.blocks[chain[0].block].begin;
      clause.body =
          chain.size() == 1 ? arm(block, chain[0].block, end) : falling_arms(block, chain, statement.value, end);
      statement.body.push_back(std::move(clause));
    }
    exits_.close(std::move(statement));
  }

  /// Cases that fall into each other share one clause, in which each is skipped until the one that was selected.
  Statements falling_arms(BlockIndex header, std::span<const SwitchTarget> chain, Expression selector, BlockIndex end) {
    Statements statements;
    const Nested nested(*this, statements);
    const Instruction choice = module_[graph_.blocks[header].terminator];
    body_.current = choice.index();
    // No case reads the phis of a later one, and falling into that one assigns them again.
    for (const SwitchTarget& entry : chain) writer_.write_copies(header, entry.block);
    const Expression falls = chain.size() > 2 ? body_.local(0, "falls", true) : nullptr;
    if (falls) body_.emit({Kind::Var, falls, body_.syntax.literal("false")});
    for (std::size_t at = 0; at + 1 < chain.size(); ++at) {
      Statements guarded;
      {
        const Nested guard(*this, guarded);
        if (at + 2 < chain.size()) body_.emit(assignment(falls, body_.syntax.literal("true")));
        write_from(chain[at].block, chain[at + 1].block);
      }
      const Expression is_selected = selects_first(body_.syntax, selector, chain.subspan(at));
      emit_if(choice, at == 0 ? is_selected : body_.syntax.binary(falls, "||", is_selected), std::move(guarded));
    }
    write_from(chain.back().block, end);
    return statements;
  }

  BlockWriter& writer_;
  Body& body_;
  const Module& module_;
  const FlowGraph& graph_;
  const Branches branches_;
  Exits exits_;
  std::vector<bool> is_written_;
  std::uint32_t depth_ = 0;
  std::uint32_t nested_exits_ = 0;
  BackEdge back_edge_{none, none};
  std::optional<Unsupported> failure_;
};

}  // namespace

std::optional<Unsupported> write_structured(BlockWriter& writer) { return StructuredWriter(writer).write(); }

}  // namespace spirv::wgsl
