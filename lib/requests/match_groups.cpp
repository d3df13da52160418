#include "lib/requests/match_groups.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "lib/base/errors.h"
#include "lib/base/packing.h"
#include "lib/base/unicode.h"
#include "lib/requests/attraction.h"

namespace sentei {
namespace {

constexpr std::size_t kMostGroups = 5'000'000;

void check_group_count(std::size_t groups) {
  if (groups <= kMostGroups) return;
  throw UsageError(mention("`group_by` gives over 5,000,000 groups; narrow the request"));
}

/// A request for one node of another, with only the tests of its own features.
Request request_for_node(const Request& request, Count node) {
  Request alone{.names = {request.names[node]}, .pattern = {{0}}};
  for (const Clause& clause : request.pattern.clauses) {
    if (clause.kind == Clause::Kind::kNode && clause.first == node)
      alone.pattern.clauses.emplace_back(clause).first = 0;
  }
  return alone;
}

/// The values of a group's metadata, and of its features.
using GroupValues = std::pair<std::vector<std::string>, std::vector<std::optional<std::string>>>;

}  // namespace

void GroupTally::add(const GroupTally& other) {
  matches += other.matches;
  fillers += other.fillers;
  candidates += other.candidates;
  words += other.words;
}

void GroupSums::add(const GroupSums& other) {
  for (const auto& [values, tally] : other.groups) groups[values].add(tally);
  for (const auto& [values, tally] : other.strata) strata[values].add(tally);
  check_group_count(groups.size());
}

MatchGroups::MatchGroups(const RequestSearch& search, std::vector<std::string> names,
                         const std::vector<std::string>& class_groups)
    : search_(search), names_(std::move(names)) {
  const StoredCorpus& corpus = search.runs().columns();
  const PartPlace& place = search.runs().place();
  std::vector<MetaKey> meta_keys;
  for (const std::string& name : names_) {
    if (std::ranges::count(names_, name) > 1)
      throw UsageError(mention("`group_by` names {} twice", excerpt(name)));
    if (names_metadata(name)) {
      meta_keys.push_back(known_meta_key(corpus, name, "group_by", place));
      continue;
    }
    const auto [node, feature] =
        match_key(corpus, search.plan().request(), name, "group_by", place);
    slot_ = features_.empty() || slot_ == node ? node : kNone;
    features_.push_back({node, feature.cell(), feature.numbered(values_)});
  }
  if (!class_groups.empty() && meta_keys.size() != 1)
    throw UsageError(mention("`class_group` needs one key such as meta.genre in `group_by`"));
  find_strata(meta_keys, ClassGroups(class_groups));
  // That a genre has no match is a finding too.
  for (Count stratum = 0; features_.empty() && stratum < strata_.size(); ++stratum) {
    if (strata_[stratum].tally.words > 0) groups_.try_emplace(Key(1, stratum));
  }
  check_group_count(groups_.size());
}

Count MatchGroups::stratum_with(const std::vector<std::string>& values) {
  const auto [place, is_new] = stratum_numbers_.emplace(values, strata_.size());
  if (is_new) strata_.push_back({values});
  return place->second;
}

void MatchGroups::find_strata(const std::vector<MetaKey>& keys, const ClassGroups& classes) {
  const RecordRuns& runs = search_.runs();
  stratum_of_.resize(runs.columns().record_count());
  std::mutex mutex;
  runs.for_each([&](std::size_t run) {
    StoredTree tree(runs.columns());
    std::map<std::vector<std::string>, std::pair<Total, std::vector<RecordId>>> found;
    std::vector<std::string> values(keys.size());
    std::string scratch;
    for (const RecordId record : runs[run]) {
      for (std::size_t i = 0; i < keys.size(); ++i) {
        values[i] = keys[i].value(record, scratch).value_or("_");
        if (!is_ascii(values[i])) values[i] = to_composed(values[i]);
        if (const std::string_view own = classes.class_of(values[i]); !own.empty())
          values[i] = std::string(own);
      }
      tree.load(record);
      auto& [words, records] = found[values];
      words += tree.word_count();
      records.push_back(record);
    }
    const std::scoped_lock lock(mutex);
    for (const auto& [own, held] : found) {
      const Count stratum = stratum_with(own);
      strata_[stratum].tally.words += held.first;
      for (const RecordId record : held.second) stratum_of_[record] = stratum;
    }
  });
}

template <class NodeOf>
void MatchGroups::fill_key(StoredTree& tree, NodeOf node_of, Key& key) const {
  key.assign(1, stratum_of_[tree.record()]);
  for (const auto& [node, cell, numbers] : features_)
    key += static_cast<char32_t>(numbers[tree.code(cell, node_of(node))]);
}

void MatchGroups::count_matches() {
  std::mutex mutex;
  search_.runs().for_each([&](std::size_t run) {
    Tallies found;
    Key key;
    Total records = 0;
    RecordId latest = kNone;
    std::vector<bool> has_filled;
    search_.search(run, [&](StoredTree& tree, std::span<const Count> match) {
      if (std::exchange(latest, tree.record()) != tree.record()) {
        ++records;
        has_filled.assign(std::size_t{tree.size()} + 1, false);
      }
      fill_key(
          tree, [&](Count node) { return match[node]; }, key);
      GroupTally& tally = found[key];
      check_group_count(found.size());
      ++tally.matches;
      // The anchor is no word, so it takes no part in the analysis.
      if (slot_ == kNone || match[slot_] == 0 || has_filled[match[slot_]]) return;
      has_filled[match[slot_]] = true;
      ++tally.fillers;
    });

    const std::scoped_lock lock(mutex);
    counts_.records += records;
    for (const auto& [own, tally] : found) {
      groups_[own].add(tally);
      strata_[own[0]].tally.fillers += tally.fillers;
      counts_.matches += tally.matches;
    }
    check_group_count(groups_.size());
  });
}

void MatchGroups::count_candidates() {
  if (slot_ == kNone) return;
  // Most words are in no group, and this tells so without a look-up. Its last place is for none.
  std::vector<bool> is_grouped(values_.size() + 1);
  const auto place_of = [&](const Key& key) {
    return std::min<std::size_t>(key[1], values_.size());
  };
  for (const auto& [key, tally] : groups_) is_grouped[place_of(key)] = true;

  const Request alone = request_for_node(search_.plan().request(), slot_);
  const RequestSearch candidates(search_.runs(), alone);
  search_.runs().for_each([&](std::size_t run) {
    Key key;
    std::map<Count, Total> by_stratum;
    candidates.search(run, [&](StoredTree& tree, std::span<const Count> match) {
      if (match[0] == 0) return;
      fill_key(
          tree, [&](Count /*node*/) { return match[0]; }, key);
      ++by_stratum[key[0]];
      if (!is_grouped[place_of(key)]) return;
      if (const auto group = groups_.find(key); group != groups_.end())
        ++std::atomic_ref(group->second.candidates);
    });
    for (const auto& [stratum, count] : by_stratum)
      std::atomic_ref(strata_[stratum].tally.candidates) += count;
  });
}

std::string MatchGroups::packed(const Key& key) const {
  GroupValues values{strata_[key[0]].values, {}};
  for (const Count number : key.substr(1)) {
    std::optional<std::string>& value = values.second.emplace_back();
    if (number != kNone) value = values_.text(number);
  }
  return pack(values);
}

GroupSums MatchGroups::matches() const {
  GroupSums sums;
  for (const auto& [key, tally] : groups_)
    sums.groups[packed(key)] = {.matches = tally.matches, .fillers = tally.fillers};
  return sums;
}

GroupSums MatchGroups::baselines() const {
  GroupSums sums;
  for (const auto& [key, tally] : groups_) {
    if (tally.candidates > 0) sums.groups[packed(key)].candidates = tally.candidates;
    if (const auto& [values, own] = strata_[key[0]]; own.words + own.candidates > 0)
      sums.strata[pack(values)] = {.candidates = own.candidates, .words = own.words};
  }
  return sums;
}

void MatchGroups::add(const GroupSums& sums) {
  for (const auto& [bytes, tally] : sums.groups) {
    const auto [metadata, features] = unpack<GroupValues>(bytes);
    Key key(1, stratum_with(metadata));
    for (const std::optional<std::string>& value : features)
      key += static_cast<char32_t>(value ? values_.intern(*value) : kNone);
    groups_[key].add(tally);
    strata_[key[0]].tally.fillers += tally.fillers;
  }
  for (const auto& [bytes, tally] : sums.strata) {
    const Count stratum = stratum_with(unpack<std::vector<std::string>>(bytes));
    strata_[stratum].tally.add(tally);
  }
}

std::vector<std::string_view> MatchGroups::values_of(const Key& key) const {
  std::vector<std::string_view> values;
  auto metadata = strata_[key[0]].values.begin();
  auto number = key.begin();
  for (const std::string& name : names_) {
    if (names_metadata(name)) {
      values.emplace_back(*metadata++);
    } else {
      ++number;
      values.push_back(*number == kNone ? "_" : values_.text(*number));
    }
  }
  return values;
}

void MatchGroups::write(TableFormat format,
                        const std::function<void(std::string_view)>& write) const {
  using enum ColumnType;
  std::vector<ColumnHeading> headings;
  headings.reserve(names_.size());
  for (const std::string& name : names_) headings.push_back({name, kText});
  headings.insert(headings.end(), {{"count", kInteger}, {"per-million", kReal}});
  if (slot_ != kNone) {
    headings.insert(headings.end(), {{"fillers", kInteger},
                                     {"frequency", kInteger},
                                     {"expected", kReal},
                                     {"attraction", kReal}});
  }
  const Table table(format, headings);
  write(table.header());

  struct Group {
    std::vector<std::string_view> values;
    const Stratum* stratum;
    GroupTally tally;
  };
  std::vector<Group> groups;
  groups.reserve(groups_.size());
  for (const auto& [key, tally] : groups_)
    groups.push_back({values_of(key), &strata_[key[0]], tally});
  std::ranges::sort(groups, [](const Group& a, const Group& b) {
    return std::tie(b.tally.matches, a.values) < std::tie(a.tally.matches, b.values);
  });

  Bytes bytes;
  for (const auto& [values, stratum, tally] : groups) {
    bytes.clear();
    Table::Row row = table.row(bytes);
    for (const std::string_view value : values) row.text(value);
    row.integer(tally.matches)
        .real(1e6 * static_cast<double>(tally.matches) / static_cast<double>(stratum->tally.words));
    if (slot_ != kNone) {
      const CollexemeTable collexeme{tally.fillers, tally.candidates, stratum->tally.fillers,
                                     stratum->tally.candidates};
      row.integer(tally.fillers).integer(tally.candidates);
      row.real(collexeme.expected()).real(collexeme.attraction());
    }
    row.end();
    write(view(bytes));
  }
}

}  // namespace sentei
