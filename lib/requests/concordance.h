#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lib/corpus/forest.h"
#include "lib/requests/features.h"
#include "lib/results/table.h"

namespace sentei {

/// How matches are listed. The names follow the options of `find` and `query`.
struct ConcordanceOptions {
  std::optional<std::size_t> context;
  std::string sort_by;  ///< left, match or right.
  std::optional<std::size_t> sample;
  std::optional<std::size_t> seed;
  std::vector<std::string> columns;

  /// Whether the text is cut into the columns `left`, `match` and `right`.
  [[nodiscard]] bool cuts_text() const { return context || !sort_by.empty(); }

  static auto fields(auto& self) {
    return std::tie(self.context, self.sort_by, self.sample, self.seed, self.columns);
  }
};

/// The table of matches in their text. Lines are made on any thread, and then taken in order.
class Concordance {
 public:
  using Write = std::function<void(std::string_view)>;
  using Fill = std::function<void(Table::Row&)>;

  /// The caller's own columns, which stand before the words and after the text.
  struct Layout {
    std::vector<ColumnHeading> before;
    std::vector<ColumnHeading> after;
    /// These keys of metadata come last. They need the columns of a corpus.
    std::vector<std::string> metadata;
    const StoredCorpus* corpus = nullptr;
    PartPlace place;
  };

  struct Line {
    Count number;  ///< Of the record, from 1.
    std::string_view id;
    const Forest& forest;
    RecordId record;  ///< In the forest.
    std::span<const NodeId> words;
    Fill before;
    Fill after;
  };

  /// Borrows the options, and writes the header.
  Concordance(const ConcordanceOptions& options, TableFormat format, const Layout& layout,
              Write write);

  void make(const Line& line, Bytes& lines) const;
  void take(std::string_view lines);
  /// Writes the lines that waited to be sorted.
  void finish();

  /// Parts lines that are to be sorted into the key and the row of each.
  [[nodiscard]] static std::vector<std::pair<std::string_view, std::string_view>> keys_and_rows(
      std::string_view lines);

 private:
  [[nodiscard]] std::vector<ColumnHeading> headings(const Layout& layout) const;

  const ConcordanceOptions& options_;
  Table table_;
  std::vector<MetaKey> keys_;
  Count records_before_;
  Write write_;
  std::string waiting_;  // Each line's key and row, after their lengths.
};

}  // namespace sentei
