#include "handle.h"

#include <emscripten/bind.h>

#include <numeric>

#include "json.h"
#include "reply.h"
#include "text/disassembler.h"
#include "text/labels.h"
#include "wgsl/explanation.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val summary(const Handle& handle) {
  const Header header = handle.module().header();
  const std::span<const Word> tail = handle.module().tail();
  return Json()
      .object()
      .number("instructionCount", handle.module().size())
      .boolean("truncated", !tail.empty() && tail[0] >> 16 != 0)
      .object("header")
      .text("version", version_text(header.version))
      .text("generator", generator_text(header.generator))
      .number("bound", header.bound)
      .finish();
}

val to_binary(const Handle& handle) { return reply(handle.module().write()); }

}  // namespace

std::unique_ptr<Handle> Handle::derive(Module module, std::span<const InstructionIndex> origins) const {
  NameTable names = carry_names(names_, *module_, module, origins);
  return std::make_unique<Handle>(std::move(module), std::move(names));
}

std::unique_ptr<Handle> Handle::derive_unchanged() const {
  std::vector<InstructionIndex> origins(names_.size() == 0 ? 0 : module_->size());
  std::iota(origins.begin(), origins.end(), 0);
  return std::make_unique<Handle>(module_, carry_names(names_, *module_, *module_, origins));
}

const Sources& Handle::sources() const {
  if (!sources_) sources_ = find_sources(facts().constants());
  return *sources_;
}

const wgsl::Explanations& Handle::wgsl_explanations(const wgsl::Options& options, const std::string& key) const {
  if (!wgsl_explanations_ || key != wgsl_key_)
    wgsl_explanations_ = std::make_shared<wgsl::Explanations>(facts_, wgsl::translate(facts_, options));
  wgsl_key_ = key;
  return *wgsl_explanations_;
}

const IdNames& Handle::labels() const {
  if (!labels_) labels_ = IdNames::friendly(module(), names_);
  return *labels_;
}

std::string Handle::with_labels(std::string_view sentence) const { return spirv::with_labels(sentence, labels()); }

val give(std::unique_ptr<Handle> handle) { return val(handle.release(), emscripten::allow_raw_pointers()); }

EMSCRIPTEN_BINDINGS(handle) {
  const emscripten::class_<Handle> opaque("Handle");
  emscripten::function("summary", &summary);
  emscripten::function("toBinary", &to_binary);
}

}  // namespace spirv::bindings
