#include "inspect/sources.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "inspect/source_matching.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "module/sentence.h"
#include "semantics/constants.h"
#include "text/name_table.h"

namespace spirv {
namespace {

/// glslang puts its options in comments above the text, and DXC the file's name. Both then restart the count of lines.
void drop_preamble(SourceFile& file) {
  std::string_view rest = file.text;
  const auto next_line = [&] { rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1); };
  while (rest.starts_with("// OpModuleProcessed ")) next_line();
  const bool has_options = rest.size() < file.text.size();
  if (!rest.starts_with(has_options ? "#line 1\n" : sentence("#line 1 \"{}\"", {file.name}))) return;
  next_line();
  const std::size_t size = file.text.size() - rest.size();
  file.preamble_lines = std::ranges::count(file.text.substr(0, size), '\n');
  file.text.erase(0, size);
}

class SourceFinder {
 public:
  explicit SourceFinder(const Constants& constants)
      : constants_(constants),
        module_(constants.types().module()),
        file_by_string_(module_.size(), none),
        is_embedded_(module_.size()) {}

  Sources run() && {
    for (const Instruction instruction : module_) {
      place(instruction.index(), marked_);
      visit(instruction);
    }
    // A declaration's own line says more than the marker that happens to precede it.
    for (const InstructionIndex index : declarations_) visit_declaration(module_[index]);
    for (const InstructionIndex index : declarations_) visit_link(module_[index]);
    for (SourceFile& file : sources_.files) {
      if (file.language.empty()) file.language = module_language_;
      drop_preamble(file);
    }
    match_with_text(module_, sources_);
    return std::move(sources_);
  }

