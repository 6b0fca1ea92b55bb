#include "wgsl/program/given_names.h"

#include "wgsl/syntax/names.h"

namespace spirv::wgsl {

GivenNames::GivenNames(const Facts& facts, const NameTable* written)
    : module_(facts.module()), annotations_(facts.annotations()) {
  if (!written || written->size() == 0) return;
  written_.resize(module_.size());
  for (NameIndex name = 0; name < written->size(); ++name) {
    const InstructionIndex definition = module_.index_of(written->value(name));
    // A disassembler makes up such names as `_struct_5`, which say no more than the number.
    if (definition != none && !written->name(name).starts_with("_struct_")) written_[definition] = written->name(name);
  }
}

std::string GivenNames::of(Id id) const {
  const InstructionIndex definition = module_.index_of(id);
  return identifier_from(annotations_.name(id).value_or(definition < written_.size() ? written_[definition] : ""));
}

}  // namespace spirv::wgsl
