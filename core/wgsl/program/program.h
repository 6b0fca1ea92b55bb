#pragma once

#include <unordered_set>

#include "wgsl/program/layout.h"
#include "wgsl/program/specialization.h"

namespace spirv::wgsl {

/// What a pointer points to. WGSL's pointers are too restricted to stand for SPIR-V's, so each use spells the place.
struct Reference {
  Expression place;
  const Type* type;
  /// Null where memory holds the type as it is.
  const Layout* layout = nullptr;
  /// The address space; empty if `place` is a value that is not in memory, such as a parameter of the entry point.
  std::string_view space;
  bool is_writable = true;
  /// If it is set, this is a column of the row-major matrix that `place` and `layout` describe.
  Expression column = nullptr;
  /// WGSL cannot take the address of a vector's component.
  bool is_component = false;
  /// Of an array of resources or a block of built-ins, which is split: a variable for each part that is used.
  Expressions parts;
};

/// How the text refers to an id.
struct Spelling {
  /// A value, a texture, a sampler or a function. A pointer to a texture or sampler is spelled as what it points to.
  Expression expression = nullptr;
  /// Of a sampled image, whose texture is `expression`.
  Expression sampler = nullptr;
  const Reference* reference = nullptr;
  /// The braces within which it may be used; 0 for the whole module.
  std::uint32_t scope = 0;
};

/// Everything that the parts of one translation share.
struct Program {
  Program(const Facts& facts, Options options);

  /// Of the instruction that defines an id. An id that has none gets an empty one, which is not to be written.
  Spelling& spelling(Id id);
  /// The id's given name as an identifier, or else `fallback` and the number.
  std::string stem(Id id, std::string_view fallback = "v") const;
  /// `id` may be 0. `symbol` needs only its name and its flags.
  Expression declare(Id id, Symbol symbol, Time time = Time::Run);
  Expression zero(const Type& type);

  const Facts& facts;
  const Module& module;
  const Annotations& annotations;
  const Options options;
  /// What the module's types and constants mean in SPIR-V, under the caller's specialization.
  const spirv::Types& source_types;
  const std::unique_ptr<const Constants> specialized;
  const Constants& known;
  Syntax syntax;
  Names names{syntax, Names::Of::Declarations};
  Report report{options.features};
  const Specialization specialization{known, annotations, options.specialization};
  const CallGraph calls{facts};
  const Usage usage{known, calls, facts.entry_points()};
  const GivenNames given{facts, options.written_names};
  Types types{facts, known, given, syntax, names, options};
  Layouts layouts{facts, usage, types, syntax, names, options};

  /// The sections of the text that are printed as they are met.
  Printer constants;
  Printer variables;
  Printer functions;
  Printer helpers;

  /// What is declared at most once however often it is needed, by a key that says what it is.
  std::unordered_map<std::string_view, Expression> declared_once;
  /// The variable through which input attachments are read, if the module has any.
  Expression fragment_position = nullptr;
  /// The invocation's number in its subgroup and the subgroup's size, if an operation needs them.
  Expression subgroup_lane = nullptr;
  Expression subgroup_size = nullptr;
  /// The families of the samplers that are used with a texture which WebGPU does not filter.
  std::unordered_set<InstructionIndex> unfiltered_samplers;
  /// How many parts the functions that are made for one place each have copied so far.
  std::size_t place_function_parts = 0;
  /// Whether a shared word that is read after a barrier is read with `workgroupUniformLoad`, and whether there is one.
  bool loads_uniformly = false;
  bool could_load_uniformly = false;
  /// One more than the greatest `Symbol::index`.
  std::uint32_t symbol_count = module.size();
  /// By scope.
  std::vector<bool> is_scope_open{true};

 private:
  /// By instruction, and one more.
  std::vector<Spelling> spellings_;
};

}  // namespace spirv::wgsl
