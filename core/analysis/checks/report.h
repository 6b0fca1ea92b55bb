#pragma once

#include "analysis/diagnostics.h"
#include "module/sentence.h"

namespace spirv {

/// Collects diagnostics. Each takes its ids from the parts of its message.
class Report {
 public:
  /// The result is for adding details, and lasts until the next call.
  Diagnostic& error(std::string_view code, InstructionIndex at, std::string_view pattern,
                    std::initializer_list<Part> parts = {});
  /// An error at the branch that ends `from`, with the edge to draw.
  void edge_error(std::string_view code, const Block& from, Id to, std::string_view pattern,
                  std::initializer_list<Part> parts);

  std::vector<Diagnostic> in_module_order() &&;

 private:
  struct Tally {
    std::string_view code;
    std::size_t count = 0;
    /// The index of the last one that was kept.
    std::size_t last = 0;
  };

  std::vector<Diagnostic> diagnostics_;
  std::vector<Tally> tallies_;
  /// Takes the details of one that is only counted.
  Diagnostic discarded_{};
};

}  // namespace spirv
