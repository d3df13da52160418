#pragma once

// What a `PartedCorpus` is built from: cutting the input into portions, reading each into parts,
// and summing the parts' answers. Options, portions, places, reports and parts are packed bytes.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/results/batch.h"

namespace sentei {

class Answer;
class PartLines;
class PartReader;
class SplitInput;

/// The driver's view of the input. With no files, each portion is to be filled by `with_rows`.
class Portions {
 public:
  /// The first two arguments are those of `PartedCorpus::read`. The last tells of the rows.
  Portions(const std::vector<std::string>& files, std::string_view options,
           bool holds_raw_text = false);

  [[nodiscard]] std::uint64_t bytes() const;
  /// Whether the portions must be read once alone, placed, and read again.
  [[nodiscard]] bool needs_places() const;
  [[nodiscard]] std::vector<std::string> cut(std::size_t count) const;
  /// `ends` are the places at which reading each portion alone ended.
  [[nodiscard]] std::vector<std::string> place(const std::vector<std::string>& portions,
                                               const std::vector<std::string>& ends) const;
  /// The report on the whole and its number of nodes. Throws `Error` for a fault of the whole.
  [[nodiscard]] std::pair<std::string, std::uint64_t> conclude(
      const std::vector<std::string>& reports) const;

 private:
  std::shared_ptr<const SplitInput> input_;
};

/// Records that a worker has spooled to its disk, so that it need not hold them all.
struct SpooledRows {
  std::string path;
  std::uint64_t begin = 0;  ///< What lies before this is a sample that sets columns or separators.
  std::string name;         ///< For messages.
  std::string class_name;   ///< Of all the records, or empty.
  bool continues = false;   ///< Whether they go on with the document of the portion before.
  std::vector<std::string> classes;  ///< Of each record, or empty.
};

[[nodiscard]] std::string with_rows(std::string_view portion, const SpooledRows& rows);
/// The line on which each record starts, valid or not, counted from the start of the portion.
[[nodiscard]] std::vector<std::uint64_t> lines_of_records(std::string_view portion);
[[nodiscard]] std::uint64_t records_before(std::string_view portion);

/// The format that a file with this text is read as, for a kind of pattern. `named` is the option
/// `from`, or empty. Throws `Error` if none fits.
[[nodiscard]] std::string format_of_text(std::string_view kind, std::string_view text,
                                         const std::string& named);

/// Reads a portion on one thread, in parts of about `most_nodes` nodes.
class PortionReader {
 public:
  PortionReader(std::string_view portion, std::size_t most_nodes);
  ~PortionReader();

  [[nodiscard]] std::optional<std::string> next();
  /// The number of the latest record that was met.
  [[nodiscard]] std::uint64_t records() const;
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::string report() const;

 private:
  std::unique_ptr<PartReader> reader_;
};

/// The sum of what some parts say to a question of `PartedCorpus::ask`. Parts, and the shards of
/// other answers, must be added in the order of the corpus.
class PartsAnswer {
 public:
  explicit PartsAnswer(std::string_view question);
  ~PartsAnswer();

  void add_part(std::string_view part);
  /// Splits it, so that each of several processes can sum one shard of all answers.
  [[nodiscard]] std::vector<std::string> shards(std::size_t count) const;
  void add_shard(std::string_view shard);
  [[nodiscard]] std::string conclude() const;

 private:
  std::unique_ptr<Answer> answer_;
};

/// One part's rows for a question of `PartedCorpus::list_matches`.
class PartListing {
 public:
  PartListing(std::string_view question, std::string_view part);
  ~PartListing();

  /// The next few rows, or none at the end. If they are to be sorted, each comes alone, after its
  /// key. Otherwise they come joined, after an empty key.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> next();
  /// The values of such rows, if the driver's job keeps its results as values.
  [[nodiscard]] Batch batch_of(std::string_view rows) const;

 private:
  std::unique_ptr<PartLines> lines_;
};

}  // namespace sentei
