#include "arguments.h"

namespace spirv::bindings {

Result<const Structure*> function_argument(const Handle& handle, Id id) {
  const FunctionIndex function = handle.module().find_function(id);
  if (function != none) return &handle.facts().structure(function);
  return std::unexpected(Error{
      .code = "no-such-function", .message = sentence("{} is not a function of this module.", {Ref{id}}), .ids = {id}});
}

Result<const EntryPoint*> entry_point_argument(const Handle& handle, std::uint32_t index) {
  const std::span<const EntryPoint> entry_points = handle.facts().entry_points();
  if (index < entry_points.size()) return &entry_points[index];
  return std::unexpected(Error{
      .code = "no-such-entry-point",
      .message = sentence("There is no entry point at index {}: the module has {}.", {index, entry_points.size()})});
}

Result<Instruction> instruction_argument(const Handle& handle, InstructionIndex index) {
  const Module& module = handle.module();
  if (index < module.size()) return module[index];
  return std::unexpected(
      Error{"bad-argument", sentence("There is no instruction {}: the module has {}.", {index, module.size()})});
}

}  // namespace spirv::bindings
