#pragma once

// A corpus that no one process holds, as on Spark. All that passes between processes is packed
// bytes, which only the same build can read.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sentei/options.h"

namespace sentei {

/// The parts as the driver sees them. It is called on the thread that runs the job.
class PartedCorpus {
 public:
  virtual ~PartedCorpus() = default;

  /// Has the workers read their parts with these packed `ReadOptions`, and returns the packed
  /// `ReadingReport` of the whole. `files` are those that were given to `in_parts`.
  virtual std::string read(const std::vector<std::string>& files, const std::string& options) = 0;
  /// Has every part answer, and returns the conclusion for each shard of the answers.
  virtual std::vector<std::string> ask(const std::string& question) = 0;
  /// Writes the rows that `PartListing` gives for this question, in the order of the corpus or of
  /// their keys. It may write none, and leave them on the workers.
  virtual void list_matches(const std::string& question, bool sorts,
                            const std::function<void(std::string_view)>& write) = 0;

  // The rest is optional, and only `mine` calls it.

  /// All the parts, if one process can hold them. The search then takes no rounds.
  virtual std::optional<std::vector<std::string>> gather() { return std::nullopt; }
  /// After `gather`, this tells that the job's table will have no rows, as the search is long. Each
  /// worker is then to run the job on `packed_parts`, with all the parts and its own shard.
  virtual void share_search() {}
  /// Whether it will sort the job's table itself: by this column with missing values last, then by
  /// size, then by pattern. The rows then stream, and the driver need not hold them.
  virtual bool sorts(const std::string& /*column*/, bool /*ascending*/) { return false; }
};

/// For the driver. With this, `mine` leads the search. Any other job checks its options, has the
/// corpus read, and gives its table without rows; the workers then run it on `packed_parts`.
///
/// `files` is empty if the corpus is not in files. A corpus that brings its own two sides is given
/// as the option `against` too. One that brings its own classes needs no option for them.
[[nodiscard]] Data in_parts(std::shared_ptr<PartedCorpus> corpus,
                            const std::vector<std::string>& files = {});

/// For a worker: the records of one or more packed parts. `shard` of `shards` says which pairs of a
/// join, or which patterns, are this worker's. `mine` needs the `report` that `read` gave.
[[nodiscard]] Data packed_parts(std::vector<std::string> parts, std::uint32_t shard = 0,
                                std::uint32_t shards = 1, std::string report = {});

/// These take the options of `join`, without `files`. A join with hashes deals a record once for
/// each band, at most.
[[nodiscard]] std::size_t bands_of_join(const Options& options);
/// The shards that need any of a part's records, each with those records packed.
[[nodiscard]] std::vector<std::pair<std::uint32_t, std::string>> deal_for_join(
    std::string part, const Options& options, std::uint32_t shards);

}  // namespace sentei
