#pragma once

// What the parts of a corpus are asked about a request, and how one of them answers.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/requests/match_groups.h"
#include "lib/requests/match_listing.h"

namespace sentei {

/// A packed question starts with this, which tells it from those of a search for patterns.
inline constexpr std::string_view kRequestTopic = "request";

struct RequestQuestion {
  enum class Step : std::uint8_t { kSurvey, kCount, kGroups, kBaselines, kLines };

  Step step = Step::kSurvey;
  std::string request;
  std::vector<std::string> group_by;
  std::vector<std::string> class_groups;
  ConcordanceOptions listing;
  std::optional<TableFormat> format;  ///< Of the listing, if there is to be one.

  /// These come from the answers to earlier steps.
  CorpusSurvey whole;
  GroupSums groups;
  Total matches = 0;
  /// For each part that has a match, by `PartPlace::records_before`.
  std::map<Count, Total> matches_before;

  [[nodiscard]] std::string packed() const;
  [[nodiscard]] static RequestQuestion unpacked(std::string_view bytes);

  static auto fields(auto& self) {
    return std::tie(self.step, self.request, self.group_by, self.class_groups, self.listing,
                    self.format, self.whole, self.groups, self.matches, self.matches_before);
  }
};

[[nodiscard]] CorpusSurvey survey_of(const StoredCorpus& corpus, const RequestQuestion& question);

/// The answer of one part, or the sum of several.
struct RequestFindings {
  /// The earliest error travels as a value, so that the driver can throw it as itself.
  std::string fault;
  bool is_misuse = false;

  CorpusSurvey survey;
  std::vector<std::string> doubts;  ///< As a plan has them, or empty before any part is in.
  Total records = 0;                ///< Those that have a match.
  std::map<Count, Total> matches;   ///< For each part that has any.
  GroupSums groups;

  /// `part` is a packed `StoredPart`. Parts and sums must come in the order of the corpus.
  void add_part(const RequestQuestion& question, std::string_view part);
  void add(const RequestFindings& later);
  void throw_fault() const;

  static auto fields(auto& self) {
    return std::tie(self.fault, self.is_misuse, self.survey, self.doubts, self.records,
                    self.matches, self.groups);
  }
};

/// A request bound to one part, with the names meaning what they do in the whole corpus.
struct SearchedPart {
  /// Borrows the question. `part` is a packed `StoredPart`.
  SearchedPart(const RequestQuestion& question, std::string_view part);

  HeldCorpus corpus;
  Request request;
  RecordRuns runs;
  RequestSearch search;
};

/// One part's share of a listing, which is the answer to `Step::kLines`.
class PartLines {
 public:
  PartLines(std::string_view question, std::string_view part);

  [[nodiscard]] const std::string& header() const { return header_; }
  [[nodiscard]] bool sorts() const { return !question_.listing.sort_by.empty(); }
  /// Those of the next run that has any, as `Concordance::make` gives them; empty at the end.
  [[nodiscard]] std::string next();

 private:
  RequestQuestion question_;
  SearchedPart part_;
  NodeColumns columns_;
  std::string header_;
  Concordance concordance_;
  std::optional<ChosenMatches> chosen_;  // Empty if the part has no match.
  std::size_t next_run_ = 0;
};

}  // namespace sentei
