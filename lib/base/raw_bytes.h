#pragma once

// Plain values as the bytes that memory holds, for keys and for streams within one process.

#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

namespace sentei {

template <class T>
std::string_view bytes_of_all(std::span<const T> values) {
  static_assert(std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>);
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
std::string_view bytes_of(const T& value) {
  return bytes_of_all<T>({&value, 1});
}

/// Removes a value from the front.
template <class T>
T take_value(std::string_view& bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

}  // namespace sentei
