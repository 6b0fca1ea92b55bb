#include <emscripten/bind.h>

#include "handle.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val read_binary(const val& bytes) {
  const auto size = bytes["length"].as<std::size_t>();
  if (size % 4 != 0) return refusal({"truncated", "The file ends in the middle of a word."});
  std::vector<Word> words(size / 4);
  val(emscripten::typed_memory_view(size, reinterpret_cast<std::uint8_t*>(words.data()))).call<void>("set", bytes);
  Result<Module> module = Module::read(std::move(words));
  return module ? give(std::make_unique<Handle>(std::move(*module))) : refusal(module.error());
}

}  // namespace

EMSCRIPTEN_BINDINGS(input) { emscripten::function("readBinary", &read_binary); }

}  // namespace spirv::bindings
