// These are the rows for cooperative matrices and vectors, and for tensors, their layouts and their graphs.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule matrix = declared_by(TypeCooperativeMatrixKHR);
constexpr OperandRule nv_matrix = declared_by(TypeCooperativeMatrixNV);
constexpr OperandRule vector = declared_by(TypeVectorIdEXT);
constexpr OperandRule layout = declared_by(TypeTensorLayoutNV);
constexpr OperandRule view = declared_by(TypeTensorViewNV);
constexpr OperandRule tensor = declared_by(TypeTensorARM);
constexpr OperandRule buffer =
    any.pointer({StorageClass::Workgroup, StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer});
constexpr OperandRule byte_offset = integer.bits(32 | 64);
constexpr OperandRule setting = int32.constant();

constexpr Operation table[] = {
    {Cooperative, {CooperativeMatrixLoadKHR}, Reads, matrix, {pointer.read(), setting, integer}},
    {Cooperative, {CooperativeMatrixStoreKHR}, Writes, no_result, {pointer.written(), matrix, setting, integer}},
    {Cooperative, {CooperativeMatrixMulAddKHR}, Convergent, matrix, {matrix, matrix, matrix}},
    {Cooperative, {CooperativeMatrixGetCoordinateEXT}, Pure, int32.vector(2), {matrix, int32}},
    {Cooperative, {CooperativeMatrixLengthKHR, CooperativeMatrixLengthNV}, Pure, uint32, {type_id}},
    {Cooperative, {CooperativeMatrixLoadNV}, Reads, nv_matrix, {buffer.read(), integer, boolean.constant()}},
    {Cooperative,
     {CooperativeMatrixStoreNV},
     Writes,
     no_result,
     {buffer.written(), nv_matrix, integer, boolean.constant()}},
    {Cooperative, {CooperativeMatrixMulAddNV}, Convergent, nv_matrix, {nv_matrix, nv_matrix, nv_matrix}},
    {Cooperative,
     {CooperativeMatrixConvertNV, CooperativeMatrixTransposeNV},
     Convergent,
     matrix,
     {matrix.like(result, SameComponent)}},
    {Cooperative,
     {CooperativeMatrixReduceNV},
     Writes,
     matrix,
     {matrix.like(result, SameComponent), literal, function_id}},
    {Cooperative, {CooperativeMatrixPerElementOpNV}, Writes, matrix, {same, function_id, any.updated()}},
    {Cooperative, {CooperativeMatrixLoadTensorNV}, Reads, matrix, {buffer.read(), same, layout}},
    {Cooperative, {CooperativeMatrixStoreTensorNV}, Writes, no_result, {buffer.written(), matrix, layout}},
    {Cooperative, {CompositeConstructCoopMatQCOM}, Convergent, matrix, {numbers.scalar().array()}},
    {Cooperative, {CompositeExtractCoopMatQCOM}, Convergent, numbers.scalar().array(), {matrix}},
    {Cooperative, {BitCastArrayQCOM}, Pure, numbers.scalar().array(), {numbers.scalar().array()}},
    {Cooperative, {ExtractSubArrayQCOM}, Pure, numbers.scalar().array(), {same.array(), int32}},

    {Cooperative, {CooperativeVectorLoadNV}, Reads, vector, {buffer.read(), byte_offset}},
    {Cooperative, {CooperativeVectorStoreNV}, Writes, no_result, {buffer.written(), byte_offset, vector}},
    {Cooperative,
     {CooperativeVectorMatrixMulNV},
     Reads,
     vector,
     {vector, setting, buffer.read(), byte_offset, setting, setting, setting, setting, boolean.constant(), integer}},
    {Cooperative,
     {CooperativeVectorMatrixMulAddNV},
     Reads,
     vector,
     {vector, setting, buffer.read(), byte_offset, setting, buffer.read(), byte_offset, setting, setting, setting,
      setting, boolean.constant(), integer}},
    {Cooperative,
     {CooperativeVectorOuterProductAccumulateNV},
     Writes,
     no_result,
     {buffer.updated(), byte_offset, vector, vector.like(2, SameComponent), setting, setting, int32}},
    {Cooperative, {CooperativeVectorReduceSumAccumulateNV}, Writes, no_result, {buffer.updated(), byte_offset, vector}},

    {Tensors, {CreateTensorLayoutNV}, Pure, layout},
    {Tensors,
     {TensorLayoutSetDimensionNV, TensorLayoutSetStrideNV, TensorLayoutSliceNV, TensorLayoutSetClampValueNV,
      TensorLayoutSetBlockSizeNV},
     Pure,
     layout,
     {same, int32}},
    {Tensors, {CreateTensorViewNV}, Pure, view},
    {Tensors, {TensorViewSetDimensionNV, TensorViewSetStrideNV}, Pure, view, {same, int32}},
    {Tensors, {TensorViewSetClipNV}, Pure, view, {same, int32, int32, int32, int32}},

    {Tensors, {TensorReadARM}, Reads, any, {tensor.read(), integer.array()}},
    {Tensors, {TensorWriteARM}, Writes, no_result, {tensor.written(), integer.array(), any}},
    {Tensors, {TensorQuerySizeARM}, Pure, integer, {tensor, integer.constant()}},
    {Tensors, {GraphARM}, Structural, declared_by(TypeGraphARM)},
    {Tensors, {GraphInputARM}, Pure, any, {int32, int32}},
    {Tensors, {GraphSetOutputARM}, Writes, no_result, {any.read(), int32, int32}},
    {Tensors, {GraphEndARM}, Structural},
};

}  // namespace

Table cooperative() { return table; }

}  // namespace spirv::rows
