#include "lib/distributed/round.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "lib/corpus/forest_builder.h"
#include "lib/criteria/min_documents.h"
#include "lib/distributed/part_walk.h"
#include "lib/search/label_reach.h"

namespace sentei {
namespace {

/// Works out a pattern's sums in one part.
class RowFiller {
 public:
  /// Two parts with the same `salt` must hold the same records.
  RowFiller(const Forest& part, const SumLayout& layout, const RoundSetup& setup,
            std::uint64_t salt)
      : part_(part),
        layout_(layout),
        // Only a limit on gaps lets a pattern be in records that lack a part of it.
        takes_fingerprints_(layout.fingerprints && (setup.max_gap > 0 || part.limits_time())),
        salt_(salt),
        class_places_(setup.class_places(part)),
        row_(layout.width()) {
    if (layout.rates > 0) rates_.emplace(part, setup.sampling, setup.classes);
  }

  std::span<const Total> operator()(const RowSubject& subject) {
    std::ranges::fill(row_, 0);
    row_[SumLayout::kSupport] = subject.candidate.support;
    fill(subject.evidence, row_);
    return row_;
  }

 private:
  void fill(Evidence& evidence, std::span<Total> row) const {
    if (takes_fingerprints_) {
      for (const RecordId record : evidence.records())
        row[SumLayout::kFingerprint] += XXH64(&record, sizeof record, salt_);
    }
    if (rates_) rates_->add(evidence, row.last(layout_.rates));
    if (layout_.occurrences) {
      const std::span<const RecordId> occurrences = evidence.occurrences();
      row[SumLayout::kOccurrences] = occurrences.size();
      if (layout_.classes > 0) count_classes(occurrences, row.subspan(layout_.classes));
    }
    if (!layout_.documents && layout_.classes == 0) return;
    const std::span<const RecordId> records = evidence.records();
    if (layout_.classes > 0) count_classes(records, row);
    if (!layout_.documents) return;
    row[SumLayout::kDocuments] = count_documents(part_, records);
    row[SumLayout::kFirstDocument] = part_.document(records.front());
    row[SumLayout::kLastDocument] = part_.document(records.back());
  }

  void count_classes(std::span<const RecordId> records, std::span<Total> row) const {
    for (const RecordId record : records)
      ++row[SumLayout::kClasses + class_places_[part_.class_of(record)]];
  }

  const Forest& part_;
  SumLayout layout_;
  bool takes_fingerprints_;
  std::uint64_t salt_;
  std::vector<std::size_t> class_places_;
  std::optional<RateCounter> rates_;
  std::vector<Total> row_;
};

class RoundAnswer final : public Answer {
 public:
  RoundAnswer(Frontier frontier, RoundSetup setup, PartSearch search_part)
      : frontier_(std::move(frontier)),
        setup_(std::move(setup)),
        search_part_(search_part),
        sums_(frontier_) {}

  void add_part(std::string_view packed) override {
    while (trie_.size() < frontier_.size()) trie_.add(frontier_.links[trie_.size()]);
    Forest part = setup_.lexicon.unpack(packed);
    const Count slack = slack_of(part);
    // A document's rate needs the length of all its records.
    if (!setup_.required.empty() && !setup_.sampling.by_document) part = with_required_labels(part);
    PatternLimits scope = setup_.scope_in(part, frontier_.max_size);
    RowFiller row_of(part, frontier_.layout, setup_, XXH3_64bits(packed.data(), packed.size()));
    PartWalk walk(frontier_, trie_);
    const auto search = [&] {
      scope.min_support = walk.min_support();
      search_part_(part, scope, walk);
    };
    if (frontier_.asks(Frontier::kCount)) {
      walk.count(search, [&](StepTrie::Node node, const RowSubject& subject) {
        sums_.add(node, row_of(subject));
      });
    }
    const RoundTuning& tuning = setup_.tuning;
    const std::size_t budget = slack > 0 ? tuning.budget : tuning.budget_without_slack;
    if (frontier_.asks(Frontier::kOpen))
      walk.propose(search, std::ref(row_of), slack, budget, sums_);
  }

  [[nodiscard]] std::vector<std::string> shards(std::size_t count) const override {
    return sums_.pack_shards(count);
  }
  void add_shard(std::string_view shard) override { sums_.add_packed(shard); }
  [[nodiscard]] std::string conclude() const override { return sums_.pack_hopeful(); }

 private:
  /// In proportion to its records and rounded down, so that all slack stays below the threshold.
  [[nodiscard]] Count slack_of(const Forest& part) const {
    const bool is_all = part.record_count() == setup_.records;
    const Total shared =
        Total{frontier_.min_support - 1} * (is_all ? 100 : setup_.tuning.slack_percent) / 100;
    return static_cast<Count>(shared * part.record_count() / setup_.records);
  }

  [[nodiscard]] Forest with_required_labels(const Forest& part) const {
    const auto is_wanted = [&](RecordId record) {
      return std::ranges::all_of(setup_.required, [&](const std::vector<LabelId>& labels) {
        return std::ranges::any_of(labels, [&](LabelId label) {
          return is_in_enough(part, {&record, 1}, label, 1);
        });
      });
    };
    return select_records(part, is_wanted, setup_.lexicon.builder());
  }

  Frontier frontier_;
  RoundSetup setup_;
  PartSearch search_part_;
  StepTrie trie_;  // Of the frontier; one that only sums shards has no need of it.
  RoundSums sums_;
};

}  // namespace

PatternLimits RoundSetup::scope_in(const Forest& part, std::size_t max_size) const {
  PatternLimits scope{
      .max_size = max_size, .max_gap = max_gap, .fixed_paths = true, .excluded = excluded};
  scope.excluded.resize(lexicon.labels.size(), false);
  scope.excluded.resize(part.labels().size(), true);
  return scope;
}

std::vector<std::size_t> RoundSetup::class_places(const Forest& part) const {
  std::vector<std::size_t> places;
  for (ClassId id = 0; id < part.classes().size(); ++id) {
    const auto place = std::ranges::lower_bound(classes, part.classes().text(id));
    places.push_back(static_cast<std::size_t>(place - classes.begin()));
  }
  return places;
}

std::unique_ptr<Answer> answer_to(Frontier frontier, RoundSetup setup, PartSearch search_part) {
  return std::make_unique<RoundAnswer>(std::move(frontier), std::move(setup), search_part);
}

}  // namespace sentei
