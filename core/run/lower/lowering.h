#pragma once

#include "module/sentence.h"
#include "run/lower.h"
#include "run/lower/builder.h"

namespace spirv::run {

/// The scalars of a value, in order. Reading past the end is harmless, and a lone scalar is its own every component.
struct Numbers : std::vector<Number> {
  using std::vector<Number>::vector;
  Number operator[](std::size_t index) const {
    return index < size() ? data()[index] : size() == 1 ? front() : Number();
  }
};

/// A pointer, and what is known of it before the run.
struct Pointer {
  Slot offset = zero_slot;
  Slot region = zero_slot;
  Placed target{};
  /// The first region of the variable that it is into, or `none`.
  RegionIndex root = none;
};

/// A function that has been lowered. SPIR-V has no recursion, so one set of slots serves all its calls.
struct Callee {
  Label entry = none;
  std::vector<Value> parameters;
  Value result;
  Slot return_label = zero_slot;
  /// A hash of the calls that led here, so that one barrier reached by two ways counts as two.
  Slot call_path = zero_slot;
};

/// A global variable that the code uses.
struct Global {
  Instruction variable;
  Pointer pointer;
};

/// The state of lowering one entry point: what each id has become.
class Lowering : public Builder {
 public:
  Lowering(const Facts& facts, const Constants& constants, const Shapes& shapes, const Request& request);

  const Facts& facts;
  const Module& module;
  const Annotations& annotations;
  const Types& types;
  const Constants& constants;
  const Shapes& shapes;
  const Request& request;
  std::vector<Global> globals;
  /// By function.
  std::vector<Callee> callees;
  bool has_physical_addresses = false;
  bool has_workgroup_blocks = false;
  bool has_barriers = false;
  bool has_derivatives = false;
  /// Whether some store goes through a pointer whose variable is not known.
  bool writes_unknown_memory = false;

  Type result_type() const { return types[instruction.type()]; }
  ScalarFormat result_format() const { return format_of(result_type()); }
  /// A pointer counts as an integer of 64 bits.
  static ScalarFormat format_of(Type type);
  Packing packing_of(StorageClass storage) const;

  /// Says that the current instruction cannot be run. The first reason counts.
  void refuse(std::string_view reason, std::initializer_list<Part> parts = {});
  void refuse_opcode() { refuse("{} is not supported.", {instruction.opcode()}); }
  bool is_refused() const { return !reason_.empty(); }
  /// The steps between these two give way to an `Unsupported` one if the instruction is refused.
  void begin(Instruction next);
  void end();

  /// `Shapes::slots`; but 0, with a refusal, if the type has none or the program has grown too large.
  std::uint32_t slots_of(Type type);
  /// Empty, with a refusal, if the id has none.
  Value value(Id id);
  Numbers numbers(const Value& value, Type type) const;
  Numbers numbers(Id id) { return numbers(value(id), types.of_value(id)); }
  Numbers operand(std::size_t position) { return numbers(instruction.argument(position)); }
  Pointer pointer(Id id);
  static Value value_of(const Numbers& numbers);

  bool has_value(Id id) const { return module.index_of(id) != none && lowered_[module.index_of(id)].is_defined; }
  void define(Instruction definition, Value value);
  void define(Instruction definition, const Pointer& pointer);
  void define(Value value) { define(instruction, std::move(value)); }
  void define(const Numbers& numbers) { define(value_of(numbers)); }
  void define(const Number& number) { define(Numbers{number}); }

  /// Gives the first of `count` regions.
  RegionIndex add_regions(const Region& region, std::uint32_t count = 1);
  /// Gives a pointer to the start of the port's memory.
  Pointer add_port(Port port);
  Pointer add_private(Id variable, const Placed& placed);

 private:
  struct Lowered {
    Value value;
    MatrixLayout matrix;
    RegionIndex root = none;
    bool is_defined = false;
  };
  void add_constant(const Constant& constant, Type type, Slot& undefined_slot, InstructionIndex origin, Value& value);
  void add_numbers(const Value& value, Type type, std::size_t& next, Numbers& numbers) const;

  /// By instruction.
  std::vector<Lowered> lowered_;
  std::string reason_;
  StepIndex first_step_ = 0;
  /// The slots named by all values so far, which is what lowering spends time on.
  std::uint64_t size_ = 0;
};

// Each of these lowers the current instruction if it is of its kind, and says whether it was.
bool lower_arithmetic(Lowering& lowering);
bool lower_composite(Lowering& lowering);
bool lower_memory(Lowering& lowering);
bool lower_synchronisation(Lowering& lowering);
bool lower_exchange(Lowering& lowering);
bool lower_image(Lowering& lowering);
bool lower_glsl(Lowering& lowering, GlslOp opcode, std::span<const Id> operands);
bool lower_opencl(Lowering& lowering, OpenClOp opcode, std::span<const Id> operands);

// arithmetic.cpp
/// Defines the result by applying an operation to each component of the operands.
void lower_by_component(Lowering& lowering, Operator what, std::span<const Id> operands);
Number dot(Lowering& lowering, const Numbers& left, const Numbers& right);
/// `x + (y - x) * share`, which is exactly `x` where the two are equal.
Number interpolate(Lowering& lowering, const Number& x, const Number& y, const Number& share);

// composites.cpp
/// The bits of all the numbers in a row, the first lowest, cut up anew.
Numbers recut(Lowering& lowering, const Numbers& numbers, ScalarFormat format);

// memory.cpp
Value load(Lowering& lowering, const Pointer& pointer);
void store(Lowering& lowering, const Pointer& pointer, const Value& value);
/// Moves a pointer by a signed number of strides.
Pointer advance(Lowering& lowering, Pointer pointer, const Number& count, std::uint64_t stride);
/// Notes a write, so that accesses to that memory are checked for races.
void note_write(Lowering& lowering, const Pointer& pointer);
/// Gives a variable of one invocation its initializer, or makes it undefined.
void initialize(Lowering& lowering, Instruction variable, const Pointer& pointer);

// exchanges.cpp
/// Along x for axis 1, and along y for axis 2.
Number derivative(Lowering& lowering, const Number& number, std::uint32_t axis, bool is_coarse);

// variables.cpp
void declare_global(Lowering& lowering, Instruction variable);
/// How many descriptors a type stands for if it is an array of them, and otherwise 0.
std::uint64_t descriptors_in(const Lowering& lowering, Type type);

// built_ins.cpp
/// Nothing for one that the machine does not know, which the host then supplies.
std::optional<Numbers> built_in(Lowering& lowering, BuiltIn which, ScalarFormat format);

// flow.cpp
/// Lowers a function after all that it calls, so that the lanes inside a call run before those that wait after it.
void lower_functions(Lowering& lowering, FunctionIndex entry);
Value call(Lowering& lowering, const Callee& callee, std::span<const Value> arguments, Slot call_path);

}  // namespace spirv::run
