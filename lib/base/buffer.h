#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>

#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace sentei {

/// `realloc` that throws, and may give more than `bytes`, which it then raises.
void* reallocate(void* block, std::size_t& bytes);

/// A vector of plain values that leaves new elements unset and grows by `realloc`, so a large one
/// is remapped and never held twice. Wide loads and stores may overrun the end by `kSlack` bytes.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  static constexpr std::size_t kSlack = 128;

  Buffer() = default;
  explicit Buffer(std::size_t size) { resize(size); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { std::free(data_); }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  T& back() { return data_[size_ - 1]; }
  T& operator[](std::size_t i) { return data_[i]; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  const T& operator[](std::size_t i) const { return data_[i]; }

  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  void resize(std::size_t size) {
    if (size > capacity_) [[unlikely]] {
      grow(size);
    }
    size_ = size;
  }

  /// Room for `count` more elements. Write there, then pass the new end to `commit`.
  T* room(std::size_t count) {
    if (size_ + count >= capacity_) [[unlikely]] {
      grow(size_ + count + 1);
    }
    return end();
  }
  void commit(const T* new_end) { size_ = static_cast<std::size_t>(new_end - data_); }

  void push_back(T value) {
    *room(1) = value;
    ++size_;
  }
  void append(std::span<const T> values) {
    commit(std::copy(values.begin(), values.end(), room(values.size())));
  }

 private:
  [[gnu::noinline]] void grow(std::size_t least) {
    std::size_t bytes = std::max(least, 2 * capacity_) * sizeof(T) + kSlack;
    data_ = static_cast<T*>(reallocate(data_, bytes));
    capacity_ = (bytes - kSlack) / sizeof(T);
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

using Bytes = Buffer<char>;

inline std::string_view view(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }
inline void append(Bytes& bytes, std::string_view text) { bytes.append(text); }

/// Copies whole blocks, which beats `memcpy` on short text. Both sides must lie in a `Buffer`, or
/// have as much slack. Returns the end of the copy.
template <std::size_t kBlock = 32>
inline char* copy_blocks(char* to, const char* from, std::size_t size) {
  static_assert(kBlock <= Bytes::kSlack);
  std::size_t at = 0;
  do {
    char block[kBlock];  // The slack of the two sides may overlap.
    std::memcpy(block, from + at, kBlock);
    std::memcpy(to + at, block, kBlock);
    at += kBlock;
  } while (at < size);
  return to + size;
}

}  // namespace sentei
