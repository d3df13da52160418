#pragma once

// Reading one input in several processes, with the result that one process would have.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lib/formats/pipeline/chunk_parser.h"
#include "lib/formats/pipeline/portion.h"

namespace sentei {

/// Cuts files into portions at record boundaries. A portion does not know at first what came before
/// it. Where that matters, all are read once alone, placed, and read again.
class SplitInput {
 public:
  /// Throws `UsageError` for standard input or a pipe, which only one process can read. With no
  /// paths, the options must name the format, and the caller gives each portion its ranges and
  /// says whether they hold raw text.
  SplitInput(const std::vector<std::string>& paths, ReadOptions options,
             bool holds_raw_text = false);

  [[nodiscard]] const Portion& whole() const { return whole_; }
  [[nodiscard]] std::uint64_t bytes() const;
  /// False if portions read alone give the right records, unless there is a fault to report.
  [[nodiscard]] bool needs_places() const;

  /// Of about equal size, in order. A file stays whole if it is compressed or has an `encoding`, or
  /// if its record boundaries cannot be told without reading from its start.
  [[nodiscard]] std::vector<Portion> cut(std::size_t count) const;

  /// `ends` are the places at which reading each alone ended.
  void place(std::span<Portion> portions, std::span<const ReadingPlace> ends) const;

 private:
  Portion whole_;
  std::vector<std::uint64_t> sizes_;
};

/// Reads a portion on one thread, in parts of bounded size.
class PartReader {
 public:
  /// A part ends with the first chunk that brings its nodes and records to `most_nodes`.
  PartReader(Portion portion, std::size_t most_nodes);
  PartReader(const PartReader&) = delete;
  PartReader& operator=(const PartReader&) = delete;

  /// The next part, which has at least one record. It throws as `read_corpus` does.
  [[nodiscard]] std::optional<Forest> next();
  /// With `ReadOptions::keeps_rows`, this takes the place of `next`, and packs a `StoredPart`.
  [[nodiscard]] std::optional<std::string> next_stored();
  [[nodiscard]] bool keeps_rows() const { return writer_.has_value(); }

  [[nodiscard]] const ReadingReport& report() const { return assembler_.report(); }
  [[nodiscard]] const ReadingPlace& place() const { return assembler_.place(); }

 private:
  /// False at the end of the portion.
  bool read_chunk();

  Portion portion_;
  std::size_t most_nodes_;
  ChunkReader chunks_;
  ChunkParser parser_;
  std::optional<CorpusWriter> writer_;
  CorpusAssembler assembler_;
};

/// The line on which each record starts, valid or not, counted from the start of the portion.
/// Throws `Error` if reading cannot go on.
[[nodiscard]] std::vector<Total> record_lines(Portion portion);

}  // namespace sentei
