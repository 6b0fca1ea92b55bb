cmake_minimum_required(VERSION 3.30)
project(spirv_inspector LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(SPIRV_TOOLCHAIN "" CACHE PATH "The prefix that holds SPIRV-Headers, Node and GoogleTest")
set(SPIRV_REFERENCE "" CACHE PATH "The prefix that holds the Vulkan loader, for tests")
option(SPIRV_QUICK "Optimise the WebAssembly less, to build it sooner" OFF)

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)

# Parsing the same headers is most of the time that a small source file takes, so they are parsed once for each target.
# Such a header's bytes differ from one checkout to the next. Given a .sum file, ccache hashes that in their place, and
# still sees the headers' text through the preprocessor.
add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
function(precompile target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <bit> <charconv> <cmath> <map> <numeric> <ranges>
                            <unordered_map> <analysis/facts.h> <module/sentence.h> ${ARGN})
  file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum CONTENT ${target})
  # The header itself holds absolute paths, so an option that differs keeps ccache from lending it to another checkout.
  string(MD5 checkout ${CMAKE_BINARY_DIR})
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.cxx
                              PROPERTIES COMPILE_OPTIONS -frandom-seed=${checkout})
endfunction()

# Compiles these sources as one. scripts/batches.ts chooses them. A source with options of its own stays apart.
function(batch first)
  string(MAKE_C_IDENTIFIER ${first} group)
  set_source_files_properties(${ARGV} DIRECTORY ${batched} PROPERTIES UNITY_GROUP ${group})
endfunction()

if(EMSCRIPTEN)
  if(SPIRV_QUICK)
    add_compile_options(-O1)
    add_link_options(-O1)
  else()
    add_compile_options(-Oz -flto)
    add_link_options(-O3 -flto)
    # V8 allocates registers poorly in the huge functions that come of inlining whatever has one caller.
    add_link_options(-Wl,-mllvm,-inline-max-stacksize=128)
    # Packing cuts the runs of zeros out of the data, which compresses better with them in.
    add_link_options(-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=200,--skip-pass=memory-packing)
  endif()
  add_compile_options(-msimd128 -fno-exceptions -fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0 -DNDEBUG)
  add_link_options(-msimd128 -fno-rtti)
  add_subdirectory(core)
  add_subdirectory(bindings)
  set(batched core bindings)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
  add_subdirectory(core)
  add_subdirectory(tests)
  set(batched core)
endif()

include(${CMAKE_BINARY_DIR}/batches.cmake OPTIONAL)
