#include <emscripten/bind.h>

#include "handle.h"
#include "reply.h"
#include "text/disassembler.h"

namespace spirv::bindings {
namespace {

emscripten::val disassembly(const Handle& handle, bool raw_ids) {
  const Module& module = handle.module();
  Result<std::string> text = disassemble(module, raw_ids ? IdNames::numbers(module) : IdNames::friendly(module));
  return text ? reply(std::move(*text)) : refusal(text.error());
}

}  // namespace

EMSCRIPTEN_BINDINGS(text) { emscripten::function("disassemble", &disassembly); }

}  // namespace spirv::bindings
