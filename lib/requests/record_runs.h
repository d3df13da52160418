#pragma once

#include <algorithm>
#include <functional>
#include <mutex>
#include <span>

#include "lib/base/threads.h"
#include "lib/formats/held_corpus.h"
#include "lib/requests/part_place.h"

namespace sentei {

/// The records of a held corpus in short runs, which are the pieces of work for threads.
class RecordRuns {
 public:
  /// Gets the share of a pass that is done, on one thread at a time. It may throw, to stop it.
  using Tick = std::function<void(double)>;

  /// Borrows the corpus.
  explicit RecordRuns(const HeldCorpus& corpus, Tick tick = {}, const PartPlace& place = {})
      : corpus_(corpus), tick_(std::move(tick)), place_(place) {}

  [[nodiscard]] const StoredCorpus& columns() const { return *corpus_.columns(); }
  [[nodiscard]] const PartPlace& place() const { return place_; }
  [[nodiscard]] std::size_t count() const { return (corpus_.size() + kLength - 1) / kLength; }
  [[nodiscard]] std::span<const RecordId> operator[](std::size_t run) const {
    const std::span<const RecordId> rest = std::span(corpus_.records()).subspan(run * kLength);
    return rest.first(std::min(rest.size(), kLength));
  }

  /// Calls `body` for each run, in parallel and in no fixed order.
  void for_each(const std::function<void(std::size_t)>& body) const {
    std::mutex mutex;
    std::size_t done = 0;
    for_each_in_parallel(count(), [&](std::size_t run) {
      body(run);
      const std::scoped_lock lock(mutex);
      if (tick_) tick_(static_cast<double>(++done) / static_cast<double>(count()));
    });
  }

 private:
  static constexpr std::size_t kLength = 256;

  const HeldCorpus& corpus_;
  Tick tick_;
  PartPlace place_;
};

}  // namespace sentei
