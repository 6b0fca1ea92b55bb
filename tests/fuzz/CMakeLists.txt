add_library(fuzz_exercise OBJECT exercise.cpp)
target_link_libraries(fuzz_exercise PUBLIC core)

foreach(kind bytes text)
  add_executable(fuzz_${kind} ${kind}.cpp)
  target_link_libraries(fuzz_${kind} PRIVATE fuzz_exercise)
  target_link_options(fuzz_${kind} PRIVATE -fsanitize=fuzzer)
endforeach()
