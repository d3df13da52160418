#pragma once

#include <cstddef>
#include <string_view>

#include "lib/base/buffer.h"

namespace sentei {

/// Strings stored end to end in one buffer. Adding one invalidates the views of the others.
class StringList {
 public:
  StringList() { starts_.push_back(0); }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  std::string_view operator[](std::size_t i) const {
    return {bytes_.data() + starts_[i], starts_[i + 1] - starts_[i]};
  }

  void push_back(std::string_view text) {
    append(bytes_, text);
    starts_.push_back(bytes_.size());
  }

  void clear() {
    bytes_.clear();
    starts_.resize(1);
  }

 private:
  Bytes bytes_;
  Buffer<std::size_t> starts_;
};

}  // namespace sentei
