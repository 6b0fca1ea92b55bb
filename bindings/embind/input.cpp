#include <emscripten/bind.h>

#include "handle.h"
#include "json.h"
#include "reply.h"
#include "text/assembler.h"
#include "text/synopsis.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

void copy_in(const val& bytes, std::size_t size, void* to) {
  val(emscripten::typed_memory_view(size, static_cast<std::uint8_t*>(to))).call<void>("set", bytes);
}

/// The bytes are a whole number of words.
val read_binary(const val& bytes, std::size_t size) {
  std::vector<Word> words(size / 4);
  copy_in(bytes, size, words.data());
  Result<Module> module = Module::read(std::move(words));
  return module ? give(std::make_unique<Handle>(std::move(*module))) : refusal(module.error());
}

val read_assembly(const val& utf8, std::size_t size) {
  const auto text = std::make_unique_for_overwrite<char[]>(size);
  copy_in(utf8, size, text.get());
  Result<Assembly> assembly = assemble({text.get(), size});
  if (!assembly) return refusal(assembly.error());
  auto& [module, names, lines] = *assembly;
  return give(std::make_unique<Handle>(std::move(module), std::move(names), std::move(lines)));
}

val text_line(const Handle& handle, InstructionIndex instruction) {
  return index_or_undefined(handle.lines().line_of(handle.module(), instruction));
}

val instruction_at_line(const Handle& handle, std::uint32_t line) {
  return index_or_undefined(handle.lines().instruction_at(handle.module(), line));
}

val vocabulary() {
  Json json;
  json.object().array("opcodes");
  for (const InstructionSpec& spec : core_instructions().instructions) {
    json.object()
        .text("name", spec.name)
        .text("operands", synopsis(spec))
        .boolean("hasResult", spec.result_word != 0)
        .end();
  }
  json.end().array("enumerants");
  for (const OperandKindSpec& kind : operand_kinds()) {
    for (const Enumerant& enumerant : kind.enumerants)
      json.object().text("name", enumerant.name).text("kind", kind.name).end();
  }
  json.end().array("extendedInstructions");
  for (const InstructionSet& set : extended_instruction_sets()) {
    for (const InstructionSpec& spec : set.instructions)
      json.object().text("name", spec.name).text("set", set.import_name).end();
  }
  return json.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(input) {
  emscripten::function("readBinary", &read_binary);
  emscripten::function("readAssembly", &read_assembly);
  emscripten::function("textLine", &text_line);
  emscripten::function("instructionAtLine", &instruction_at_line);
  emscripten::function("vocabulary", &vocabulary);
}

}  // namespace spirv::bindings
