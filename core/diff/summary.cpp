#include "diff/summary.h"

#include <algorithm>
#include <charconv>

#include "diff/pairing.h"
#include "grammar/opcodes.h"
#include "module/sentence.h"
#include "semantics/layout.h"
#include "semantics/type_name.h"
#include "text/disassembler.h"
#include "text/operand_writer.h"

namespace spirv::diff {
namespace {

/// An instruction's operands from the one at `first`, as assembly spells them.
std::string operands_text(const Module& module, Instruction instruction, std::size_t first) {
  const IdNames numbers = IdNames::numbers(module);
  TextBuffer text;
  OperandWriter writer(module, numbers, text);
  for (std::size_t at = first; at < instruction.operands().size(); ++at) {
    if (at > first) text.put(' ');
    writer.write(instruction, instruction.operands()[at]);
  }
  return std::string(text.view());
}

/// Where the host or another stage finds a variable, and its type. It is empty for a variable that they cannot see.
std::string binding_text(const Facts& facts, Instruction variable) {
  std::string text;
  using enum Decoration;
  for (const auto& [kind, word] :
       {std::pair{DescriptorSet, "set"}, {Binding, "binding"}, {Location, "location"}, {Component, "component"}}) {
    if (const auto value = facts.annotations().find(variable.result(), kind))
      text += sentence("{} {}, ", {word, *value});
  }
  if (const auto built_in = facts.annotations().find(variable.result(), BuiltIn)) {
    text += sentence("built-in {}, ", {enumerant_name(OperandKind::BuiltIn, *built_in)});
  }
  const StorageClass storage = storage_class(variable);
  if (text.empty() && storage != StorageClass::PushConstant && storage != StorageClass::Input &&
      storage != StorageClass::Output)
    return {};
  const Type pointee = facts.types()[variable.type()].pointee();
  return text + sentence("{} {}", {enumerant_name(OperandKind::StorageClass, variable.argument(0)),
                                   type_name(facts.types(), pointee)});
}

std::string member_text(const Facts& facts, const MemberLayout& member) {
  std::string text = type_name(facts.types(), member.type);
  if (member.offset) text += sentence(" at offset {}", {*member.offset});
  if (const auto stride = facts.layouts().array_stride(member.type)) text += sentence(", stride {}", {*stride});
  if (member.matrix.stride) text += sentence(", matrix stride {}", {*member.matrix.stride});
  if (member.matrix.is_row_major) text += ", row-major";
  return text;
}

class Summariser {
 public:
  Summariser(const Facts& before, const Facts& after, const Diff& diff)
      : facts_{&before, &after}, diff_(diff), renumbered_(before.module().size()) {
    for (const IdPair ids : diff.ids) {
      if (const InstructionIndex index = module(Before).index_of(ids.before); index != none)
        renumbered_[index] = ids.after;
    }
  }

  std::vector<Finding> summarise() && {
    compare_headers();
    for (const Change& run : diff_.runs) {
      for (std::uint32_t at = 0; at < run.count; ++at) {
        compare_row(run.kind, {run.before == none ? none : run.before + at, run.after == none ? none : run.after + at});
      }
    }
    compare_functions();
    std::vector<Finding> ordered;
    for (int topic = 0; topic <= std::to_underlying(Topic::Function); ++topic) {
      for (Finding& finding : findings_) {
        if (std::to_underlying(finding.topic) == topic) ordered.push_back(std::move(finding));
      }
    }
    return ordered;
  }

 private:
  using Row = Both<InstructionIndex>;
  using Describe = std::string (*)(const Facts&, Instruction);

  const Module& module(Side side) const { return facts_[side]->module(); }

  /// Whether two descriptions say the same, once the ids in the earlier are renumbered.
  bool say_the_same(std::string_view was, std::string_view now) const {
    std::string mapped;
    for (const char* at = was.data(); at != was.data() + was.size();) {
      mapped += *at;
      Id id = 0;
      if (*at++ != '%') continue;
      at = std::from_chars(at, was.data() + was.size(), id).ptr;
      const InstructionIndex index = module(Before).index_of(id);
      append_number(mapped, index == none ? id : renumbered_[index]);
    }
    return mapped == now;
  }

  void add(Topic topic, Row row, std::string subject, std::string was, std::string now) {
    const ChangeKind kind = row[Before] == none && row[After] != none   ? ChangeKind::Added
                            : row[After] == none && row[Before] != none ? ChangeKind::Removed
                                                                        : ChangeKind::Changed;
    findings_.push_back({topic, kind, row[Before], row[After], std::move(subject), std::move(was), std::move(now)});
  }

  /// Reports a thing whose description differs. One whose description is empty is not of this topic.
  void compare(Topic topic, Row row, Describe name, Describe describe) {
    Both<std::string> texts;
    for (const Side side : sides) {
      if (row[side] != none) texts[side] = describe(*facts_[side], module(side)[row[side]]);
    }
    if (say_the_same(texts[Before], texts[After])) return;
    const Side side = row[After] == none ? Before : After;
    add(topic, row, name(*facts_[side], module(side)[row[side]]), std::move(texts[Before]), std::move(texts[After]));
  }

  void compare_headers() {
    const Both<Word> versions{module(Before).header().version, module(After).header().version};
    if (versions[Before] != versions[After])
      add(Topic::Module, {none, none}, "SPIR-V version", version_text(versions[Before]), version_text(versions[After]));
    if (!std::ranges::equal(module(Before).tail(), module(After).tail())) {
      const auto words = [&](Side side) { return counted(module(side).tail().size(), "word"); };
      add(Topic::Module, {none, none}, "what follows the last whole instruction", words(Before), words(After));
    }
  }

