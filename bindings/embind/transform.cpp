#include <emscripten/bind.h>

#include <algorithm>

#include "handle.h"
#include "json.h"
#include "reply.h"
#include "transform/passes.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val list_passes() {
  Json json;
  json.array();
  for (const Pass& pass : all_passes()) json.object().text("name", pass.name).text("summary", pass.summary).end();
  return json.finish();
}

val list_optimizing_passes() {
  Json json;
  json.array();
  for (const std::string_view name : optimizing_passes()) json.text({}, name);
  return json.finish();
}

/// The sentences of a step's reasons, each ending in a zero byte. A reason without parts is put into words once.
class Sentences {
 public:
  explicit Sentences(const Handle& input) : input_(input) {}

  std::uint32_t number_of(const Reason& reason) {
    if (!reason.has_parts()) {
      const auto known = std::ranges::find(plain_, reason.code(), &Plain::code);
      if (known != plain_.end()) return known->number;
      plain_.push_back({reason.code(), count_});
    }
    reason.describe(input_.module(), text_);
    text_.put('\0');
    return count_++;
  }

  std::string finish() const {
    return text_.view().contains('%') ? input_.with_labels(text_.view()) : std::string(text_.view());
  }

 private:
  struct Plain {
    const ReasonCode* code;
    std::uint32_t number;
  };

  const Handle& input_;
  TextBuffer text_{256};
  std::vector<Plain> plain_;
  std::uint32_t count_ = 0;
};

/// A pass may decide on every instruction, so a step crosses as words: four for each decision, then four for each
/// change. Gives those as `rows`, with `decisionCount`, `sentences`, and a new handle as `output` if anything changed.
val run_numbered_pass(const Handle& input, std::uint32_t number) {
  Result<Step> step = run_pass(all_passes()[number], input.facts());
  if (!step) {
    step.error().message = input.with_labels(step.error().message);
    return refusal(step.error());
  }
  Sentences sentences(input);
  std::vector<Word> rows(4 * (step->decisions.size() + step->changes.size()));
  auto row = rows.begin();
  for (const auto& [id, instruction, changed, reason] : step->decisions) {
    row = std::ranges::copy(std::array<Word, 4>{id, changed, sentences.number_of(reason), instruction}, row).out;
  }
  for (const auto& [kind, before, after, count] : step->changes) {
    row = std::ranges::copy(std::array<Word, 4>{std::to_underlying(kind), before, after, count}, row).out;
  }
  val result = val::object();
  if (std::optional<Module>& output = step->module) {
    std::unique_ptr<Handle> handle = input.derive(std::move(*output), step->origins);
    result.set("output", give(std::move(handle)));
  }
  result.set("decisionCount", step->decisions.size());
  // Last, since a reply is lost if the heap grows.
  result.set("sentences", reply(sentences.finish()));
  result.set("rows", reply(std::move(rows)));
  return result;
}

val copy_module(const Handle& input) { return give(input.derive_unchanged()); }

}  // namespace

EMSCRIPTEN_BINDINGS(transform) {
  emscripten::function("passes", &list_passes);
  emscripten::function("optimizingPasses", &list_optimizing_passes);
  emscripten::function("runPass", &run_numbered_pass);
  emscripten::function("copyModule", &copy_module);
}

}  // namespace spirv::bindings
