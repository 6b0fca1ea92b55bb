#include "wgsl/syntax/decimal.h"

#include <cmath>
#include <limits>

#include "module/sentence.h"

namespace spirv::wgsl {
namespace {

constexpr double greatest = std::numeric_limits<float>::max();

/// WGSL reads a literal as a double and then rounds it. The margin covers the error in computing that double here.
bool reads_as(double literal, float value) {
  constexpr double margin = 1e-13;
  return literal <= greatest && static_cast<float>(literal * (1 - margin)) == value &&
         static_cast<float>(literal * (1 + margin)) == value;
}

/// `digits` times ten to the `exponent`.
std::string spell(std::uint64_t digits, int exponent) {
  for (; digits % 10 == 0; digits /= 10) ++exponent;
  std::string text;
  append_number(text, digits);
  const int before_point = static_cast<int>(text.size()) + exponent;
  if (before_point > 9 || before_point < -4) {
    if (text.size() > 1) text.insert(1, ".");
    return sentence("{}e{}{}",
                    {text, before_point > 0 ? "" : "-", static_cast<std::uint64_t>(std::abs(before_point - 1))});
  }
  if (exponent >= 0) return text.append(exponent, '0') + ".0";
  return before_point > 0 ? text.insert(before_point, ".") : "0." + std::string(-before_point, '0') + text;
}

}  // namespace

std::string decimal(float value) {
  if (std::signbit(value)) return "-" + decimal(-value);
  if (value == 0) return "0.0";
  // Its nearest decimals are greater than it is, and WGSL refuses those.
  if (value == greatest) return "0x1.fffffep+127";
  int exponent = 0;
  double unit = 1;
  for (; unit * 10 <= value; ++exponent) unit *= 10;
  for (; unit > value; --exponent) unit /= 10;
  for (;; unit /= 10, --exponent) {
    const double digits = std::round(value / unit);
    if (reads_as(digits * unit, value)) return spell(static_cast<std::uint64_t>(digits), exponent);
  }
}

}  // namespace spirv::wgsl
