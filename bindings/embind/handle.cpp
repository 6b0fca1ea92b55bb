#include "handle.h"

#include <emscripten/bind.h>

#include "json.h"
#include "module/sentence.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val summary(const Handle& handle) {
  const Header header = handle.module().header();
  const std::string_view tool = generator_name(header.generator >> 16);
  return Json()
      .object()
      .number("instructionCount", handle.module().size())
      .object("header")
      .text("version", sentence("{}.{}", {header.version >> 16 & 0xff, header.version >> 8 & 0xff}))
      .text("generator", tool.empty() ? sentence("Unknown({}); {}", {header.generator >> 16, header.generator & 0xffff})
                                      : sentence("{}; {}", {tool, header.generator & 0xffff}))
      .number("bound", header.bound)
      .finish();
}

val to_binary(const Handle& handle) { return reply(handle.module().write()); }

}  // namespace

std::string Handle::label(Id id) const { return sentence("{}", {id}); }

std::string Handle::with_labels(std::string_view sentence) const { return std::string(sentence); }

val give(std::unique_ptr<Handle> handle) { return val(handle.release(), emscripten::allow_raw_pointers()); }

EMSCRIPTEN_BINDINGS(handle) {
  const emscripten::class_<Handle> opaque("Handle");
  emscripten::function("summary", &summary);
  emscripten::function("toBinary", &to_binary);
}

}  // namespace spirv::bindings
