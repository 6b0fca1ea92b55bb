// Lowers the instructions on images. Each becomes an `ImageAccess` whose operands are plain 32-bit numbers.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

using Kind = ImageAccess::Kind;

struct Form {
  Op opcode;
  Op sparse_opcode;
  Kind kind;
  bool compares = false;
  bool projects = false;
};

constexpr Form forms[] = {
    {Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod, Kind::Sample},
    {Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod, Kind::Sample},
    {Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod, Kind::Sample, true},
    {Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod, Kind::Sample, true},
    {Op::ImageSampleProjImplicitLod, Op::Nop, Kind::Sample, false, true},
    {Op::ImageSampleProjExplicitLod, Op::Nop, Kind::Sample, false, true},
    {Op::ImageSampleProjDrefImplicitLod, Op::Nop, Kind::Sample, true, true},
    {Op::ImageSampleProjDrefExplicitLod, Op::Nop, Kind::Sample, true, true},
    {Op::ImageGather, Op::ImageSparseGather, Kind::Gather},
    {Op::ImageDrefGather, Op::ImageSparseDrefGather, Kind::Gather, true},
    {Op::ImageFetch, Op::ImageSparseFetch, Kind::Read},
    {Op::ImageRead, Op::ImageSparseRead, Kind::Read},
    {Op::ImageWrite, Op::Nop, Kind::Write},
    {Op::ImageQueryLod, Op::Nop, Kind::Lod},
    {Op::ImageTexelPointer, Op::Nop, Kind::Pointer},
    {Op::ImageQuerySizeLod, Op::Nop, Kind::Measure},
    {Op::ImageQuerySize, Op::Nop, Kind::Measure},
    {Op::ImageQueryLevels, Op::Nop, Kind::Measure},
    {Op::ImageQuerySamples, Op::Nop, Kind::Measure},
};

class ImageLowering {
 public:
  ImageLowering(Lowering& lowering, const Form& form) : lowering_(lowering), form_(form), access_{form.kind} {}
  void lower();

 private:
  Numbers next() { return lowering_.operand(position_++); }
  Number widened(const Number& number, bool is_signed = true) {
    if (number.format.width == 32) return number;
    if (number.format.layout) return lowering_.convert(Op::FConvert, number, single_format);
    return lowering_.convert(is_signed ? Op::SConvert : Op::UConvert, number, word_format);
  }
  Slot operand(const Number& number) { return lowering_.use(widened(number).low); }
  void fill(std::array<Slot, 3>& slots, const Numbers& numbers, std::size_t first = 0) {
    for (std::size_t axis = 0; axis < axes_ && first + axis < numbers.size(); ++axis)
      slots[axis] = operand(numbers[first + axis]);
  }
  void read_coordinates();
  void read_image_operands();
  Slot emit();
  Numbers measure();
  Numbers texel(Type type);

  Lowering& lowering_;
  const Form& form_;
  ImageAccess access_;
  std::size_t position_ = 1;
  std::size_t axes_ = 0;
  Numbers place_;
  /// Of a gather with one for each texel.
  Numbers offsets_;
  bool has_gradients_ = false;
};

void ImageLowering::read_coordinates() {
  place_ = next();
  const bool samples = form_.kind == Kind::Sample || form_.kind == Kind::Gather || form_.kind == Kind::Lod;
  if (samples != (place_[0].format.layout != nullptr)) lowering_.refuse("Such coordinates are not supported.");
  for (Number& coordinate : place_) coordinate = widened(coordinate);
  // Texel by texel, a cube is an array of its faces.
  const bool counts_faces = access_.type.dim == Dim::Cube && !samples;
  if (counts_faces) axes_ = 2;
  const Number last = axes_ < place_.size() ? place_[axes_] : Number();
  const auto projected = [&](const Number& number) {
    return form_.projects ? lowering_.apply(Op::FDiv, number, last) : number;
  };
  place_.resize(axes_);
  for (std::uint32_t axis = 0; axis < axes_; ++axis) {
    Number& coordinate = place_.at(axis);
    coordinate = projected(coordinate);
    if (access_.type.dim == Dim::SubpassData) coordinate = lowering_.apply(Op::IAdd, coordinate, {place_slot + axis});
    access_.coordinates[axis] = operand(coordinate);
  }
  if (counts_faces || access_.type.arrayed != 0) access_.coordinates[3] = operand(last);
  if (form_.compares) access_.reference = operand(projected(widened(next()[0])));
}

void ImageLowering::read_image_operands() {
  using enum ImageOperands;
  const Word mask = lowering_.instruction.argument(position_++);
  const auto has = [mask](ImageOperands bit) { return (mask & std::to_underlying(bit)) != 0; };
  if (has(Bias)) access_.level = operand(next()[0]);
  if (has(Lod)) access_.level = operand(next()[0]);
  access_.has_level = has(Lod) || (form_.kind == Kind::Gather && !has(Bias));
  has_gradients_ = has(Grad);
  if (has(Grad)) fill(access_.x_gradient, next());
  if (has(Grad)) fill(access_.y_gradient, next());
  if (has(ConstOffset)) fill(access_.offset, next());
  if (has(Offset)) fill(access_.offset, next());
  if (has(ConstOffsets)) offsets_ = next();
  if (has(Sample)) access_.part = operand(next()[0]);
  if (has(MinLod)) access_.least_level = operand(next()[0]);
  position_ += has(MakeTexelAvailable) + has(MakeTexelVisible);
  if (has(Offsets)) offsets_ = next();
}

