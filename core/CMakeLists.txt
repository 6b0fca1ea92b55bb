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

if(EMSCRIPTEN AND NOT SPIRV_QUICK)
  # The default is -Os. What runs for every word of a module gets -O3, and what runs once or only builds messages
  # gets -Oz, which together meet both the benchmark's speeds and its limit on size.
  set(hot ${sources})
  list(FILTER hot INCLUDE REGEX
       "/(module/(reader|operand_decoder|text_buffer)|text/(name_table|lexer|symbols|operand_encoder|assembler|integers|decimal|operand_writer|disassembler))\\.cpp$")
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O3)
  set(cold ${sources})
  list(FILTER cold INCLUDE REGEX "/(analysis/checks/.*|inspect/.*|text/(syntax_errors|synopsis))\\.cpp$")
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Oz)
endif()

if(NOT EMSCRIPTEN)
  # Coverage counters are inert outside a fuzzer, so the tests and the fuzz targets share one build of the core.
  target_compile_options(core PRIVATE -fsanitize=fuzzer-no-link)
endif()
