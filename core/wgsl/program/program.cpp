#include "wgsl/program/program.h"

#include "wgsl/program/literals.h"

namespace spirv::wgsl {

Program::Program(const Facts& facts, Options options)
    : facts(facts),
      module(facts.module()),
      annotations(facts.annotations()),
      options(options),
      source_types(facts.types()),
      specialized(options.specialization.empty()
                      ? nullptr
                      : std::make_unique<Constants>(source_types, annotations, options.specialization)),
      known(specialized ? *specialized : facts.constants()),
      spellings_(module.size() + 1) {}

Spelling& Program::spelling(Id id) {
  const InstructionIndex index = module.index_of(id);
  return index != none ? spellings_[index] : spellings_.back() = {};
}

std::string Program::stem(Id id, std::string_view fallback) const {
  std::string name = given.of(id);
  if (name.empty()) append_number(name = fallback, id);
  return name;
}

Expression Program::declare(Id id, Symbol symbol, Time time) {
  symbol.index = id == 0 ? none : module.index_of(id);
  symbol.id = symbol.index == none ? 0 : id;
  if (symbol.index == none) symbol.index = symbol_count++;
  return syntax.name(*syntax.make(symbol), time);
}

Expression Program::zero(const Type& type) {
  return type.kind == Type::Kind::Scalar ? scalar_literal(*this, type.scalar, 0) : syntax.call(types.name(type), {});
}

}  // namespace spirv::wgsl
