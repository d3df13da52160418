#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "lib/distributed/inquiry.h"
#include "lib/results/table.h"

namespace sentei {

/// Fills in the columns that need a pattern's records, such as `example`. The search writes its
/// rows with those cells blank. This holds some back, asks the parts about them, and writes them.
class RecordColumns {
 public:
  using Write = std::function<void(std::string_view)>;

  /// The job whose rows `add` takes.
  [[nodiscard]] static MiningJob with_blanks(MiningJob job);

  /// Borrows the cluster and the setup.
  RecordColumns(const MiningJob& job, Cluster& cluster, const RoundSetup& setup, Write write);

  void add(std::string_view rows);
  /// Call it after the last row.
  void flush();

 private:
  void start_table(const Batch& batch);
  void write_rows(const Batch& batch, std::size_t begin, std::size_t end);
  /// `Inquiry::Wish`, or 0 for a column that is not blank.
  [[nodiscard]] unsigned wish_of(const ResultColumn& column) const;

  TableFormat format_;
  bool is_contrast_;
  Cluster& cluster_;
  const RoundSetup& setup_;
  Write write_;
  BatchBuilder waiting_;
  std::optional<Table> table_;
  std::vector<unsigned> column_wishes_;  // By shown column.
  unsigned wishes_ = 0;
};

}  // namespace sentei
