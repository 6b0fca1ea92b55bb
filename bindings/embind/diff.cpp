#include "diff/diff.h"

#include <emscripten/bind.h>

#include "diff/summary.h"
#include "handle.h"
#include "json.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

Json& open_row(JsonList& list, ChangeKind kind, InstructionIndex before, InstructionIndex after) {
  return list.next()
      .object()
      .text("kind", change_kind_name(kind))
      .index_if_any("before", before)
      .index_if_any("after", after);
}

val change_list(std::span<const Change> changes, bool always_counts) {
  JsonList list;
  for (const Change& change : changes) {
    Json& json = open_row(list, change.kind, change.before, change.after);
    if (always_counts || change.kind == ChangeKind::Moved) json.number("count", change.count);
    json.end();
  }
  return list.finish();
}

val finding_list(const Handle& before, const Handle& after, std::span<const diff::Finding> findings) {
  JsonList list;
  for (const diff::Finding& finding : findings) {
    Json& json = open_row(list, finding.kind, finding.before, finding.after);
    json.text("topic", topic_name(finding.topic));
    json.text("subject", (finding.kind == ChangeKind::Removed ? before : after).with_labels(finding.subject));
    if (!finding.was.empty()) json.text("was", before.with_labels(finding.was));
    if (!finding.now.empty()) json.text("now", after.with_labels(finding.now));
    json.end();
  }
  return list.finish();
}

val compare_modules(const Handle& before, const Handle& after, bool ignores_debug) {
  const diff::Diff found = diff::compare(before.module(), after.module(), ignores_debug);
  val result = val::object();
  result.set("changes", change_list(found.changes, false));
  result.set("runs", change_list(found.runs, true));
  result.set("summary", finding_list(before, after, summarise(before.facts(), after.facts(), found)));
  std::vector<Word> ids;
  ids.reserve(found.ids.size() * 2);
  for (const diff::IdPair pair : found.ids) ids.insert(ids.end(), {pair.before, pair.after});
  // Last, since a reply is lost if the heap grows.
  result.set("ids", reply(std::move(ids)));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(diff) { emscripten::function("diff", &compare_modules); }

}  // namespace spirv::bindings
