#pragma once

#include <string>
#include <vector>

#include "analysis/facts.h"

namespace spirv::wgsl {

struct Options {
  /// Whether the device has the optional feature `shader-f16`. Without it, 16-bit floats are computed in `f32`.
  bool has_f16 = false;
};

enum class Role : std::uint32_t { None, Declaration, HoistedDeclaration, Assignment, Use };

/// A range of the text and the instruction that it states.
struct Span {
  std::uint32_t start;
  std::uint32_t end;
  InstructionIndex instruction;
  /// Of a name: what it stands for, and what the text does with it.
  Id id = 0;
  Role role = Role::None;
};

struct Unsupported {
  InstructionIndex instruction;
  std::string reason;
};

struct StageEntry {
  /// It points into the module.
  std::string_view name;
  std::string wgsl_name;
  std::string_view stage;
};

struct Resource {
  Id id;
  std::string name;
  std::string_view kind;
  /// As WGSL spells it, for a storage buffer or a storage texture.
  std::string_view access;
  /// Which element of an array of resources it is, or `none`.
  std::uint32_t element = none;
  std::uint32_t group = 0;
  std::uint32_t binding = 0;
};

struct HostNote {
  std::string_view code;
  std::string message;
};

struct Translation {
  /// ASCII. A complete WGSL program exactly when `unsupported` is empty.
  std::string code;
  /// In module order, one for an instruction.
  std::vector<Unsupported> unsupported;
  std::vector<StageEntry> entry_points;
  std::vector<Resource> resources;
  std::vector<HostNote> host_notes;
  /// In order of their start, the outer one first.
  std::vector<Span> spans;
};

/// States any module, valid or not, as WGSL or as near to it as can be.
Translation translate(const Facts& facts, Options options = {});

}  // namespace spirv::wgsl
