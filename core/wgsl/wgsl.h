#pragma once

#include <string>
#include <vector>

#include "analysis/facts.h"
#include "module/reason.h"
#include "wgsl/options.h"

namespace spirv::wgsl {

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

/// An instruction that the text does not state. The codes of the reasons are in why.h.
struct Unsupported {
  InstructionIndex instruction;
  Reason reason;
};

/// What a bind group layout says of one binding, in WebGPU's words.
struct BindingType {
  /// The member of the layout's entry: `buffer`, `sampler`, `texture` or `storageTexture`. Empty if WebGPU has none.
  std::string_view member;
  /// The type of a buffer or a sampler, a texture's sample type, or a storage texture's access.
  std::string_view variety;
  std::string_view view_dimension;
  std::string_view format;
  bool is_multisampled = false;

  bool operator==(const BindingType&) const = default;
};

struct LayoutEntry {
  std::uint32_t group;
  std::uint32_t binding;
  /// The bits of `GPUShaderStage`.
  std::uint8_t visibility;
  BindingType type;
};

/// A specialization constant that has a `SpecId`.
struct SettableConstant {
  Id id;
  Word spec_id;
  std::string type;
  double value;
  /// What sets it in a pipeline's `constants`. Empty if it is fixed.
  std::string key;
};

struct StageEntry {
  /// It points into the module.
  std::string_view name;
  std::string wgsl_name;
  std::string_view stage;
  /// Its place among the module's entry points.
  std::uint32_t number;
  /// Empty unless `Translation::layout` does not suit it.
  std::vector<LayoutEntry> own_layout;
};

struct Resource {
  Id id;
  std::string name;
  std::string_view kind;
  /// As WGSL spells it, for a storage buffer or a storage texture.
  std::string_view access;
  /// Which element of an array of resources it is, or `none`.
  std::uint32_t element = none;
  BindingType type;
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
  /// In order of group and binding.
  std::vector<LayoutEntry> layout;
  /// Those that the text needs, whether or not the caller named them.
  Features features;
  std::vector<SettableConstant> constants;
  /// The storage images whose types leave the format open.
  std::vector<Id> open_formats;
  std::vector<HostNote> host_notes;
  /// In order of their start, the outer one first.
  std::vector<Span> spans;
  /// The instructions whose values were to be inline, and have a `let` that stands for no id.
  std::vector<InstructionIndex> shared;
};

/// States any module, valid or not, as WGSL or as near to it as can be.
Translation translate(const Facts& facts, Options options = {});

}  // namespace spirv::wgsl
