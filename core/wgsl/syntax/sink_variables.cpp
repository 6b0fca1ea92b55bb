#include "wgsl/syntax/statement.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

bool is_bare_variable(const Statement& statement) {
  return statement.kind == Kind::Var && !statement.value && statement.target->symbol->id != 0;
}

class Sinker {
 public:
  /// The variables are symbols from `first` to `last`.
  Sinker(std::uint32_t first, std::uint32_t last) : first_(first), lives_(last - first + 1) {}

  void sink(Statements& function) {
    walk(function);
    for (Statement& declaration : function) {
      const Life* life = is_bare_variable(declaration) ? life_of(declaration.target) : nullptr;
      if (!life || !life->birth || life->is_pinned) continue;
      const bool serves_one_loop = life->last_use == life->birth + 1 && life->last_use->kind == Kind::Loop;
      const Expression value = life->birth->value;
      const bool shows_type = value->kind == Node::Kind::Literal || value->is(Node::Kind::Call, declaration.text);
      life->birth->kind = serves_one_loop ? Kind::LoopVar : Kind::Var;
      life->birth->text = shows_type ? "" : declaration.text;
      declaration.target = nullptr;
    }
    std::erase_if(function,
                  [](const Statement& statement) { return statement.kind == Kind::Var && !statement.target; });
  }

 private:
  struct Life {
    /// The first statement that mentions the variable, which assigns all of it, and the braces that hold that.
    Statement* birth = nullptr;
    const Statements* block = nullptr;
    std::size_t depth = 0;
    /// The last statement in those braces that mentions it.
    const Statement* last_use = nullptr;
    bool is_pinned = false;
  };
  struct Level {
    const Statements* block;
    const Statement* statement;
  };

  Life* life_of(Expression name) {
    const std::uint32_t offset = name->kind == Node::Kind::Name ? name->symbol->index - first_ : none;
    return offset < lives_.size() ? &lives_[offset] : nullptr;
  }

  void note_mentions(Expression expression) {
    if (!expression) return;
    for (const Expression child : expression->children) note_mentions(child);
    Life* life = life_of(expression);
    if (!life) return;
    life->is_pinned |= !life->birth || life->depth >= path_.size() || path_[life->depth].block != life->block;
    if (!life->is_pinned) life->last_use = path_[life->depth].statement;
  }

  void walk(Statements& block) {
    path_.push_back({&block, nullptr});
    for (Statement& statement : block) {
      path_.back().statement = &statement;
      note_mentions(statement.value);
      Life* assigned = statement.kind == Kind::Assign ? life_of(statement.target) : nullptr;
      if (assigned && !assigned->birth && !assigned->is_pinned) *assigned = {&statement, &block, path_.size() - 1};
      if (!statement.is_declaration()) note_mentions(statement.target);
      walk(statement.body);
      walk(statement.other);
    }
    path_.pop_back();
  }

  std::uint32_t first_;
  std::vector<Life> lives_;
  std::vector<Level> path_;
};

}  // namespace

void sink_variables(Statements& function) {
  std::uint32_t first = none;
  std::uint32_t last = 0;
  for (const Statement& statement : function) {
    if (!is_bare_variable(statement)) continue;
    first = std::min(first, statement.target->symbol->index);
    last = std::max(last, statement.target->symbol->index);
  }
  if (first != none) Sinker(first, last).sink(function);
}

}  // namespace spirv::wgsl
