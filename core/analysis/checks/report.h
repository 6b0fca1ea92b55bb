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
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace spirv
