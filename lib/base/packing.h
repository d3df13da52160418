#pragma once

// Values as bytes, for messages between processes and for the small parts of a column file. As
// files hold it, the encoding must not change.

#include <cstdint>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "lib/base/errors.h"

namespace sentei {

/// A struct is packed as the members that its `static auto fields(auto& self)` ties.
template <class T>
concept HasFields = requires(T& value) {
  T::fields(value);
};

/// Takes whole numbers, text, and optionals, pairs, containers and structs of these. Numbers take
/// seven bits a byte, as most are small; in cereal's binary archive, a corpus's labels take over
/// twice the room.
class Packer {
 public:
  template <class... T>
  void operator()(const T&... values) {
    (put(values), ...);
  }
  /// Adds what another has packed.
  void append(const Packer& other) { bytes_ += other.bytes_; }

  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      auto rest = static_cast<std::uint64_t>(value);
      for (; rest >= 0x80; rest >>= 7) bytes_.push_back(static_cast<char>(rest | 0x80));
      bytes_.push_back(static_cast<char>(rest));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      put(value.size());
      bytes_ += value;
    } else if constexpr (HasFields<T>) {
      std::apply(std::ref(*this), T::fields(value));
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      // The type is named, as the elements of a vector<bool> may be proxies.
      for (const auto& element : value) put<typename T::value_type>(element);
    } else if constexpr (requires { value.has_value(); }) {
      put(value.has_value());
      if (value) put(*value);
    } else {
      (*this)(value.first, value.second);
    }
  }

  std::string bytes_;
};

/// Reads back what a `Packer` took, in the same order. Views lie in the bytes.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class... T>
  void operator()(T&... values) {
    ((values = take<T>()), ...);
  }

  template <class T>
  T take() {
    T value{};
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      value = front(number());
    } else if constexpr (HasFields<T>) {
      std::apply(std::ref(*this), T::fields(value));
    } else if constexpr (std::ranges::range<T>) {
      for (auto left = number(); left > 0; --left)
        value.insert(value.end(), take<typename T::value_type>());
    } else if constexpr (requires { value.has_value(); }) {
      if (take<bool>()) value = take<typename T::value_type>();
    } else {
      return {take<std::remove_const_t<typename T::first_type>>(), take<typename T::second_type>()};
    }
    return value;
  }

  [[nodiscard]] bool empty() const { return rest_.empty(); }

 private:
  std::string_view front(std::size_t size) {
    if (size > rest_.size()) [[unlikely]] {
      throw Error("a message between processes is cut short");
    }
    const std::string_view bytes(rest_.data(), size);
    rest_.remove_prefix(size);
    return bytes;
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; true; shift += 7) {
      const auto byte = static_cast<unsigned char>(front(1)[0]);
      value |= std::uint64_t{byte & 0x7FU} << shift % 64;
      if (byte < 0x80) return value;
    }
  }

  std::string_view rest_;
};

template <class... T>
std::string pack(const T&... values) {
  Packer packer;
  packer(values...);
  return packer.take();
}

template <class T>
T unpack(std::string_view bytes) {
  return Unpacker(bytes).take<T>();
}

}  // namespace sentei
