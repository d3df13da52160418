#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lib/distributed/label_survey.h"
#include "lib/distributed/round.h"
#include "lib/formats/reading_report.h"

namespace sentei {

/// Runs a job on a corpus in parts, with the result that `mine` gives on the whole.
class PartsMiner final : private Cluster {
 public:
  /// Throws `UsageError`, which names the option, for what sums over parts cannot decide.
  static void check(const MiningJob& job);

  /// Surveys the labels. It borrows all but the tuning.
  PartsMiner(const Kind& kind, Cluster& cluster, const ReadingReport& corpus, const MiningJob& job,
             const RoundTuning& tuning = {});

  /// Holds the frequent labels and those that the job names, and no true record.
  [[nodiscard]] Forest labels() const { return survey_.lexicon.forest({}, is_directed_); }

  MiningResult mine(const SearchControl& control);
  [[nodiscard]] std::size_t rounds() const { return rounds_; }

 private:
  /// Counts the rounds.
  std::vector<std::string> ask(const std::string& question) override;

  const Kind& kind_;
  Cluster& cluster_;
  const CorpusSizes& sizes_;
  bool is_directed_;
  const MiningJob& job_;
  RoundTuning tuning_;
  LabelSurvey survey_;
  std::size_t rounds_ = 0;
};

}  // namespace sentei