 private:
  void visit(Instruction instruction) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::Source) {
      visit_source(instruction);
    } else if (opcode == Op::SourceContinued) {
      continue_text(instruction.string_at(1));
    } else if (is_line(opcode)) {
      const auto line = as<ops::Line>(instruction);
      mark(instruction, opcode == Op::Line ? file_named_by(line.file()) : none, line.line(), line.column());
    } else if (is_terminator(opcode) || opcode == Op::FunctionEnd) {
      marked_ = none;
    } else if (const ExtSet set = extended_set_of(module_, instruction); is_debug_info(set) && set != ExtSet::Debug) {
      visit_debug_info(instruction);
    }
  }

  void visit_source(Instruction source) {
    const std::string_view language = language_name(source.argument(0));
    if (module_language_.empty()) module_language_ = language;
    const std::string_view text = source.string_at(4);
    std::uint32_t file = file_named_by(as<ops::Source>(source).file());
    if (file == none && !text.empty()) file = file_named("");
    if (file != none) sources_.files[file].language = language;
    start_text(file, text);
  }

  static Word debug_operand(Instruction instruction, std::size_t position) {
    return instruction.argument(2 + position);
  }

  /// The OpenCL set numbers its instructions as the shader set does, but has literals where that has constants.
  Word debug_number(Instruction instruction, std::size_t position) const {
    const Word operand = debug_operand(instruction, position);
    const bool is_literal = extended_set_of(module_, instruction) != ExtSet::ShaderDebug;
    return is_literal ? operand : constants_.fixed_integer(operand).value_or(0);
  }

  void visit_debug_info(Instruction instruction) {
    const auto operand = [&](std::size_t position) { return debug_operand(instruction, position); };
    const auto number = [&](std::size_t position) { return debug_number(instruction, position); };
    switch (ShaderDebugOp{as<ops::ExtInst>(instruction).number()}) {
      case ShaderDebugOp::DebugSource: start_text(file_named_by(operand(0)), embed(operand(1))); break;
      case ShaderDebugOp::DebugSourceContinued: continue_text(embed(operand(0))); break;
      case ShaderDebugOp::DebugLine: mark(instruction, file_of_debug_source(operand(0)), number(1), number(3)); break;
      case ShaderDebugOp::DebugNoLine: mark(instruction, none, 0, 0); break;
      case ShaderDebugOp::DebugCompilationUnit:
        if (const std::uint32_t file = file_of_debug_source(operand(2)); file != none) {
          sources_.files[file].language = language_name(number(3));
        }
        break;
      default: declarations_.push_back(instruction.index());
    }
  }

  /// These all have their name first, and their source, line and column third to fifth.
  void visit_declaration(Instruction declaration) {
    using enum ShaderDebugOp;
    constexpr ShaderDebugOp kinds[] = {
        DebugFunction,      DebugFunctionDeclaration, DebugGlobalVariable, DebugLocalVariable,
        DebugTypeComposite, DebugTypeMember,          DebugTypedef,        DebugTypeEnum};
    if (!std::ranges::contains(kinds, ShaderDebugOp{as<ops::ExtInst>(declaration).number()})) return;
    const Instruction name = module_.definition(debug_operand(declaration, 0));
    add_position(declaration, {file_of_debug_source(debug_operand(declaration, 2)), debug_number(declaration, 3)},
                 debug_number(declaration, 4), name.opcode() == Op::String ? name.string_at(2) : "");
  }

  /// Gives a function or a variable the position of the debug instruction that describes it.
  void visit_link(Instruction link) {
    switch (ShaderDebugOp{as<ops::ExtInst>(link).number()}) {
      case ShaderDebugOp::DebugGlobalVariable: return share_position(link.result(), debug_operand(link, 7));
      case ShaderDebugOp::DebugFunction: return share_position(link.result(), debug_operand(link, 9));
      case ShaderDebugOp::DebugFunctionDefinition:
      case ShaderDebugOp::DebugDeclare: return share_position(debug_operand(link, 0), debug_operand(link, 1));
      default: return;
    }
  }

  void share_position(Id description, Id described) {
    const InstructionIndex from = module_.index_of(description);
    const SourcePosition* position = sources_.position_of(from);
    const Instruction target = module_.definition(described);
    const Op opcode = target.opcode();
    const bool is_declared =
        is_variable(opcode) || is_constant(opcode) || opcode == Op::Function || opcode == Op::FunctionParameter;
    // An ordinary constant is shared by every use of its value.
    const bool is_shared = is_constant(opcode) && opcode < Op::SpecConstantTrue;
    if (position && position->stated_by == from && is_declared && !is_shared)
      place(target.index(), sources_.position_indexes[from]);
  }

  static std::string_view language_name(Word language) {
    return SourceLanguage{language} == SourceLanguage::Unknown ? ""
                                                               : enumerant_name(OperandKind::SourceLanguage, language);
  }

  void place(InstructionIndex instruction, std::uint32_t position) {
    if (position != none) sources_.position_indexes.resize(module_.size(), none);
    if (!sources_.position_indexes.empty()) sources_.position_indexes[instruction] = position;
  }

  /// Gives its index, or `none` for what is no position.
  std::uint32_t add_position(Instruction stating, SourceLine line, Word column, std::string_view declared = {}) {
    const bool is_known = line.file != none && line.line != 0;
    const std::uint32_t index = is_known ? sources_.positions.size() : none;
    if (is_known) sources_.positions.push_back({line, line, column, stating.index(), declared});
    place(stating.index(), index);
    return index;
  }

  void mark(Instruction marker, std::uint32_t file, Word line, Word column) {
    marked_ = add_position(marker, {file, line}, column);
  }

  /// A module may embed one file in both ways, and the first is kept.
  void start_text(std::uint32_t file, std::string_view text) {
    growing_file_ = file != none && sources_.files[file].text.empty() ? file : none;
    continue_text(text);
  }

  void continue_text(std::string_view text) {
    if (growing_file_ != none) sources_.files[growing_file_].text += text;
  }

  /// The text of an `OpString`, the first time only, so that the files are never larger than the module.
  std::string_view embed(Id id) {
    const Instruction string = module_.definition(id);
    if (string.opcode() != Op::String || is_embedded_[string.index()]) return {};
    is_embedded_[string.index()] = true;
    return string.string_at(2);
  }

  std::uint32_t file_named(std::string_view name) {
    const NameIndex file = file_names_.add(name, 0);
    if (file == sources_.files.size()) sources_.files.push_back({name});
    return file;
  }

  /// The file whose name is an `OpString`, or `none`.
  std::uint32_t file_named_by(Id id) {
    const Instruction string = module_.definition(id);
    if (string.opcode() != Op::String) return none;
    std::uint32_t& file = file_by_string_[string.index()];
    if (file == none) file = file_named(string.string_at(2));
    return file;
  }

  std::uint32_t file_of_debug_source(Id id) {
    const Instruction source = module_.definition(id);
    return is_extended(source.opcode()) ? file_named_by(source.argument(2)) : none;
  }

  const Constants& constants_;
  const Module& module_;
  Sources sources_;
  NameTable file_names_;
  std::vector<std::uint32_t> file_by_string_;
  std::vector<bool> is_embedded_;
  std::string_view module_language_;
  std::uint32_t growing_file_ = none;
  /// The position that the last marker gives to what follows it.
  std::uint32_t marked_ = none;
  /// The debug instructions that may declare something, or link a declaration with its id.
  std::vector<InstructionIndex> declarations_;
};

}  // namespace

const SourcePosition* Sources::position_of(InstructionIndex instruction) const {
  const std::uint32_t index = instruction < position_indexes.size() ? position_indexes[instruction] : none;
  return index == none ? nullptr : &positions[index];
}

std::string Sources::quote(const SourcePosition& position) const {
  constexpr std::uint32_t longest = 240;
  const std::string& text = files[position.found.file].text;
  if (position.text_size <= longest) return text.substr(position.text_offset, position.text_size);
  std::uint32_t size = longest;
  while (size > 0 && (text[position.text_offset + size] & 0xc0) == 0x80) --size;
  return text.substr(position.text_offset, size) + "…";
}

std::vector<SourceRun> Sources::runs() const {
  std::vector<SourceRun> runs;
  for (InstructionIndex index = 0; index < position_indexes.size(); ++index) {
    const SourcePosition* position = position_of(index);
    if (!position || position->stated_by == index) continue;
    const bool goes_on =
        !runs.empty() && runs.back().first + runs.back().count == index && runs.back().found == position->found;
    if (!goes_on) runs.push_back({index, 0, position->found});
    ++runs.back().count;
  }
  return runs;
}

Sources find_sources(const Constants& constants) { return SourceFinder(constants).run(); }

}  // namespace spirv
