#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "lib/base/buffer.h"

namespace sentei {

/// Stack-like storage for plain values, which never move. Once warm it allocates nothing.
/// Every allocation has a `Buffer`'s slack behind it, until the next one is made.
class Arena {
 public:
  /// The bytes in use, and a place to rewind to.
  using Mark = std::size_t;

  Arena() {
    blocks_.push_back({Bytes(kFirstBlock), 0});
    open(0);
  }

  [[nodiscard]] Mark mark() const { return top_; }

  void rewind(Mark mark) {
    while (mark < block_start_) open(current_ - 1);
    top_ = mark;
  }

  /// Room for up to `count` values, of which `keep` then claims the first few.
  template <class T>
  T* room(std::size_t count) {
    static_assert(alignof(T) <= kAlignment);
    if (top_ + count * sizeof(T) > block_end_) [[unlikely]] {
      advance(count * sizeof(T));
    }
    return reinterpret_cast<T*>(block_ + (top_ - block_start_));
  }

  template <class T>
  void keep(std::size_t count) {
    top_ += round_up(count * sizeof(T));
  }

  template <class T>
  T* allocate(std::size_t count) {
    T* const values = room<T>(count);
    keep<T>(count);
    return values;
  }

  /// On a cache line, so that no vector load straddles two.
  template <class T>
  T* allocate_aligned(std::size_t count) {
    constexpr std::size_t kLine = 64;
    char* const bytes = allocate<char>(count * sizeof(T) + kLine - kAlignment);
    return reinterpret_cast<T*>(bytes + -reinterpret_cast<std::uintptr_t>(bytes) % kLine);
  }

  template <class T>
  T* make(const T& value) {
    return new (allocate<T>(1)) T(value);
  }

  template <class T>
  std::span<T> copy(const Buffer<T>& values) {
    T* const copy = allocate<T>(values.size());
    std::copy(values.begin(), values.end(), copy);
    return {copy, values.size()};
  }

 private:
  static constexpr std::size_t kAlignment = 8;
  static constexpr std::size_t kFirstBlock = 512 << 10;

  struct Block {
    Bytes bytes;
    Mark start;
  };

  static std::size_t round_up(std::size_t size) {
    return (size + kAlignment - 1) & ~(kAlignment - 1);
  }

  void open(std::size_t index) {
    current_ = index;
    block_ = blocks_[index].bytes.data();
    block_start_ = blocks_[index].start;
    block_end_ = block_start_ + blocks_[index].bytes.size();
  }

  [[gnu::noinline]] void advance(std::size_t size) {
    if (current_ + 1 == blocks_.size()) blocks_.emplace_back();
    Block& next = blocks_[current_ + 1];
    if (next.bytes.size() < size) next.bytes = Bytes(round_up(std::max(size, block_end_)));
    // One step past the top, so that a mark taken before this call lies in the earlier block.
    next.start = top_ += kAlignment;
    open(current_ + 1);
  }

  std::vector<Block> blocks_;
  std::size_t current_ = 0;
  char* block_ = nullptr;
  Mark block_start_ = 0;
  Mark block_end_ = 0;
  Mark top_ = 0;
};

}  // namespace sentei
