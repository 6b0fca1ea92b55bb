#pragma once

#include <memory>
#include <optional>

#include "analysis/declarations.h"
#include "analysis/dominators.h"
#include "analysis/entry_points.h"
#include "analysis/resources.h"
#include "analysis/structure.h"
#include "module/annotations.h"

namespace spirv {

/// The analyses of one module, each computed when first asked for. The module outlives this.
class Facts {
 public:
  explicit Facts(const Module& module) : module_(module) {}

  const Module& module() const { return module_; }
  const Annotations& annotations() const;
  /// The instructions that have this id as an operand: each once, in module order.
  std::span<const InstructionIndex> users(Id id) const;
  const DeclarationGraph& declarations() const;
  std::span<const EntryPoint> entry_points() const;
  Reach reach(const EntryPoint& entry_point) const;
  const Structure& structure(FunctionIndex function) const;

 private:
  const Module& module_;
  mutable std::optional<Annotations> annotations_;
  mutable std::optional<Adjacency> uses_;
  mutable std::optional<DeclarationGraph> declarations_;
  mutable std::optional<std::vector<EntryPoint>> entry_points_;
  mutable std::optional<ResourceFinder> resources_;
  mutable std::vector<std::unique_ptr<Structure>> structures_;
};

}  // namespace spirv
