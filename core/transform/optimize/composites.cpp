#include "transform/optimize/composites.h"

#include "module/named_operands.h"

#include <algorithm>

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode known_part{"replaced by the value that was put there"};
constexpr ReasonCode earlier_whole{"takes its part straight from where that comes from"};
constexpr ReasonCode constant_parts{"replaced by a constant: all its parts are constants"};
constexpr ReasonCode same_whole{"replaced by the value whose parts it puts together again"};
constexpr ReasonCode one_shuffle{"takes all its components in one shuffle"};
constexpr ReasonCode one_construct{"puts all its components together at once"};
}  // namespace why

/// A part that takes more steps than this to follow is left as it is.
constexpr int longest_search = 64;
constexpr std::uint32_t most_components = 16;

/// Where a component comes from: a scalar that holds it, the earliest vector that does, or both.
struct Source {
  Id scalar = 0;
  Id vector = 0;
  std::uint32_t index = 0;
};

class CompositeFolder {
 public:
  CompositeFolder(Draft& draft, const Arithmetic& arithmetic) : draft_(draft), arithmetic_(arithmetic) {}

  Folded fold(Instruction instruction) {
    const Type type = draft_.types()[instruction.type()];
    if (instruction.opcode() == Op::CompositeExtract) return fold_extract(instruction, type);
    if (type.opcode() == Op::TypeVector) return fold_vector(instruction, type);
    return instruction.opcode() == Op::CompositeConstruct ? fold_aggregate(instruction, type) : Folded();
  }

 private:
  static bool lists_parts(Instruction maker) {
    return maker.opcode() == Op::CompositeConstruct || maker.opcode() == Op::ConstantComposite;
  }

  /// A part that a maker lists, or 0 if a constant lists something that it may not.
  Id listed(Instruction maker, std::size_t position) const {
    const Id part = maker.argument(position);
    return maker.opcode() != Op::ConstantComposite || draft_.is_global(part) ? part : 0;
  }

  /// One step back from a component of a vector. Nothing if that vector is where it starts.
  std::optional<Source> step_back(Id vector, std::uint32_t index) {
    const Instruction maker = draft_.see_through(vector);
    if (maker.opcode() == Op::CompositeInsert) {
      const auto insert = as<ops::CompositeInsert>(maker);
      return std::ranges::equal(insert.indexes(), std::array{index}) ? Source{insert.object()}
                                                                     : Source{0, insert.composite(), index};
    }
    if (maker.opcode() == Op::VectorShuffle && index + 2 < maker.arguments().size()) {
      const Word pick = maker.argument(2 + index);
      const std::uint32_t first_count = draft_.type_of(maker.argument(0)).component_count();
      if (pick == none || first_count == 0) return std::nullopt;
      return pick < first_count ? Source{0, maker.argument(0), pick} : Source{0, maker.argument(1), pick - first_count};
    }
    const Type component = draft_.types()[maker.type()].element();
    if (maker.opcode() == Op::ConstantNull && component) return Source{draft_.global(Op::ConstantNull, component.id())};
    for (std::size_t at = 0; lists_parts(maker) && at < maker.arguments().size(); ++at) {
      const Type part = draft_.type_of(listed(maker, at));
      if (part.component_count() == 0) break;
      if (index < part.count())
        return part.is_scalar() ? Source{maker.argument(at)} : Source{0, maker.argument(at), index};
      index -= part.count();
    }
    return std::nullopt;
  }

  Source source_of(Id vector, std::uint32_t index) {
    Source found;
    Source at{0, vector, index};
    for (int step = 0; step < longest_search; ++step) {
      if (at.scalar == 0) {
        const std::optional<Source> earlier = step_back(at.vector, at.index);
        if (!earlier) return {found.scalar, at.vector, at.index};
        at = *earlier;
        continue;
      }
      found.scalar = at.scalar;
      const Instruction maker = draft_.see_through(at.scalar);
      if (maker.opcode() != Op::CompositeExtract || !draft_.type_of(maker.argument(0)).is_vector()) return found;
      at = {0, maker.argument(0), maker.argument(1)};
    }
    return {0, vector, index};
  }

  /// Follows a path into a composite back through whatever only passes that part on. False if that takes too long.
  bool follow(Id& whole, Words& path) {
    for (int step = 0; step < longest_search; ++step) {
      const Type type = draft_.type_of(whole);
      if (path.empty() || type.is_vector()) return true;
      const Instruction maker = draft_.see_through(whole);
      if (maker.opcode() == Op::CompositeInsert) {
        const auto insert = as<ops::CompositeInsert>(maker);
        const Words written = insert.indexes();
        const auto [written_rest, rest] = std::ranges::mismatch(written, path);
        if (written_rest != written.end() && rest == path.end()) return true;
        whole = written_rest == written.end() ? insert.object() : insert.composite();
        if (written_rest == written.end()) path = path.subspan(written.size());
      } else if (lists_parts(maker) && maker.arguments().size() == type.count() && listed(maker, path[0]) != 0) {
        whole = maker.argument(path[0]);
        path = path.subspan(1);
      } else {
        return true;
      }
    }
    return false;
  }

