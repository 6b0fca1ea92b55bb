#pragma once

#include <string>

namespace spirv::wgsl {

/// The shortest WGSL literal that gives a finite float. `std::to_chars` would add 100 KB to the WebAssembly.
std::string decimal(float value);

}  // namespace spirv::wgsl
