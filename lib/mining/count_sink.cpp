#include "lib/mining/count_sink.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace sentei {
namespace {

using boost::multiprecision::cpp_int;

/// The subsets of `things` that have from `least` to `most` members.
cpp_int subsets(std::size_t things, std::size_t least, std::size_t most) {
  if (least == 0 && most >= things) return cpp_int(1) << things;
  cpp_int sum = 0;
  cpp_int binomial = 1;
  for (std::size_t members = 0; members <= std::min(most, things); ++members) {
    if (members >= least) sum += binomial;
    binomial = binomial * (things - members) / (members + 1);
  }
  return sum;
}

}  // namespace

std::string CountSink::count() const {
  cpp_int total = 0;
  for (const Writer& writer : writers_) {
    total += writer.singles_;
    for (std::size_t size = 0; size < writer.families_.size(); ++size) {
      const std::size_t least = writer.min_size_ - std::min(size, writer.min_size_);
      for (std::size_t perfect = 0; perfect < writer.families_[size].size(); ++perfect) {
        const std::uint64_t families = writer.families_[size][perfect];
        if (families > 0) total += families * subsets(perfect, least, writer.max_size_ - size);
      }
    }
  }
  return total.str();
}

}  // namespace sentei