  Folded fold_extract(Instruction extract, Type type) {
    Id whole = as<ops::CompositeExtract>(extract).composite();
    Words path = as<ops::CompositeExtract>(extract).indexes();
    if (!follow(whole, path)) return {};
    if (path.empty()) return {&why::known_part, whole};
    std::vector<Word> arguments{whole};
    arguments.append_range(path);
    if (draft_.type_of(whole).is_vector()) {
      const Source source = source_of(whole, path[0]);
      if (source.scalar != 0) return {&why::known_part, source.scalar};
      arguments = {source.vector, source.index};
    }
    const Op origin = draft_.see_through(arguments[0]).opcode();
    if ((origin == Op::Undef || origin == Op::ConstantNull) && arithmetic_.can_declare(type)) {
      return {&why::known_part, draft_.global(origin, type.id())};
    }
    return rewritten(why::earlier_whole, extract, Op::CompositeExtract, arguments);
  }

  Folded rewritten(const ReasonCode& reason, Instruction instruction, Op opcode, Words arguments) {
    return draft_.rewrite(instruction.index(), opcode, instruction.type(), arguments) ? Folded{&reason, 0, true}
                                                                                      : Folded();
  }

  Folded as_constant(Type type, Words parts) {
    const bool is_constant = std::ranges::all_of(parts, [&](Id part) { return arithmetic_.is_fixed(part); });
    if (!is_constant || !arithmetic_.can_declare(type)) return {};
    return {&why::constant_parts, draft_.global(Op::ConstantComposite, type.id(), parts)};
  }

  Folded fold_aggregate(Instruction construct, Type type) {
    const Words parts = construct.arguments();
    if (parts.empty() || parts.size() != type.count()) return {};
    const Id whole = draft_.see_through(parts[0]).argument(0);
    for (std::uint32_t at = 0; at < parts.size(); ++at) {
      const Instruction part = draft_.see_through(parts[at]);
      if (part.opcode() != Op::CompositeExtract || !std::ranges::equal(part.arguments(), std::array{whole, at})) {
        return as_constant(type, parts);
      }
    }
    return draft_.type_of(whole) == type ? Folded{&why::same_whole, whole} : Folded();
  }

  Folded fold_vector(Instruction maker, Type type) {
    if (type.count() == 0 || type.count() > most_components) return {};
    std::vector<Source> sources;
    std::vector<Id> scalars;
    for (std::uint32_t index = 0; index < type.count(); ++index) {
      const Source source = sources.emplace_back(source_of(maker.result(), index));
      if (source.vector == maker.result()) return {};
      scalars.push_back(source.scalar);
    }
    if (const Folded constant = as_constant(type, scalars); constant.value != 0) return constant;
    if (const std::optional<Folded> shuffle = as_shuffle(maker, type, sources)) return *shuffle;
    if (maker.opcode() == Op::CompositeConstruct || std::ranges::contains(scalars, 0U)) return {};
    return rewritten(why::one_construct, maker, Op::CompositeConstruct, scalars);
  }

  /// Nothing if the components come from more than two vectors, of which their constants can be one.
  std::optional<Folded> as_shuffle(Instruction maker, Type type, std::span<const Source> sources) {
    const Id constants = constants_among(type, sources);
    std::vector<Word> arguments(2);
    bool is_in_order = true;
    for (std::uint32_t at = 0; at < sources.size(); ++at) {
      const bool is_constant = sources[at].vector == 0;
      if (is_constant && (constants == 0 || !arithmetic_.is_fixed(sources[at].scalar))) return std::nullopt;
      const Id vector = is_constant ? constants : sources[at].vector;
      const std::size_t side = at == 0 || arguments[0] == vector ? 0 : 1;
      if (arguments[side] != 0 && arguments[side] != vector) return std::nullopt;
      if (draft_.type_of(vector).opcode() != Op::TypeVector) return std::nullopt;
      arguments[side] = vector;
      arguments.push_back((is_constant ? at : sources[at].index) +
                          (side == 0 ? 0 : draft_.type_of(arguments[0]).count()));
      is_in_order &= arguments.back() == at;
    }
    if (arguments[1] == 0 && is_in_order && draft_.type_of(arguments[0]) == type) {
      return Folded{&why::same_whole, arguments[0]};
    }
    if (arguments[1] == 0) arguments[1] = arguments[0];
    // It is worth a change only if that may leave another instruction unused.
    bool frees_operand = false;
    for (const Operand& operand : maker.operands()) {
      const Id id = maker.word(operand);
      frees_operand |=
          operand.category == OperandCategory::Id && id != arguments[0] && id != arguments[1] && !draft_.is_global(id);
    }
    return frees_operand ? rewritten(why::one_shuffle, maker, Op::VectorShuffle, arguments) : Folded();
  }

  /// A vector that has each constant component in its place, or 0.
  Id constants_among(Type type, std::span<const Source> sources) {
    const auto is_constant = [&](const Source& source) { return arithmetic_.is_fixed(source.scalar); };
    const auto first = std::ranges::find_if(sources, is_constant);
    if (first == sources.end()) return 0;
    std::vector<Id> parts;
    for (const Source& source : sources) parts.push_back(is_constant(source) ? source.scalar : first->scalar);
    return as_constant(type, parts).value;
  }

  Draft& draft_;
  const Arithmetic& arithmetic_;
};

}  // namespace

Folded fold_composite(Draft& draft, const Arithmetic& arithmetic, Instruction instruction) {
  return CompositeFolder(draft, arithmetic).fold(instruction);
}

}  // namespace spirv::optimize