  void compare_row(ChangeKind kind, Row row) {
    const Side side = row[After] == none ? Before : After;
    const Op opcode = module(side).opcode(row[side]);
    if (module(side).block_of(row[side])) return;
    if (kind == ChangeKind::Changed && module(Before).opcode(row[Before]) != opcode && !is_constant(opcode)) {
      compare_row(ChangeKind::Removed, {row[Before], none});
      compare_row(ChangeKind::Added, {none, row[After]});
      return;
    }
    const Describe by_id = [](const Facts&, Instruction at) { return sentence("{}", {Ref{at.result()}}); };
    if (is_variable(opcode)) compare(Topic::Binding, row, by_id, binding_text);
    if (opcode == Op::TypeStruct && row[Before] != none && row[After] != none) compare_layouts(row);
    if (kind == ChangeKind::Same || kind == ChangeKind::Moved) return;
    if (is_constant(opcode) && kind == ChangeKind::Changed) {
      compare(Topic::Constant, row, by_id, [](const Facts& facts, Instruction at) {
        return at.arguments().empty() ? std::string(opcode_name(at.opcode())) : operands_text(facts.module(), at, 2);
      });
    }
    if (opcode == Op::Capability || opcode == Op::Extension) {
      for (const Side each : sides) {
        if (row[each] == none) continue;
        add(opcode == Op::Capability ? Topic::Capability : Topic::Extension,
            each == Before ? Row{row[each], none} : Row{none, row[each]},
            operands_text(module(each), module(each)[row[each]], 0), {}, {});
      }
    }
    if (opcode == Op::MemoryModel) {
      compare(
          Topic::Module, row, [](const Facts&, Instruction) { return std::string("memory model"); },
          [](const Facts& facts, Instruction at) { return operands_text(facts.module(), at, 0); });
    }
    if (opcode == Op::EntryPoint) {
      compare(
          Topic::EntryPoint, row,
          [](const Facts&, Instruction at) { return sentence("{}", {Quoted{at.string_at(3)}}); },
          [](const Facts& facts, Instruction at) { return operands_text(facts.module(), at, 0); });
    }
    if (opcode == Op::ExecutionMode || opcode == Op::ExecutionModeId) {
      compare(
          Topic::EntryPoint, row,
          [](const Facts&, Instruction at) { return sentence("mode of {}", {Ref{at.argument(0)}}); },
          [](const Facts& facts, Instruction at) { return operands_text(facts.module(), at, 1); });
    }
  }

  void compare_layouts(Row row) {
    Both<std::span<const MemberLayout>> members;
    for (const Side side : sides)
      members[side] = facts_[side]->layouts().members(facts_[side]->types().declared_by(module(side)[row[side]]));
    const Id id = module(After)[row[After]].result();
    for (std::uint32_t at = 0; at < std::max(members[Before].size(), members[After].size()); ++at) {
      Both<std::string> texts{"absent", "absent"};
      bool is_laid_out = false;
      for (const Side side : sides) {
        if (at >= members[side].size()) continue;
        texts[side] = member_text(*facts_[side], members[side][at]);
        is_laid_out = is_laid_out || members[side][at].offset;
      }
      if (!is_laid_out || say_the_same(texts[Before], texts[After])) continue;
      std::string subject = sentence("member {} of {}", {at, Ref{id}});
      if (const auto name = facts_[After]->annotations().name(id, at)) subject += sentence(", {}", {Quoted{*name}});
      add(Topic::Layout, row, std::move(subject), std::move(texts[Before]), std::move(texts[After]));
    }
  }

  void compare_functions() {
    std::vector<std::uint32_t> counts(module(After).functions().size());
    std::vector<InstructionIndex> origins(counts.size(), none);
    std::vector<FunctionIndex> successors(module(Before).functions().size(), none);
    for (const Change& run : diff_.runs) {
      for (std::uint32_t at = 0; at < run.count && run.before != none && run.after != none; ++at) {
        if (module(After).opcode(run.after + at) != Op::Function ||
            module(Before).opcode(run.before + at) != Op::Function)
          continue;
        const FunctionIndex function = module(After).function_of(run.after + at);
        origins[function] = run.before + at;
        successors[module(Before).function_of(run.before + at)] = function;
      }
    }
    for (const Change& change : diff_.changes) {
      const Side side = change.after == none ? Before : After;
      const InstructionIndex index = side == Before ? change.before : change.after;
      const FunctionIndex function = module(side).function_of(index);
      if (function == none) continue;
      if (index == module(side).functions()[function].begin && change.kind != ChangeKind::Changed) {
        findings_.push_back({Topic::Function, change.kind, change.before, change.after,
                             sentence("{}", {Ref{module(side)[index].result()}})});
      } else if (const FunctionIndex later = side == Before ? successors[function] : function; later != none) {
        ++counts[later];
      }
    }
    for (FunctionIndex at = 0; at < counts.size(); ++at) {
      if (counts[at] == 0 || origins[at] == none) continue;
      const Function& function = module(After).functions()[at];
      add(Topic::Function, {origins[at], function.begin}, sentence("{}", {Ref{function.id}}), {},
          counted(counts[at], "change"));
    }
  }

  Both<const Facts*> facts_;
  const Diff& diff_;
  /// By instruction of the earlier module, the later id of its result.
  std::vector<Id> renumbered_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> summarise(const Facts& before, const Facts& after, const Diff& diff) {
  return Summariser(before, after, diff).summarise();
}

std::string_view topic_name(Topic topic) {
  static constexpr std::string_view names[] = {"module",  "capability", "extension", "entry point",
                                               "binding", "layout",     "constant",  "function"};
  return names[std::to_underlying(topic)];
}

}  // namespace spirv::diff
