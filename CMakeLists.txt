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

if(EMSCRIPTEN)
  if(SPIRV_QUICK)
    add_compile_options(-O1)
    add_link_options(-O1)
  else()
    add_compile_options(-Os -flto)
    # Inlining more than -Os would, though less than -O3, gives the most speed that the limit on size allows.
    add_link_options(-O3 -flto -Wl,-mllvm,-inline-threshold=150)
    # V8 allocates registers poorly in the huge functions that come of inlining whatever has one caller.
    add_link_options(-Wl,-mllvm,-inline-max-stacksize=128
                     -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=200)
  endif()
  add_compile_options(-msimd128 -fno-exceptions -DNDEBUG)
  add_link_options(-msimd128)
  add_subdirectory(core)
  add_subdirectory(bindings)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
  add_subdirectory(core)
  add_subdirectory(tests)
endif()
