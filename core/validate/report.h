#pragma once

#include "validate/diagnostics.h"
#include "validate/term.h"

namespace spirv::validate {

/// A row of a table of codes. Each folder of rules has its own `codes.h`, and docs/diagnostics.md lists them all.
struct Code {
  /// Stable, in lower case with hyphens.
  const char* name;
  /// Such as "SPIR-V 2.16.1, Universal Validation Rules". Left out, it is the section of the instruction at fault.
  const char* section = nullptr;
};

class Report;

/// Adds details to the diagnostic that was just reported, and lasts until the next report. It is false, and ignores
/// every call, if there was nothing to report or the diagnostic is not kept.
class Finding {
 public:
  Finding() = default;
  explicit Finding(Report* report) : report_(report) {}
  explicit operator bool() const { return report_ != nullptr; }

  /// These say which operand is at fault. Without them it is the first id of the message that is an operand.
  Finding mark(Id id) const;
  Finding mark_word(std::size_t offset) const;
  /// Counted as `Instruction::argument` counts.
  Finding mark_argument(std::size_t position) const;
  /// The result then has no trustworthy type, so the instructions that use it are not judged.
  Finding mark_result_type() const { return mark_word(1); }

  /// Links another instruction. The definitions of the ids in the message are linked already.
  Finding related(Instruction other) const;
  /// Without the leading "VUID-". Both do nothing unless the target is Vulkan, so a rule of SPIR-V may have one too.
  Finding vuid(std::string_view name) const;
  /// `standalone("None", 4633)` is VUID-StandaloneSpirv-None-04633.
  Finding standalone(const char* subject, std::uint32_t number) const;
  Finding fix(const char* pass) const;
  /// The repair is to declare this capability, or this extension, whose name outlives the diagnostic.
  Finding declaring(Capability capability) const;
  Finding declaring(std::string_view extension) const;
  Finding as_warning(bool is_warning = true) const;
  Finding edge(Id from, Id to) const;
  /// A chain of calls or dependencies. Its ids count as named by the message.
  Finding path(std::span<const Id> ids) const;
  /// Counts one more id as named by the message.
  Finding naming(Id id) const;
  /// Adds to the end of the message.
  Finding append(const char* pattern, Terms terms = {}) const;

 private:
  Diagnostic& diagnostic() const;
  Instruction instruction() const;

  Report* report_ = nullptr;
};

/// Collects diagnostics, and turns each one's pattern and terms into a sentence.
class Report {
 public:
  Report(const Facts& facts, const ValidationOptions& options) : facts_(facts), options_(options) {}

  /// `at` is the false instruction for a problem of the whole module.
  Finding error(const Code& code, Instruction at, const char* pattern, Terms terms = {});
  Finding warning(const Code& code, Instruction at, const char* pattern, Terms terms = {});
  /// An error at the branch that ends `from`, with the edge to draw.
  Finding edge_error(const Code& code, const Block& from, Id to, const char* pattern, Terms terms);
  /// The diagnostic that was reported last, for adding a detail to what a helper reported.
  Finding last() { return Finding(is_last_kept_ ? this : nullptr); }
  /// For a helper that finds a fault and has no need to report it again, so that `last` does not give an older one.
  void forget_last() { is_last_kept_ = false; }

  std::span<const Diagnostic> diagnostics() const { return diagnostics_; }
  /// Of the errors from `first` on, keeps one for each operand: a second complaint about it follows from the first.
  void drop_repeats_from(std::size_t first);
  std::vector<Diagnostic> in_module_order() &&;

 protected:
  const Facts& facts_;
  const ValidationOptions& options_;

 private:
  friend class Finding;

  struct Tally {
    const Code* code;
    std::size_t count = 0;
  };

  std::vector<Diagnostic> diagnostics_;
  std::vector<Tally> tallies_;
  bool is_last_kept_ = false;
};

}  // namespace spirv::validate
