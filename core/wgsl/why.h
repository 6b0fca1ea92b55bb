#pragma once

#include "module/reason.h"

// These are the codes of all the reasons for which an instruction may not be stated in WGSL: what WGSL lacks, its
// limits, and the faults of a broken module.

namespace spirv::wgsl::why {

inline constexpr ReasonCode decoration{"WGSL has no decoration {}"};
/// The first part is one of the subjects that follow.
inline constexpr ReasonCode feature{"{} needs the optional feature {}; ask for it with the features option"};
inline constexpr ReasonCode the_built_in{"the built-in {}"};
inline constexpr ReasonCode the_format{"a storage texture of the format {}"};
inline constexpr ReasonCode second_blend_source{"a second blend source"};
inline constexpr ReasonCode subgroup_operation{"a subgroup operation"};

// Types
inline constexpr ReasonCode late_type{"its type is not declared before it is used"};
inline constexpr ReasonCode no_value{"it has no value"};
inline constexpr ReasonCode float_encoding{"WGSL has no {} floats"};
inline constexpr ReasonCode integer_width{"WGSL has no {}-bit integers"};
inline constexpr ReasonCode float_width{"WGSL has no {}-bit floats"};
inline constexpr ReasonCode vector_shape{"WGSL has no vector or matrix of this shape"};
inline constexpr ReasonCode runtime_array{"WGSL has runtime arrays only at the end of a storage buffer"};
inline constexpr ReasonCode array_length{"the length of its array is not a positive number that is known in advance"};
inline constexpr ReasonCode long_array{"outside storage, an array has at most 65,535 elements"};
inline constexpr ReasonCode long_struct{"a struct has at most 16,383 members"};
inline constexpr ReasonCode large_type{"its type is larger than 2 GiB"};
inline constexpr ReasonCode deep_type{"its type nests more than 32 deep"};
inline constexpr ReasonCode physical_pointer{"WGSL has no physical pointers"};
inline constexpr ReasonCode pointer_as_value{"WGSL cannot store, return, compare or choose between pointers"};
inline constexpr ReasonCode texture_as_value{
    "WGSL cannot put textures or samplers in an array, a struct or a variable, or choose between them"};
inline constexpr ReasonCode nothing_like{"WGSL has nothing like {}"};

// Layout
inline constexpr ReasonCode overlap{"its members or elements overlap, or are less aligned than their scalars"};
inline constexpr ReasonCode large_layout{"it is larger than 2 GiB"};
inline constexpr ReasonCode boolean_in_buffer{"a buffer cannot hold a boolean"};
inline constexpr ReasonCode half_in_buffer{
    "16-bit floats in a buffer need the optional feature shader-f16; ask for it with the f16 option"};
inline constexpr ReasonCode no_stride{"an array or matrix in it has no stride"};
inline constexpr ReasonCode no_offset{"a member of it has no offset"};
inline constexpr ReasonCode unfit_elements{"WGSL has no array of such elements"};

// Constants, variables and resources
inline constexpr ReasonCode non_finite_override{"an override cannot default to infinity or NaN"};

inline constexpr ReasonCode constant_type{"its type does not suit it"};
inline constexpr ReasonCode untyped_variable{"WGSL has no untyped variables"};
inline constexpr ReasonCode variable_storage{"WGSL has no such variable in {} storage"};
inline constexpr ReasonCode local_storage{"a variable in a function needs Function storage"};
inline constexpr ReasonCode workgroup_initializer{"workgroup memory can start only as zeros"};
inline constexpr ReasonCode workgroup_aliases{"WGSL cannot lay workgroup variables over each other"};
inline constexpr ReasonCode resource_initializer{"a resource cannot have an initializer"};
inline constexpr ReasonCode resource_array{
    "WGSL has no arrays of resources, and only one of at most 16 is split into its elements"};
inline constexpr ReasonCode resource_choice{
    "WGSL has no arrays of resources, and this use of one cannot be spelled out element by element"};
inline constexpr ReasonCode texture_array{
    "WGSL has no arrays of textures or samplers, and this one is not split into its elements"};
inline constexpr ReasonCode buffer_array{"WGSL has no arrays of buffers"};
inline constexpr ReasonCode written_alias{
    "it shares its binding with another variable, and WebGPU forbids aliases of what is written"};
inline constexpr ReasonCode large_binding{"its set or binding is too large for WebGPU"};

// Entry points, and their inputs and outputs
inline constexpr ReasonCode stage{"WGSL has no {} stage"};
inline constexpr ReasonCode entry_signature{"an entry point must be a function that takes and returns nothing"};
inline constexpr ReasonCode execution_mode{"WGSL has no execution mode {}"};
inline constexpr ReasonCode malformed_modes{"the execution modes are malformed"};
inline constexpr ReasonCode no_workgroup_size{"a compute shader needs a workgroup size"};
inline constexpr ReasonCode workgroup_size{"a workgroup size must be positive, and simple enough for an override"};
inline constexpr ReasonCode blend_sources{
    "with a second blend source, the only outputs are two of one type at location 0"};
inline constexpr ReasonCode unannounced_depth{"its entry point writes the depth without the mode DepthReplacing"};

inline constexpr ReasonCode many_stage_items{"the stage has too many inputs or outputs"};
inline constexpr ReasonCode stage_item_type{
    "an input or output must be a number at a location, in a vertex or fragment shader"};
inline constexpr ReasonCode shared_location{
    "it shares its location with a variable that overlaps it, or that differs in type or interpolation"};
inline constexpr ReasonCode built_in{"WGSL has no built-in {} here"};
inline constexpr ReasonCode built_in_type{"its type does not suit the built-in {}"};
inline constexpr ReasonCode repeated_built_in{"another variable is the same built-in"};
inline constexpr ReasonCode point_size{"WebGPU's points are always one pixel wide"};

// What only some stages have. The part is the stage.
inline constexpr ReasonCode workgroup_memory_in{"WGSL has no workgroup memory in a {} shader"};
inline constexpr ReasonCode written_buffers_in{"WGSL has no writable storage buffers in a {} shader"};
inline constexpr ReasonCode written_textures_in{"WGSL has no writable storage textures in a {} shader"};
inline constexpr ReasonCode derivatives_in{"WGSL has no derivatives in a {} shader"};
inline constexpr ReasonCode implicit_level_in{"WGSL has no implicit level of detail in a {} shader"};
inline constexpr ReasonCode input_attachments_in{"WGSL has no input attachments in a {} shader"};
inline constexpr ReasonCode discard_in{"WGSL has no discard in a {} shader"};
inline constexpr ReasonCode barriers_in{"WGSL has no barriers in a {} shader"};
inline constexpr ReasonCode subgroups_in{"WGSL has no subgroup operations in a {} shader"};

// Functions and control flow
inline constexpr ReasonCode imported{"it is imported, and WGSL cannot link"};
inline constexpr ReasonCode recursion{"WGSL has no recursion"};
inline constexpr ReasonCode many_parameters{"a function has at most 255 parameters"};
inline constexpr ReasonCode parameter_storage{"WGSL has no pointers to {} storage"};
inline constexpr ReasonCode not_a_function{"what it calls is not a function"};
inline constexpr ReasonCode argument_count{"it has the wrong number of arguments"};
inline constexpr ReasonCode return_type{"the function returns another type"};
inline constexpr ReasonCode no_return_value{"the function has to return a value"};
inline constexpr ReasonCode texture_argument{
    "the texture or sampler that it passes has another WGSL type than the parameter"};
inline constexpr ReasonCode pointer_argument{"the pointer that it passes has another WGSL type than the parameter"};
inline constexpr ReasonCode component_argument{
    "WGSL cannot pass a pointer to a vector's component or into a row-major matrix"};
inline constexpr ReasonCode aliased_arguments{"the function would reach one variable in two ways, which WGSL forbids"};
inline constexpr ReasonCode unstructured{"control flow is not structured here, and WGSL has no goto"};
inline constexpr ReasonCode deep_flow{"control flow nests deeper than WGSL allows"};
inline constexpr ReasonCode deep_statement{"it nests deeper than WGSL allows"};
inline constexpr ReasonCode return_in_continuing{"WGSL cannot return from a continuing block"};
inline constexpr ReasonCode no_terminator{"the block has no terminator"};
inline constexpr ReasonCode not_a_block{"it branches to something that is not a block of its function"};
inline constexpr ReasonCode repeated_case{"two of its cases have the same value"};
inline constexpr ReasonCode many_cases{"a switch has at most 16,383 cases"};

// Instructions and their operands
inline constexpr ReasonCode malformed{"the instruction is malformed"};
inline constexpr ReasonCode malformed_or_unknown{"the instruction is malformed or unknown"};
inline constexpr ReasonCode cut_short{"the module is cut short after this instruction"};
inline constexpr ReasonCode defined_twice{"{} is defined twice"};
inline constexpr ReasonCode not_dominated{"the definition of {} does not dominate this use"};
inline constexpr ReasonCode unusable_operand{"{} has no value here that WGSL can use in this way"};
inline constexpr ReasonCode operand_type{"{} does not have the type that is needed here"};
inline constexpr ReasonCode operand_types{"its operands do not have the types that it needs"};
inline constexpr ReasonCode group_scope{"WGSL's group operations work only on a subgroup"};
inline constexpr ReasonCode group_operation{"WGSL has no {} form of this operation"};
inline constexpr ReasonCode quad_member{"WGSL needs a constant to pick an invocation of a quad"};
inline constexpr ReasonCode opencl{"OpenCL's functions are not translated"};

// Arithmetic and conversions
inline constexpr ReasonCode not_a_pair{"its result is not a pair"};
inline constexpr ReasonCode not_an_integer_pair{"its result is not a pair of integers"};
inline constexpr ReasonCode not_a_vector{"its result is not a vector"};
inline constexpr ReasonCode not_a_matrix{"its result is not a matrix"};
inline constexpr ReasonCode not_a_square_matrix{"its result is not a square matrix"};
inline constexpr ReasonCode derivative_type{"WGSL takes derivatives only of 32-bit floats"};
inline constexpr ReasonCode different_shapes{"its operand and its result differ in shape"};
inline constexpr ReasonCode half_cast{
    "this cast needs the optional feature shader-f16; ask for it with the f16 option"};
inline constexpr ReasonCode cast_size{"WGSL casts only between numbers of one size"};

// Composites and pointers
inline constexpr ReasonCode index_outside{"an index lies outside the composite"};
inline constexpr ReasonCode index_type{"an index is not a 32-bit integer"};
inline constexpr ReasonCode part_type{"the part that it picks has another type"};
inline constexpr ReasonCode constituents{"its constituents do not make up its type"};
inline constexpr ReasonCode many_constituents{"a constructor takes at most 32,767 arguments"};
inline constexpr ReasonCode shuffled_types{"it needs vectors of one scalar type"};
inline constexpr ReasonCode shuffled_count{"its components do not make up its type"};
inline constexpr ReasonCode extracted_type{"its operand is not a vector of its result"};
inline constexpr ReasonCode unknown_variable{"WGSL can follow only a pointer into a known variable"};
inline constexpr ReasonCode operand_not_a_pointer{"its operand is not a typed pointer"};
inline constexpr ReasonCode result_not_a_pointer{"its result is not a pointer"};
inline constexpr ReasonCode pointee_type{"its pointer points to another type"};
inline constexpr ReasonCode copied_types{"its pointers point to different types"};
inline constexpr ReasonCode no_such_member{"its operand has no such member"};
inline constexpr ReasonCode not_a_runtime_array{"the member is not a runtime array"};
inline constexpr ReasonCode read_only{"it writes to memory that WGSL can only read"};

// Atomics and barriers
inline constexpr ReasonCode atomic_place{
    "WGSL's atomics are 32-bit integers in a storage buffer or in workgroup memory"};
inline constexpr ReasonCode atomic_signedness{"WGSL compares atomics only with the signedness of their type"};
inline constexpr ReasonCode atomic_ordering{"WGSL's atomics are relaxed, and this one orders other memory"};
inline constexpr ReasonCode barrier_scope{"WGSL's barriers wait for exactly one workgroup"};
inline constexpr ReasonCode fence_scope{"WGSL cannot order memory between workgroups"};
inline constexpr ReasonCode divergent_barrier{
    "WGSL allows a barrier only where it can prove that every invocation arrives"};

// Textures
inline constexpr ReasonCode not_an_image{"its operand is not an image"};
inline constexpr ReasonCode not_a_sampler{"its second operand is not a sampler"};
inline constexpr ReasonCode texture_dimension{"WGSL has no texel buffers or rectangle textures"};
inline constexpr ReasonCode texel_width{"WGSL's texels have 32-bit components"};
inline constexpr ReasonCode arrayed_texture{
    "WGSL has array textures only in 2D and as cubes, and none that is multisampled"};
inline constexpr ReasonCode multisampled_texture{"WGSL's multisampled textures are 2D, and are not storage textures"};
inline constexpr ReasonCode depth_texture{"WGSL compares depths only in 2D and cube textures of floats"};
inline constexpr ReasonCode cube_storage{"WGSL has no cube storage textures"};
inline constexpr ReasonCode storage_format{"WGSL has no storage textures of the format {}"};
inline constexpr ReasonCode open_format{
    "a storage texture must state its format; give one with the imageFormats option"};
inline constexpr ReasonCode read_write_format{"WebGPU cannot both read and write a storage texture of the format {}"};
inline constexpr ReasonCode not_sampled{"WGSL cannot sample this image"};
inline constexpr ReasonCode sampled_integers{"WGSL cannot sample a texture of integers"};
inline constexpr ReasonCode compares_and_filters{"in WGSL, one sampler cannot both compare depths and filter"};
inline constexpr ReasonCode compares_colours{"WGSL compares only depth textures"};
inline constexpr ReasonCode compared_level{
    "WGSL compares depths only at the implicit level without bias, or at level 0"};
inline constexpr ReasonCode depth_level{"WGSL samples a depth texture only at a whole level"};
inline constexpr ReasonCode bias_or_gradients{"WGSL samples depth and 1D textures with neither bias nor gradients"};
inline constexpr ReasonCode texel_offset{"WGSL's offsets are constants from -8 to 7, for 2D and 3D textures"};
inline constexpr ReasonCode image_operands{"WGSL has no minimum level, several offsets or coherent texels"};
inline constexpr ReasonCode few_coordinates{"it has too few coordinates"};
inline constexpr ReasonCode coordinate_type{"its coordinates are not 32-bit integers"};
inline constexpr ReasonCode projective_array{"an array texture has no projective coordinates"};
inline constexpr ReasonCode gathered_level{"WGSL gathers only from level 0 of a 2D or cube texture"};
inline constexpr ReasonCode gathered_component{"WGSL gathers only a constant component that the texture has"};
inline constexpr ReasonCode cube_load{"WGSL cannot load from a cube texture"};
inline constexpr ReasonCode storage_read{"WGSL cannot read this storage texture in this way"};
inline constexpr ReasonCode storage_write{"WGSL writes only to level 0 of a storage texture"};
inline constexpr ReasonCode not_an_attachment{"its image is not an input attachment of the module"};
inline constexpr ReasonCode attachment_position{"an input attachment is read only at the fragment's own position"};
inline constexpr ReasonCode written_texel{"its texel does not suit the texture"};
inline constexpr ReasonCode texture_result{"its result does not suit the texture"};
inline constexpr ReasonCode texture_query{"WGSL cannot ask this of such a texture"};

}  // namespace spirv::wgsl::why
