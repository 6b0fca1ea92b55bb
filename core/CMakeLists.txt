set(headers ${SPIRV_TOOLCHAIN}/include/spirv)
set(generated ${CMAKE_BINARY_DIR}/generated)
file(GLOB generator CONFIGURE_DEPENDS grammar/generate/*.ts)

add_custom_command(
  OUTPUT ${generated}/grammar/enums.h ${generated}/grammar/tables.inc
  COMMAND ${SPIRV_TOOLCHAIN}/bin/node --disable-warning=ExperimentalWarning
          ${CMAKE_CURRENT_SOURCE_DIR}/grammar/generate/main.ts ${headers} ${generated}/grammar
  DEPENDS ${generator}
  COMMENT "Generating the grammar tables")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${sources} ${generated}/grammar/enums.h)
target_include_directories(core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${generated})

if(NOT EMSCRIPTEN)
  # Coverage counters are inert outside a fuzzer, so the tests and the fuzz targets share one build of the core.
  target_compile_options(core PRIVATE -fsanitize=fuzzer-no-link)
endif()
