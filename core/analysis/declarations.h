#pragma once

#include "module/adjacency.h"
#include "module/module.h"

namespace spirv {

using DeclarationIndex = std::uint32_t;

enum class DeclarationKind : std::uint8_t { Function, Variable, Constant, Type, Other };

struct Declaration {
  Id id;
  InstructionIndex instruction;
  DeclarationKind kind;
};

/// One graph over the functions and everything else that has an id in the declarations section.
struct DeclarationGraph {
  /// In module order.
  std::vector<Declaration> nodes;
  /// What each names directly, once each and in order of first mention. A function names all that its body does.
  Adjacency dependencies;
  /// By instruction; `none` for one that is not a declaration.
  std::vector<DeclarationIndex> by_instruction;

  DeclarationIndex find(const Module& module, Id id) const {
    const InstructionIndex index = module.index_of(id);
    return index == none ? none : by_instruction[index];
  }
};

/// All of a function, or the one instruction of any other declaration.
Module::Range instructions_of(const Module& module, const Declaration& declaration);

DeclarationGraph build_declaration_graph(const Module& module);

}  // namespace spirv
