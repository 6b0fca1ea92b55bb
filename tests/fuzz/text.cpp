#include "exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto assembly = spirv::assemble({reinterpret_cast<const char*>(data), size});
  if (assembly) spirv::exercise(*assembly);
  return 0;
}
