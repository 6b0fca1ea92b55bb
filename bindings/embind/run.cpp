// Sets a run up and drives it. The API fills its memory through views of the heap; run_results.cpp reports on it.
#include "run/run.h"

#include <emscripten/bind.h>

#include "arguments.h"
#include "reply.h"
#include "run_types.h"

namespace spirv::bindings {
namespace {

using emscripten::val;
using run::Run;

[[gnu::noinline]] double number_at(const val& list, std::uint32_t index) { return list[index].as<double>(); }

Word word_at(const val& list, std::uint32_t index) { return static_cast<Word>(number_at(list, index)); }

run::Invocation triple_at(const val& list, std::uint32_t first) {
  return {word_at(list, first), word_at(list, first + 1), word_at(list, first + 2)};
}

/// `settings` is a flat list of numbers, made in bindings/api/run/settings.ts. `specialization` has ids and values.
val start_run(const Handle& handle, std::uint32_t index, const val& settings, const val& specialization,
              std::uint32_t count) {
  const Result<const EntryPoint*> entry = entry_point_argument(handle, index);
  if (!entry) return refusal(entry.error());
  run::Request request{.extent = triple_at(settings, 0),
                       .workgroup_size = triple_at(settings, 3),
                       .subgroup_size = word_at(settings, 6),
                       .descriptor_count = word_at(settings, 7),
                       .addressed_count = word_at(settings, 8),
                       .finds_non_finite = word_at(settings, 9) != 0,
                       .most_steps = static_cast<std::uint64_t>(number_at(settings, 10))};
  if (word_at(settings, 11) != 0) request.traced = triple_at(settings, 12);
  std::vector<SpecializedValue> values(count);
  for (std::uint32_t at = 0; at < count; ++at)
    values[at] = {word_at(specialization, at * 2), number_at(specialization, at * 2 + 1)};
  return val(new Run(handle.facts(), **entry, request, values), emscripten::allow_raw_pointers());
}

void write_image(Json& json, Type type) {
  const ImageType image = type.image();
  const Type texel = (type.is(TypeKind::SampledImage) ? type.element() : type).element();
  json.object("image")
      .text("dim", enumerant_name(OperandKind::Dim, std::to_underlying(image.dim)))
      .text("texel", !texel.is_int()     ? "float"
                     : texel.is_signed() ? "int"
                                         : "uint")
      .boolean("arrayed", image.arrayed != 0)
      .boolean("multisampled", image.multisampled != 0)
      .boolean("storage", image.sampled == 2)
      .end();
}

void write_port(Json& json, const Handle& handle, const run::Port& port, RunTypes& types) {
  static constexpr const char* kinds[] = {
      "uniform", "storage",  "push-constants",  "image",          "sampler",   "sampled-image", "input",
      "output",  "argument", "argument-buffer", "argument-local", "addressed", "coverage"};
  const Annotations& annotations = handle.facts().annotations();
  const Id id = port.variable;
  // A GLSL block with no instance name is known by the name of its type.
  std::string_view name = annotations.name(id).value_or("");
  if (name.empty() && port.type.is_struct()) name = annotations.name(port.type.id()).value_or("");
  json.object()
      .text("kind", kinds[std::to_underlying(port.kind)])
      .text("name", name.empty() && id != 0 ? handle.label(id) : std::string(name))
      .id_if_any("id", id)
      .number("region", port.first_region)
      .index_if_any("count", port.is_array ? port.count : none)
      .number_if_any("set", annotations.find(id, Decoration::DescriptorSet))
      .number_if_any("binding", annotations.find(id, Decoration::Binding))
      .number_if_any("location", annotations.find(id, Decoration::Location))
      .boolean("flat", annotations.has(id, Decoration::Flat));
  if (const std::optional<Word> built_in = annotations.find(id, Decoration::BuiltIn))
    json.text("builtIn", enumerant_name(OperandKind::BuiltIn, *built_in));
  if (port.kind == run::Port::Kind::Image || port.kind == run::Port::Kind::SampledImage) {
    write_image(json, port.type);
  } else if (port.type && port.kind != run::Port::Kind::Sampler) {
    json.number("type", types.number_of({port.type, port.packing}));
  }
}

void write_specialization(Json& json, const Handle& handle, RunTypes& types) {
  const Facts& facts = handle.facts();
  json.array("specialization");
  for (const Instruction instruction : handle.module()) {
    if (instruction.opcode() < Op::SpecConstantTrue || instruction.opcode() > Op::SpecConstant) continue;
    const std::optional<Word> spec_id = facts.annotations().find(instruction.result(), Decoration::SpecId);
    const Constant value = facts.constants().value(instruction.result());
    if (!spec_id || !value.is_scalar()) continue;
    json.object()
        .number("specId", *spec_id)
        .text("name", handle.label(instruction.result()))
        .number("type", types.number_of({value.type(), run::Packing::Slots}))
        .numbers("words", std::bit_cast<std::array<Word, 2>>(value.bits()))
        .end();
  }
  json.end();
}

val describe_run(const Handle& handle, const Run& run) {
  RunTypes types(handle, run.shapes);
  Json json;
  json.object()
      .numbers("workgroupSize", run.program.workgroup_size)
      .number("groups", run.machine.dispatch.group_count())
      .boolean("hasTraced", run.machine.traced != none)
      .array("ports");
  for (const run::Port& port : run.program.ports) {
    write_port(json, handle, port, types);
    json.boolean("written", run.program.regions[port.first_region].is_written).end();
  }
  json.end();
  write_specialization(json, handle, types);
  types.write(json);
  return json.finish();
}

/// Grows a region to at least `size`, and gives a view of it.
val run_memory(Run& run, run::RegionIndex region, std::uint32_t size) {
  std::vector<std::uint8_t>& bytes = run.machine.memories[region]->bytes;
  if (size > bytes.size()) bytes.resize(size);
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

void share_run_memory(Run& run, run::RegionIndex region, run::RegionIndex with) {
  run.machine.memories[region] = run.machine.memories[with];
}

void shape_run_image(Run& run, run::RegionIndex region, const val& size) {
  run.machine.memories[region]->image = {triple_at(size, 0), word_at(size, 3), word_at(size, 4), word_at(size, 5)};
}

void shape_run_sampler(Run& run, run::RegionIndex region, const val& fields) {
  run.machine.memories[region]->sampler = {word_at(fields, 0) != 0, word_at(fields, 1) != 0,
                                           static_cast<run::Sampler::Addressing>(word_at(fields, 2)),
                                           word_at(fields, 3)};
}

/// Gives how many groups are done, or -1 once the run is over.
int advance_run(Run& run) { return run.machine.advance() ? static_cast<int>(run.machine.groups_done()) : -1; }

}  // namespace

EMSCRIPTEN_BINDINGS(run) {
  const emscripten::class_<Run> opaque("Run");
  emscripten::function("startRun", &start_run);
  emscripten::function("describeRun", &describe_run);
  emscripten::function("runMemory", &run_memory);
  emscripten::function("shareRunMemory", &share_run_memory);
  emscripten::function("shapeRunImage", &shape_run_image);
  emscripten::function("shapeRunSampler", &shape_run_sampler);
  emscripten::function("advanceRun", &advance_run);
}

}  // namespace spirv::bindings
