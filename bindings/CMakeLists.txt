file(GLOB sources CONFIGURE_DEPENDS embind/*.cpp)
add_executable(spirv-inspector ${sources})
set_target_properties(spirv-inspector PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(spirv-inspector PRIVATE core embind)
target_link_options(
  spirv-inspector PRIVATE
  --no-entry
  --emit-tsd=spirv-inspector.d.ts
  -sMODULARIZE -sEXPORT_ES6
  # Node is handed the bytes, so that the glue imports nothing that a bundler would trip over.
  -sENVIRONMENT=web,worker
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile,printErr
  -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
