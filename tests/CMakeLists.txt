find_package(GTest REQUIRED CONFIG PATHS ${SPIRV_TOOLCHAIN} NO_DEFAULT_PATH)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_tests})
target_include_directories(core_tests PRIVATE core)
target_compile_definitions(core_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(core_tests PRIVATE core GTest::gmock GTest::gtest_main)
precompile(core_tests <gmock/gmock.h>)
# The tests' own code is nearly all GoogleTest's templates, which take far longer to optimise than to run.
target_compile_options(core_tests PRIVATE -O0)

# Each other folder with native code, such as the fuzz targets, describes itself.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
