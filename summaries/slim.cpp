#include "summaries/slim.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <set>
#include <tuple>

#include "lib/corpus/label_text.h"
#include "lib/corpus/text_order.h"
#include "summaries/code_table.h"

namespace sentei {
namespace {

/// Less than this is rounding.
constexpr double kLeastSaving = 1e-6;

/// Two entries of a table, with a guess at the bits that their union would save.
struct Join {
  double saving;
  std::size_t first;
  std::size_t second;

  bool operator<(const Join& other) const {
    return std::tie(saving, first, second) < std::tie(other.saving, other.first, other.second);
  }
};

/// The guess takes it that the union gets all the uses that the two share, and no others.
std::priority_queue<Join> promising_joins(const CodeTable& table, RecordId records) {
  const std::vector<CodeTable::Entry>& entries = table.entries();
  std::vector<std::size_t> starts(records + 2);
  for (const CodeTable::Entry& entry : entries)
    for_each_record(entry.users, [&](RecordId record) { ++starts[record + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> uses(starts.back());
  for (std::uint32_t i = 0; i < entries.size(); ++i)
    for_each_record(entries[i].users, [&](RecordId record) { uses[starts[record + 1]++] = i; });
  const std::vector ends(starts.begin() + 1, starts.end());

  const auto x_log_x = [](double x) { return x > 0 ? x * std::log2(x) : 0; };
  const auto all = static_cast<double>(uses.size());
  std::vector<Join> joins;
  std::vector<Count> shared(entries.size());
  for (std::size_t first = 0; first < entries.size(); ++first) {
    // Each record's uses are in the order of the table, so those before `first` are passed by now.
    for_each_record(entries[first].users, [&](RecordId record) {
      for (std::size_t at = ++starts[record]; at < ends[record]; ++at) ++shared[uses[at]];
    });
    for (std::size_t second = first + 1; second < entries.size(); ++second) {
      const double both = std::exchange(shared[second], 0);
      if (both == 0) continue;
      double saving = x_log_x(all) - x_log_x(all - both) + x_log_x(both) - std::log2(all / both);
      for (const CodeTable::Entry* part : {&entries[first], &entries[second]}) {
        saving += x_log_x(part->usage - both) - x_log_x(part->usage);
        saving += part->usage == both ? std::log2(all / both) : -part->spelling_bits;
      }
      if (saving > 0) joins.push_back({saving, first, second});
    }
  }
  return std::priority_queue(std::less<Join>(), std::move(joins));
}

/// Adds an itemset, and then removes those that it has made too rare to pay, the rarest first.
void add_and_prune(CodeTable& table, const CodeTable::Items& items) {
  std::set<std::pair<Count, CodeTable::Items>> doubtful;
  const auto toggle = [&](const CodeTable::Items& changed) {
    std::vector<Count> usages;
    for (const CodeTable::Entry& entry : table.entries()) {
      if (entry.items != changed) usages.push_back(entry.usage);
    }
    table.toggle(changed);
    for (auto before = usages.begin(); const CodeTable::Entry& entry : table.entries()) {
      if (entry.items == changed) continue;
      const Count usage = *before++;
      if (entry.items.size() > 1 && (doubtful.erase({usage, entry.items}) || entry.usage < usage))
        doubtful.emplace(entry.usage, entry.items);
    }
  };
  toggle(items);
  while (!doubtful.empty()) {
    const CodeTable::Items own = doubtful.extract(doubtful.begin()).value().second;
    if (table.bits_if_toggled(own) <= table.bits()) toggle(own);
  }
}

/// Adds the most promising join that truly pays, if any does. Those that fail go into `refused`.
bool improve(CodeTable& table, RecordId records, std::set<CodeTable::Items>& refused) {
  for (auto joins = promising_joins(table, records); !joins.empty(); joins.pop()) {
    CodeTable::Items items;
    std::ranges::merge(table.entries()[joins.top().first].items,
                       table.entries()[joins.top().second].items, std::back_inserter(items));
    if (refused.contains(items)) continue;
    if (table.bits_if_toggled(items) < table.bits() - kLeastSaving) {
      add_and_prune(table, items);
      return true;
    }
    refused.insert(std::move(items));
  }
  return false;
}

/// The free labels, in the order of their text.
std::vector<LabelId> free_labels(const Cover& cover) {
  constexpr std::size_t kMostItems = 1000;
  constexpr std::size_t kMostCells = 20'000'000;
  const Forest& forest = cover.forest();
  std::set<LabelId> met;
  for (NodeId node = 0; node < forest.node_count() && met.size() <= kMostItems; ++node) {
    if (cover.is_free(node)) met.insert(forest.label(node));
  }
  if (met.size() > kMostItems || met.size() * forest.record_count() > kMostCells) {
    throw Error(mention(
        "`krimp` takes at most 1,000 different items, and 20 million items times records; a "
        "summary without it has no such limit"));
  }
  std::vector labels(met.begin(), met.end());
  std::ranges::sort(labels, [&](LabelId a, LabelId b) { return precedes_in_text(forest, a, b); });
  return labels;
}

SummaryRow row_of(const Forest& forest, const CodeTable::Entry& entry,
                  const std::vector<LabelId>& labels) {
  SummaryRow row;
  std::vector<std::string> spellings;
  for (const std::uint32_t item : entry.items)
    spellings.push_back(spell_label(forest, row.labels.emplace_back(labels[item])));
  row.text = fmt::format("{{{}}}", fmt::join(spellings, " "));
  row.size = entry.items.size();
  for_each_record(entry.users, [&](RecordId record) {
    Match& match = row.occurrences.emplace_back(Occurrence{record, {}}).nodes;
    for (const LabelId label : row.labels) {
      NodeId node = forest.first_node(record);
      while (forest.label(node) != label || forest.position(node) == 0) ++node;
      match.push_back(node);
    }
  });
  return row;
}

}  // namespace

Summary slim_summary(const Cover& cover, std::size_t top, const SearchControl& control) {
  const Forest& forest = cover.forest();
  const std::vector<LabelId> labels = free_labels(cover);
  std::vector<std::uint32_t> items(forest.labels().size());
  for (std::uint32_t item = 0; item < labels.size(); ++item) items[labels[item]] = item;
  std::vector holders(labels.size(), CodeTable::Bits((forest.record_count() + 63) / 64));
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    for (const NodeId node : forest.nodes(record)) {
      if (cover.is_free(node))
        holders[items[forest.label(node)]][record / 64] |= std::uint64_t{1} << record % 64;
    }
  }

  CodeTable table(std::move(holders));
  Summary summary{.plain_bits = table.bits()};
  const auto is_full = [&] { return table.entries().size() - labels.size() >= top; };
  // A join that was refused may pay once the table has changed, so each pass tries them anew.
  for (double before = table.bits() + 1; table.bits() < before;) {
    before = table.bits();
    std::set<CodeTable::Items> refused;
    while (!is_full() && improve(table, forest.record_count(), refused)) {
      if (control.progress) control.progress({});
    }
  }
  summary.was_cut = is_full();
  summary.coded_bits = table.bits();
  for (const CodeTable::Entry& entry : std::vector(table.entries())) {
    if (entry.items.size() == 1 || entry.usage == 0) continue;
    summary.rows.push_back(row_of(forest, entry, labels));
    summary.rows.back().gain = table.bits_if_toggled(entry.items) - table.bits();
  }
  std::ranges::stable_sort(summary.rows, std::greater(), &SummaryRow::gain);
  return summary;
}

}  // namespace sentei
