#include "miners/rules/support_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <exception>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/corpus/label_text.h"
#include "lib/criteria/frequent.h"
#include "lib/criteria/labels.h"
#include "miners/kinds.h"

namespace sentei {
namespace {

/// About 4 GB. Each pattern gives many rules, so no one could read as many as these.
constexpr std::size_t kMaxHeldPatterns = 30'000'000;
/// Counting is far quicker than filling the table. Past this many patterns they are counted first,
/// so that a hopeless job is refused at once.
constexpr std::size_t kUncountedPatterns = 500'000;

struct TableIsFull : std::exception {};

[[noreturn]] void refuse_so_many() {
  throw Error(
      mention("rules can be made from at most {}, and there are more; raise `min_support` or set "
              "`max_size`",
              counted(kMaxHeldPatterns, "frequent pattern")));
}

/// The table has the parent of each of its patterns, so the search may stop at any that it lacks.
struct InTable {
  const SupportTable* table;
  const PatternKeys* keys;

  [[nodiscard]] Verdict judge(const Candidate& candidate) const {
    const bool is_there = table->find(view_of(keys->of(candidate.steps))) != kNone;
    return is_there ? Verdict::kReport : Verdict::kPrune;
  }
};

}  // namespace

SupportTable::SupportTable(const Forest& forest, const RulesJob& job, const PatternKeys& keys,
                           const SearchControl& control)
    : forest_(forest),
      job_(job),
      keys_(keys),
      control_(control),
      kind_(job.sequential ? sequence_kind() : itemset_kind()) {
  // Any subsequence of an antecedent may make a rule redundant, so that needs all patterns.
  if (!job.sequential || !job.non_redundant) required_ = job.required();
  required_labels_ = find_labels(forest, required_);

  PatternLimits limits{
      .min_support = job.min_support, .max_size = job.max_size, .max_gap = job.max_gap};
  limits.locates = !required_.empty();
  limits.excluded.resize(forest.labels().size());
  for (const LabelId label : find_labels(forest, job.excludes)) limits.excluded[label] = true;
  space_ = kind_.make_space(forest, limits);
}

PatternKey SupportTable::key(std::uint32_t pattern) const {
  const std::string_view bytes = known_.text(pattern);
  PatternKey key(bytes.size() / sizeof(LabelId));
  std::memcpy(key.data(), bytes.data(), bytes.size());
  return key;
}

void SupportTable::fill(Count min_support) {
  if (!gather(min_support, kUncountedPatterns)) {
    require_few(min_support);
    if (!gather(min_support, kMaxHeldPatterns)) refuse_so_many();
  }
  patterns_ = static_cast<std::uint32_t>(known_.size());
  if (required_.empty()) return;
  for (std::uint32_t pattern = 0; pattern < patterns_; ++pattern) add_parts(view_of(key(pattern)));
  count_parts(min_support);
}

bool SupportTable::gather(Count min_support, std::size_t most) {
  known_ = {};
  supports_.clear();
  AllOf criteria;
  criteria.add(Frequent(min_support, 1, job_.max_size));
  for (const std::string& name : required_)
    criteria.add(Contains{find_labels(forest_, name), min_support});

  // Each pattern goes down the search's stream, which keeps them in order.
  const auto pack = [&](const Candidate& candidate, std::string_view /*text*/,
                        Evidence& /*evidence*/, Bytes& out) {
    append(out, bytes_of(candidate.support));
    append(out, bytes_of(static_cast<Count>(candidate.size() * sizeof(LabelId))));
    append(out, bytes_of_all(view_of(keys_.of(candidate.steps))));
  };
  SearchControl control = control_;
  control.write = [&](std::string_view bytes) {
    while (!bytes.empty()) {
      supports_.push_back(take_value<Count>(bytes));
      const auto length = take_value<Count>(bytes);
      known_.intern(bytes.substr(0, length));
      bytes.remove_prefix(length);
    }
    if (supports_.size() > most) throw TableIsFull();
  };
  try {
    space_->search(criteria, pack, control);
  } catch (const TableIsFull&) {
    return false;
  }
  return true;
}

void SupportTable::require_few(Count min_support) const {
  MiningJob counting;
  counting.scope = {.min_support = min_support, .max_size = job_.max_size, .max_gap = job_.max_gap};
  counting.contains = required_;
  counting.excludes = job_.excludes;
  counting.count_only = true;
  SearchControl control = control_;
  control.write = [](std::string_view /*count*/) {};
  control.progress = [&](const Progress& progress) {
    if (control_.progress) control_.progress(progress);
    // An aimed search also visits patterns that it does not count.
    if (progress.visited > (required_.empty() ? 1 : 4) * kMaxHeldPatterns) refuse_so_many();
  };
  const std::string count = kind_.mine(forest_, counting, control).patterns;
  if (parse_number<std::size_t>(count).value_or(kAnySize) > kMaxHeldPatterns) refuse_so_many();
}

void SupportTable::add_parts(KeyView pattern) {
  if (job_.sequential) {
    // A side is a run of events, and the search reaches it through its prefixes.
    for (; !pattern.empty(); pattern = pattern.subspan(first_event_of(pattern).size())) {
      for (std::size_t size = pattern.size(); size > 0; --size)
        known_.intern(bytes_of_all(pattern.first(size)));
    }
  } else {
    // Any subset is some pattern of the table less some required items. They are taken out one at
    // a time, and each new subset has its own turn.
    std::vector<PatternKey> waiting{PatternKey(pattern.begin(), pattern.end())};
    while (!waiting.empty() && known_.size() <= kMaxHeldPatterns) {
      const PatternKey whole = std::move(waiting.back());
      waiting.pop_back();
      for (const LabelId label : required_labels_) {
        PatternKey part = whole;
        part.erase(std::remove(part.begin(), part.end(), label), part.end());
        const std::size_t next = known_.size();
        if (!part.empty() && known_.intern(bytes_of_all(view_of(part))) == next)
          waiting.push_back(std::move(part));
      }
    }
  }
  if (known_.size() > kMaxHeldPatterns) refuse_so_many();
}

void SupportTable::count_parts(Count min_support) {
  supports_.resize(known_.size());
  AllOf criteria;
  criteria.add(Frequent(min_support, 1, job_.max_size)).add(InTable{this, &keys_});
  // The search reaches each pattern once, so no two workers write to one place.
  const auto note = [&](const Candidate& candidate, std::string_view /*text*/,
                        Evidence& /*evidence*/, Bytes& /*out*/) {
    supports_[find(view_of(keys_.of(candidate.steps)))] = candidate.support;
  };
  space_->search(criteria, note, control_);
}

}  // namespace sentei
