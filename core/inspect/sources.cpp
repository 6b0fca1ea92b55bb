#include "inspect/sources.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "module/types.h"
#include "text/name_table.h"

namespace spirv {
namespace {

/// glslang puts its options in comments above the text, and DXC the file's name. Both then restart the count of lines.
void drop_preamble(std::string& text) {
  std::string_view rest = text;
  const auto next_line = [&] { rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1); };
  while (rest.starts_with("// OpModuleProcessed ")) next_line();
  if (!rest.starts_with("#line 1\n") && !rest.starts_with("#line 1 \"")) return;
  next_line();
  text.erase(0, text.size() - rest.size());
}

class SourceFinder {
 public:
  explicit SourceFinder(const Module& module)
      : module_(module), file_by_string_(module.size(), none), is_embedded_(module.size()) {}

  Sources run() && {
    for (const Instruction instruction : module_) {
      if (is_in_run_) ++sources_.runs.back().count;
      visit(instruction);
    }
    for (SourceFile& file : sources_.files) {
      if (file.language.empty()) file.language = module_language_;
      drop_preamble(file.text);
    }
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
      mark(instruction, opcode == Op::Line ? file_named_by(instruction.argument(0)) : none, instruction.argument(1),
           instruction.argument(2));
    } else if (is_terminator(opcode) || opcode == Op::FunctionEnd) {
      is_in_run_ = false;
    } else if (const ExtSet set = extended_set_of(module_, instruction); is_debug_info(set) && set != ExtSet::Debug) {
      visit_debug_info(instruction, set);
    }
  }

  void visit_source(Instruction source) {
    const std::string_view language = language_name(source.argument(0));
    if (module_language_.empty()) module_language_ = language;
    const std::string_view text = source.string_at(4);
    std::uint32_t file = file_named_by(source.argument(2));
    if (file == none && !text.empty()) file = file_named("");
    if (file != none) sources_.files[file].language = language;
    start_text(file, text);
  }

  /// The OpenCL set numbers its instructions as the shader set does, but has literals where that has constants.
  void visit_debug_info(Instruction instruction, ExtSet set) {
    const auto operand = [&](std::size_t position) { return instruction.argument(2 + position); };
    const auto number = [&](std::size_t position) -> Word {
      return set == ExtSet::ShaderDebug ? integer_constant(module_, operand(position)).value_or(0) : operand(position);
    };
    switch (ShaderDebugOp{instruction.argument(1)}) {
      case ShaderDebugOp::DebugSource: start_text(file_named_by(operand(0)), embed(operand(1))); break;
      case ShaderDebugOp::DebugSourceContinued: continue_text(embed(operand(0))); break;
      case ShaderDebugOp::DebugLine: mark(instruction, file_of_debug_source(operand(0)), number(1), number(3)); break;
      case ShaderDebugOp::DebugNoLine: mark(instruction, none, 0, 0); break;
      case ShaderDebugOp::DebugCompilationUnit:
        if (const std::uint32_t file = file_of_debug_source(operand(2)); file != none) {
          sources_.files[file].language = language_name(number(3));
        }
        break;
      default: break;
    }
  }

  static std::string_view language_name(Word language) {
    return SourceLanguage{language} == SourceLanguage::Unknown ? ""
                                                               : enumerant_name(OperandKind::SourceLanguage, language);
  }

  /// Ends the open run before a marker, and opens another if the marker has a file.
  void mark(Instruction marker, std::uint32_t file, Word line, Word column) {
    if (is_in_run_) --sources_.runs.back().count;
    is_in_run_ = file != none && line != 0;
    if (is_in_run_) sources_.runs.push_back({marker.index(), 0, file, line, column});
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

  const Module& module_;
  Sources sources_;
  NameTable file_names_;
  std::vector<std::uint32_t> file_by_string_;
  std::vector<bool> is_embedded_;
  std::string_view module_language_;
  std::uint32_t growing_file_ = none;
  bool is_in_run_ = false;
};

}  // namespace

const SourceRun* Sources::run_of(InstructionIndex instruction) const {
  const auto after = std::ranges::upper_bound(runs, instruction, {}, &SourceRun::marker);
  return after != runs.begin() && instruction - after[-1].marker <= after[-1].count ? &after[-1] : nullptr;
}

Sources find_sources(const Module& module) { return SourceFinder(module).run(); }

}  // namespace spirv