Slot ImageLowering::emit() {
  lowering_.program.image_accesses.push_back(access_);
  const Slot result = lowering_.fresh(form_.kind == Kind::Measure ? 6 : 4);
  lowering_.emit(Code::Image, result, 0, 0, lowering_.program.image_accesses.size() - 1);
  return result;
}

Numbers ImageLowering::measure() {
  if (form_.opcode == Op::ImageQuerySizeLod) access_.level = operand(next()[0]);
  const Slot first = emit();
  Value slots;
  if (form_.opcode == Op::ImageQueryLevels || form_.opcode == Op::ImageQuerySamples) {
    slots.push_back(first + (form_.opcode == Op::ImageQueryLevels ? 4 : 5));
  } else {
    for (std::uint32_t axis = 0; axis < (access_.type.dim == Dim::Cube ? 2 : axes_); ++axis)
      slots.push_back(first + axis);
    if (access_.type.arrayed != 0) slots.push_back(first + 3);
  }
  Numbers sizes;
  for (const Slot slot : slots) sizes.push_back(lowering_.convert(Op::UConvert, {slot}, lowering_.result_format()));
  return sizes;
}

Numbers ImageLowering::texel(Type type) {
  const ScalarFormat format = Lowering::format_of(type);
  const Slot first = offsets_.empty() ? emit() : zero_slot;
  Numbers parts;
  for (std::uint32_t index = 0; index < std::min(type.component_count(), 4U); ++index) {
    // With an offset for each texel, each is the one at the low corner of a gather of its own.
    if (!offsets_.empty()) fill(access_.offset, offsets_, std::size_t{index} * 2);
    const Number part{offsets_.empty() ? first + index : emit() + 3, zero_slot,
                      format.layout ? single_format : word_format};
    parts.push_back(format.width == 32 ? part
                                       : lowering_.convert(format.layout ? Op::FConvert : Op::UConvert, part, format));
  }
  return parts;
}

void ImageLowering::lower() {
  const Instruction instruction = lowering_.instruction;
  Type image = lowering_.types.of_value(instruction.argument(0));
  const Number handle = lowering_.operand(0)[0];
  access_.image = lowering_.use(image.is_pointer() ? handle.high : handle.low);
  access_.sampler = lowering_.use(handle.high);
  if (image.is_pointer()) image = image.pointee();
  if (image.is(TypeKind::SampledImage)) image = image.element();
  access_.type = image.image();
  access_.is_float = !image.element().is_int();
  if (image.element().width() > 32) lowering_.refuse("Images of 64-bit numbers are not supported.");
  if (access_.type.multisampled != 0 && (form_.kind == Kind::Write || form_.kind == Kind::Pointer))
    lowering_.refuse("Writing to a multisampled image is not supported.");
  const Dim dim = access_.type.dim;
  axes_ = dim == Dim::Dim1D || dim == Dim::Buffer ? 1 : dim == Dim::Dim3D || dim == Dim::Cube ? 3 : 2;
  if (form_.kind == Kind::Measure) return lowering_.define(measure());
  read_coordinates();
  if (form_.kind == Kind::Pointer || (form_.kind == Kind::Gather && !form_.compares)) access_.part = operand(next()[0]);
  if (form_.kind == Kind::Write) {
    const bool is_signed = lowering_.types.of_value(instruction.argument(position_)).is_signed();
    const Numbers written = next();
    for (std::size_t index = 0; index < std::min<std::size_t>(written.size(), 4); ++index)
      access_.texel[index] = lowering_.use(widened(written[index], is_signed).low);
  }
  read_image_operands();
  if (form_.kind != Kind::Read && form_.kind != Kind::Write && form_.kind != Kind::Pointer && !access_.has_level &&
      !has_gradients_) {
    for (std::size_t axis = 0; axis < axes_; ++axis) {
      access_.x_gradient[axis] = operand(derivative(lowering_, place_[axis], 1, true));
      access_.y_gradient[axis] = operand(derivative(lowering_, place_[axis], 2, true));
    }
  }
  if (form_.kind == Kind::Write || form_.kind == Kind::Pointer) {
    const Slot result = emit();
    if (form_.kind == Kind::Pointer) lowering_.define(Value{result, result + 1});
    return;
  }
  // Every texel is resident, and the code for that is 0.
  const bool is_sparse = instruction.opcode() == form_.sparse_opcode;
  Numbers result = texel(is_sparse ? lowering_.result_type().part(1) : lowering_.result_type());
  if (is_sparse) result.insert(result.begin(), Number());
  lowering_.define(result);
}

}  // namespace

bool lower_image(Lowering& lowering) {
  const Op opcode = lowering.instruction.opcode();
  if (opcode == Op::ImageSparseTexelsResident) {
    lowering.define(lowering.integer(1, bool_format));
    return true;
  }
  for (const Form& form : forms) {
    if (opcode != form.opcode && opcode != form.sparse_opcode) continue;
    ImageLowering(lowering, form).lower();
    return true;
  }
  return false;
}

}  // namespace spirv::run
