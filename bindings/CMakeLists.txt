file(GLOB sources CONFIGURE_DEPENDS embind/*.cpp)
add_executable(spirv-inspector ${sources})
set_target_properties(spirv-inspector PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(spirv-inspector PRIVATE core embind)
precompile(spirv-inspector <emscripten/bind.h> <emscripten/val.h>)
target_link_options(
  spirv-inspector PRIVATE
  --no-entry
  # Emscripten expects Binaryen 123, and uses nothing that 121 lacks.
  -Wno-version-check
  --emit-tsd=spirv-inspector.d.ts
  -sMODULARIZE -sEXPORT_ES6
  # Node is handed the bytes, so that the glue imports nothing that a bundler would trip over.
  -sENVIRONMENT=web,worker
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile,printErr
  -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)

# Like functions compress better side by side. The names that sort them stay in a copy, which is of use in a profile.
if(NOT SPIRV_QUICK)
  set(wasm ${CMAKE_BINARY_DIR}/spirv-inspector.wasm)
  set(named ${CMAKE_BINARY_DIR}/with-names.wasm)
  target_link_options(spirv-inspector PRIVATE --profiling-funcs)
  add_custom_command(
    TARGET spirv-inspector POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E rename ${wasm} ${named}
    COMMAND $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt ${named} --enable-simd --enable-bulk-memory --enable-sign-ext
            --enable-nontrapping-float-to-int --reorder-functions-by-name --strip-debug -o ${wasm})
endif()
