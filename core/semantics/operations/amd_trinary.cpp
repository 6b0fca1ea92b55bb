// These are the rows for SPV_AMD_shader_trinary_minmax.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum AmdTrinaryOp;

constexpr Operation table[] = {
    {Extended, {FMin3AMD, FMax3AMD, FMid3AMD}, Pure, floats, {same, same, same}},
    {Extended,
     {UMin3AMD, UMax3AMD, UMid3AMD, SMin3AMD, SMax3AMD, SMid3AMD},
     Pure,
     ints,
     {matching_ints, matching_ints, matching_ints}},
};

}  // namespace

Table amd_trinary() { return table; }

}  // namespace spirv::rows
