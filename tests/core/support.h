#pragma once

#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "text/assembler.h"

namespace spirv {

/// The text of a file under tests/fixtures.
inline std::string fixture_text(const std::string& name) {
  std::ifstream file(FIXTURES "/" + name, std::ios::binary);
  if (!file) throw std::runtime_error("There is no fixture " + name);
  return {std::istreambuf_iterator(file), {}};
}

/// Assembles text, or fails the test with the assembler's error.
inline Assembly assembled(std::string_view text) {
  Result<Assembly> assembly = assemble(text);
  if (!assembly)
    throw std::runtime_error("Line " + std::to_string(assembly.error().line) + ": " + assembly.error().message);
  return std::move(*assembly);
}

inline Module module_of(std::string_view text) { return assembled(text).module; }
inline Module fixture_module(const std::string& name) { return module_of(fixture_text(name)); }

/// The id that the text wrote as `%name`.
inline Id id_named(const Assembly& assembly, std::string_view name) {
  const NameIndex index = assembly.names.find(name);
  if (index == none) throw std::runtime_error("The text has no %" + std::string(name));
  return assembly.names.value(index);
}

}  // namespace spirv
