# The driver is not built with sanitizers, and they would only slow its compiler and report its leaks.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror;-Wno-missing-designated-field-initializers"
                                    LINK_OPTIONS "")

add_executable(vulkan_runner device.cpp job.cpp main.cpp resource.cpp)
target_include_directories(vulkan_runner SYSTEM PRIVATE ${SPIRV_REFERENCE}/include)
target_link_libraries(vulkan_runner PRIVATE ${SPIRV_REFERENCE}/lib/libvulkan.so)
