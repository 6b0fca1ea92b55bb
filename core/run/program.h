#pragma once

#include <string>
#include <vector>

#include "semantics/scalars.h"

// A program is an entry point and all that it calls, lowered to a flat list of steps over numbered slots. A slot holds
// 32 bits for each lane of a subgroup. A value takes one slot a scalar, or two for 64 bits, the low half first. The
// variables that belong to one invocation are slots too. A pointer is two slots: a byte offset and a region.

namespace spirv::run {

using Slot = std::uint32_t;
using StepIndex = std::uint32_t;
/// An index into `Program::labels`.
using Label = std::uint32_t;
using RegionIndex = std::uint32_t;
/// A bit for each lane.
using Mask = std::uint32_t;
/// A global id, a vertex and an instance, or a pixel.
using Invocation = std::array<std::uint32_t, 3>;

inline constexpr std::uint32_t most_lanes = 32;

inline Mask lanes_below(std::uint32_t count) { return count >= most_lanes ? ~Mask{0} : (Mask{1} << count) - 1; }

/// The slots that every program has. The machine fills them for each subgroup.
enum : Slot {
  zero_slot,
  /// Three each. The place is the local id, the pixel, or the vertex and the instance.
  place_slot,
  group_slot = place_slot + 3,
  /// The invocation's number: within its workgroup, or among all vertices or pixels.
  number_slot = group_slot + 3,
  lane_slot,
  helper_slot,
  first_free_slot,
};

/// `result`, `a`, `b` and `c` are the fields of `Step`; "words" are those of `Program::words` from `c` on.
enum class Code : std::uint8_t {
  // Operations on 32 bits, done for all lanes at once. Each gives what `compute` would, sooner.
  Copy,
  Select,
  Add,
  Subtract,
  Multiply,
  And,
  Or,
  LogicalOr,
  /// An `Or` of narrow parts into one word, which counts as defined if any part is.
  Join,
  Xor,
  /// These three shift by the same amount in every lane.
  ShiftLeft,
  ShiftRight,
  ShiftRightSigned,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  SignedLess,
  SignedLessOrEqual,
  FloatAdd,
  FloatSubtract,
  FloatMultiply,
  FloatDivide,
  FloatEqual,
  FloatNotEqual,
  FloatLess,
  FloatLessOrEqual,
  FloatMin,
  FloatMax,
  Floor,
  SquareRoot,
  SignedToFloat,
  UnsignedToFloat,
  /// These two saturate.
  FloatToSigned,
  FloatToUnsigned,
  /// Any other pure operation, lane by lane: `Program::computations[a]`. Words: a pair of slots for each of `b`
  /// operands.
  Compute,
  /// Makes `b` slots from `result` undefined, with instruction `a` as their origin.
  Forget,
  /// Copies `b` slots that follow one another, from `a`.
  CopyMany,
  /// The pointer to element `b` of what the offset `a` points to, as `Program::indexings[c]` says.
  Index,
  /// These go through the pointer in `a` and `b`. Words: a count, then for each slot its `Piece` and, to store, the
  /// slot.
  Load,
  Store,
  /// Words: the computation or `none` to exchange, bytes, `AtomicFlag`s, and pairs of slots for value and comparator.
  Atomic,
  /// The size in bytes of region `a`.
  RegionSize,
  /// `Program::image_accesses[c]`.
  Image,
  /// An operation across the lanes: `Program::exchanges[c]`.
  Exchange,
  /// A memory barrier, with `AtomicFlag`s in `c`.
  Fence,
  SubgroupBarrier,
  Demote,
  /// Notes which instruction stored the slot `a` into an output, in case it is undefined.
  NoteOutput,
  /// Reports the float in `a` and `b` unless it passes the test `Program::computations[c]`.
  CheckFinite,
  /// Records that an instruction has run. Words: the id of its value, the bytes at the pointer, the count of the
  /// value's slots, then those. `a` and `b` are a pointer that it went through, if any. `result` is what it adds to the
  /// depth of calls.
  Record,
  // Each of the rest ends a run of steps, which `result` says the cost of.
  /// To label `a`.
  Jump,
  /// On `a`, to label `b` or else to label `c`.
  Branch,
  /// On `a` and `b`. Words: a count, the default label, then low half, high half and label for each case.
  Switch,
  /// To the label in slot `a`.
  Return,
  /// Waits for the workgroup. `a` is the slot that tells which calls led here.
  Barrier,
  End,
  Unreachable,
  /// `Program::reasons[c]` says why.
  Unsupported,
};

struct Step {
  Code code;
  Slot result = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  InstructionIndex instruction = none;
};

/// Where one slot of a value is in memory, from the pointer to the value.
struct Piece {
  std::uint32_t offset : 29;
  std::uint32_t bytes : 3;
};

enum AtomicFlag : std::uint32_t {
  atomic_reads = 1,
  atomic_writes = 2,
  atomic_compares = 4,
  /// Earlier accesses are released to the workgroup, or to all invocations.
  releases_to_group = 8,
  releases_to_all = 16,
};

/// The most bytes in one region.
inline constexpr std::uint32_t largest_region = 1 << 28;

struct Indexing {
  Slot region;
  /// For the message.
  Slot index;
  InstructionIndex instruction;
  std::uint32_t stride;
  /// An index is within bounds if adding `bias` to it gives less than `count`.
  std::uint32_t count;
  std::uint32_t bias;
  /// Whether `count` is a length, and not merely what no region could exceed.
  bool is_sized;
};

/// In the region slot of a pointer that was indexed out of bounds, with the number of the `Indexing`.
inline constexpr std::uint32_t strayed_bit = 1U << 31;

/// How a type's parts are placed in memory: as its decorations say, four bytes a slot, or as OpenCL C would.
enum class Packing : std::uint8_t { Decorated, Slots, Natural };

/// A stretch of memory that pointers can point into. Images and samplers are regions too, so a handle is a region.
struct Region {
  enum class Kind : std::uint8_t { Null, Private, Workgroup, Host };
  Kind kind = Kind::Null;
  Id variable = 0;
  /// In bytes. The host decides that of its own regions.
  std::uint32_t size = 0;
  /// Of a private one.
  Slot first_slot = 0;
  /// Of the host's: whether some step may write it.
  bool is_written = false;
  /// Whether invocations share it and it is written, so that accesses can race.
  bool may_race = false;
  /// Of workgroup memory.
  bool starts_zeroed = false;
  /// Of a stage's output, whose undefined values are reported where they were stored.
  bool is_output = false;
  /// What it holds, for naming its parts. A kernel's pointer argument holds any number of them.
  Type type;
  Packing packing = Packing::Slots;
};

struct ImageAccess {
  /// `Measure` gives width, height, depth, layers, levels and samples.
  enum class Kind : std::uint8_t { Sample, Gather, Read, Write, Measure, Lod, Pointer };
  Kind kind;
  ImageType type;
  Slot image = 0;
  Slot sampler = 0;
  /// Floats to sample, and otherwise integers. The last is the layer.
  std::array<Slot, 4> coordinates{};
  std::array<Slot, 3> offset{};
  /// The level itself if `has_level`, and otherwise a bias on the one that the gradients give.
  Slot level = 0;
  bool has_level = false;
  std::array<Slot, 3> x_gradient{};
  std::array<Slot, 3> y_gradient{};
  Slot least_level = none;
  Slot reference = none;
  /// The component to gather, or the sample to read.
  Slot part = 0;
  std::array<Slot, 4> texel{};
  bool is_float = true;
};

struct Exchange {
  /// `Read` takes the value of the lane that `operand` names.
  enum class Kind : std::uint8_t { Ballot, Read, Scan, Derivative };
  Kind kind;
  std::array<Slot, 2> value{};
  Slot operand = 0;
  /// Of a scan.
  std::uint32_t computation = 0;
  GroupOperation operation{};
  std::uint32_t cluster = most_lanes;
  std::uint64_t identity = 0;
  /// Of a derivative: 1 along x and 2 along y.
  std::uint32_t axis = 0;
  bool is_coarse = false;
};

/// Something that the host fills before a run or reads after it.
struct Port {
  enum class Kind : std::uint8_t {
    Uniform,
    Storage,
    PushConstants,
    Image,
    Sampler,
    SampledImage,
    Input,
    Output,
    /// A kernel's argument that is a value, a pointer to global memory, or a pointer to local memory.
    Argument,
    ArgumentBuffer,
    ArgumentLocal,
    /// What a `PhysicalStorageBuffer` pointer can point to.
    Addressed,
    /// A word for each pixel, which is 1 unless it was discarded.
    Coverage,
  };
  Kind kind;
  Id variable;
  /// Of one element, if it is an array of descriptors.
  Type type;
  Packing packing;
  RegionIndex first_region;
  std::uint32_t count = 1;
  bool is_array = false;
};

struct Program {
  ExecutionModel model{};
  InstructionIndex entry_instruction = none;
  std::array<std::uint32_t, 3> workgroup_size{1, 1, 1};
  std::vector<Step> steps;
  std::vector<StepIndex> labels;
  Label start = 0;
  std::vector<Word> words;
  std::uint32_t slot_count = first_free_slot;
  std::vector<std::pair<Slot, Word>> constants;
  /// Slots that are always undefined, each with its origin.
  std::vector<std::pair<Slot, Word>> undefined;
  std::vector<Indexing> indexings;
  std::vector<ScalarComputation> computations;
  std::vector<ImageAccess> image_accesses;
  std::vector<Exchange> exchanges;
  std::vector<std::string> reasons;
  /// The first is the null region.
  std::vector<Region> regions{1};
  std::vector<Port> ports;
  /// Whether some access to shared memory is to less than a word, so that races are sought byte by byte.
  bool has_narrow_accesses = false;
};

/// What a run is asked to do, apart from the contents of memory.
struct Request {
  /// Workgroups; or vertices and instances; or the picture's width and height.
  std::array<std::uint32_t, 3> extent{1, 1, 1};
  /// For a kernel that does not state one.
  std::array<std::uint32_t, 3> workgroup_size{1, 1, 1};
  std::uint32_t subgroup_size = most_lanes;
  /// The length of each array of descriptors that has none.
  std::uint32_t descriptor_count = 1;
  /// How many buffers `PhysicalStorageBuffer` pointers can point into. They are the regions from 1.
  std::uint32_t addressed_count = 1;
  bool finds_non_finite = false;
  /// The invocation whose every instruction is recorded.
  std::optional<Invocation> traced;
  /// 0 for the default limits.
  std::uint64_t most_steps = 0;
};

}  // namespace spirv::run
