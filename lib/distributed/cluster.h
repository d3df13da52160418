#pragma once

// The whole of what mining in parts asks of Spark, or of any other way to reach the parts.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lib/mining/kind.h"

namespace sentei {

/// The sum of what some parts say to one question. Parts, and the shards of other answers, must be
/// added in the order of the corpus.
class Answer {
 public:
  virtual ~Answer() = default;

  /// `part` is from `pack_forest`.
  virtual void add_part(std::string_view part) = 0;
  /// Splits it, so that each of several processes can sum one shard of all answers.
  [[nodiscard]] virtual std::vector<std::string> shards(std::size_t count) const = 0;
  virtual void add_shard(std::string_view shard) = 0;
  /// Once every part is in: what the asker needs of it.
  [[nodiscard]] virtual std::string conclude() const = 0;
};

/// A question is packed after its topic.
enum class Topic : std::uint8_t { kLabels, kPatterns, kDetails };

using KindLookup = const Kind& (*)(std::string_view name);

/// An empty answer.
[[nodiscard]] std::unique_ptr<Answer> start_answer(std::string_view question,
                                                   KindLookup kind_named);

class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Has every part answer, and returns the conclusion for each shard.
  virtual std::vector<std::string> ask(const std::string& question) = 0;
};

}  // namespace sentei
