set(headers ${SPIRV_TOOLCHAIN}/include/spirv)
set(generated ${CMAKE_BINARY_DIR}/generated)
file(GLOB generator CONFIGURE_DEPENDS grammar/generate/*.ts)

add_custom_command(
  OUTPUT ${generated}/grammar/enums.h ${generated}/grammar/tables.inc ${generated}/grammar/requirements.inc
         ${generated}/grammar/named_operands.inc
  COMMAND ${SPIRV_TOOLCHAIN}/bin/node --disable-warning=ExperimentalWarning
          ${CMAKE_CURRENT_SOURCE_DIR}/grammar/generate/main.ts ${headers} ${generated}/grammar
  DEPENDS ${generator}
  COMMENT "Generating the grammar tables")

add_custom_target(grammar DEPENDS ${generated}/grammar/enums.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC)
target_include_directories(core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${generated})
add_dependencies(core grammar)
precompile(core)

# Takes the sources that the patterns match out of `sources`, and compiles them into the core at another level.
function(optimise level)
  list(JOIN ARGN "|" pattern)
  set(chosen ${sources})
  list(FILTER chosen INCLUDE REGEX "/core/(${pattern})\\.cpp$")
  list(REMOVE_ITEM sources ${chosen})
  set(sources ${sources} PARENT_SCOPE)
  add_library(core${level} OBJECT ${chosen})
  target_include_directories(core${level} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${generated})
  target_compile_options(core${level} PRIVATE ${level})
  add_dependencies(core${level} grammar)
  precompile(core${level})
  target_sources(core PRIVATE $<TARGET_OBJECTS:core${level}>)
endfunction()

# The default is -Oz. Only what a profile of the benchmark shows gets more, which meets its speeds and its limit on size.
if(EMSCRIPTEN AND NOT SPIRV_QUICK)
  optimise(-O3
           "module/(reader|operand_decoder|text_buffer)"
           "text/(name_table|lexer|symbols|operand_encoder|assembler|integers|decimal|operand_writer|disassembler)"
           "run/(steps|accesses|races|lane_steps|image_steps|images)")
  optimise(-O2
           "grammar/grammar"
           "module/(sections|module|uses|adjacency|annotations)"
           "semantics/types"
           "text/(id_names|suggested_names)"
           "analysis/(flow_graph|dominators|block_order|declarations)"
           "validate/(rules|form/(ids|sections)|flow/dominance|instructions/rows|memory/memory_operands)"
           "transform/optimize/draft")
  optimise(-Os
           "(grammar|module)/.*"
           "text/(labels|literals|floats|spellings|line_map)"
           "semantics/(type|constants?|operation|scalars)"
           "analysis/(structure|value_scan|minimal_rule|values|facts|effects|declaration_order|entry_points|reached_code)"
           "validate/(context|form/(encoding|kinds|function_layout)|instructions/subject|memory/(accesses|variables))"
           "transform/(edits|variable_uses|private_to_local|passes|optimize/(commit|flow|renaming))"
           "wgsl/(syntax/.*|flow/(block_writer|structured)|program/(usage|types|program)|operations/(dispatch|body))"
           "run/(machine|dispatch)")
endif()
target_sources(core PRIVATE ${sources})

if(NOT EMSCRIPTEN)
  # Coverage counters are inert outside a fuzzer, so the tests and the fuzz targets share one build of the core.
  target_compile_options(core PRIVATE -fsanitize=fuzzer-no-link)
endif()
