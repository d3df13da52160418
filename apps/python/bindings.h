#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <vector>

namespace sentei::python {

namespace nb = nanobind;

void bind_commands(nb::module_& module);
void bind_columns(nb::module_& module);
void bind_parts(nb::module_& module);

using ByteStrings = std::vector<nb::bytes>;

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline nb::bytes to_python(std::string_view bytes) { return nb::bytes(bytes.data(), bytes.size()); }

inline ByteStrings to_python(const std::vector<std::string>& strings) {
  ByteStrings converted;
  for (const std::string& one : strings) converted.push_back(to_python(one));
  return converted;
}

inline std::vector<std::string> from_python(const ByteStrings& strings) {
  std::vector<std::string> converted;
  converted.reserve(strings.size());
  for (const nb::bytes& one : strings) converted.emplace_back(view_of(one));
  return converted;
}

}  // namespace sentei::python
