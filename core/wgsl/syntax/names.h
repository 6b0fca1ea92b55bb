#pragma once

#include <unordered_map>

#include "wgsl/syntax/arena.h"

namespace spirv::wgsl {

/// `wanted` as ASCII letters, digits and underscores, without a compiler's mangling. Empty if nothing is left.
std::string identifier_from(std::string_view wanted);

/// A keyword or a reserved word, which nothing may be called.
bool is_reserved(std::string_view word);
/// Either of those, or a name that WGSL declares and a declaration would hide.
bool is_reserved_or_predeclared(std::string_view word);

/// Gives out names that hide nothing. What they are asked for is an identifier already.
class Names {
 public:
  /// The members of a struct have names of their own, and may be called after built-in functions.
  enum class Of : std::uint8_t { Declarations, Members };
  Names(Arena& arena, Of what) : arena_(arena), what_(what), holders_(what == Of::Members ? 16 : 128, arena.memory()) {}

  /// It differs from every name so far, so it may be asked for in the middle of a function.
  std::string_view global(std::string_view wanted) { return take(wanted, everywhere); }
  /// Likewise, and it differs from the parameters and variables of generated functions, which mention types.
  std::string_view type(std::string_view wanted);
  /// It differs from every global name, and from the local names since `begin_scope`.
  std::string_view local(std::string_view wanted) { return take(wanted, scope_); }
  void begin_scope() { ++scope_; }

 private:
  static constexpr std::uint32_t everywhere = none;

  struct Holder {
    /// The last scope that took the name.
    std::uint32_t scope;
    /// The last suffix that was put on the name, and the scope for which.
    std::uint32_t suffix = 0;
    std::uint32_t suffix_scope = 0;
  };

  std::string_view take(std::string_view wanted, std::uint32_t scope);
  bool claim(std::string_view name, std::uint32_t scope);

  Arena& arena_;
  Of what_;
  std::pmr::unordered_map<std::string_view, Holder> holders_;
  std::uint32_t scope_ = 1;
  std::uint32_t spare_suffix_ = 0;
};

}  // namespace spirv::wgsl
