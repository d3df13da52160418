#pragma once

#include <string>
#include <string_view>

#include "lib/formats/read_corpus.h"
#include "lib/mining/mining_job.h"

namespace sentei::cli {

/// Whoever runs a command: the terminal, or Python. An exception from any of these ends the
/// command.
class Host {
 public:
  virtual ~Host() = default;

  /// Whether it takes tables as packed rows, unless another format or a file is asked for.
  [[nodiscard]] virtual bool takes_packed_rows() const { return false; }
  /// A criterion of its own for `mine`, or an empty one.
  [[nodiscard]] virtual TextCriterion criterion() { return {}; }
  /// Told of each corpus that the command reads.
  virtual void observe(const Corpus& /*corpus*/) {}

  /// Results that go to no file. `flush` follows the last of them.
  virtual void write(std::string_view bytes) = 0;
  virtual void flush() {}

  /// What is going on, a few times a second in a long run.
  virtual void show(const std::string& news) = 0;
  /// Something that the user should know even in a quiet run.
  virtual void note(const std::string& message) = 0;
  virtual void summarise(const std::string& summary) = 0;
};

}  // namespace sentei::cli
