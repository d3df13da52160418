#include "learners/evaluation/groups.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <unordered_map>

#include "learners/evaluation/duplicates.h"
#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/io/text_lines.h"

namespace sentei {
namespace {

/// By record, a number below the number of records. Those that share one belong together.
using Units = std::vector<RecordId>;
using Members = std::vector<std::vector<RecordId>>;

Units single_records(const Classes& classes) {
  Units units(classes.records());
  std::iota(units.begin(), units.end(), 0);
  return units;
}

template <class KeyOf>
Units units_by(const Classes& classes, KeyOf key_of) {
  std::unordered_map<decltype(key_of(0)), RecordId> firsts;
  Units units(classes.records());
  for (RecordId record = 0; record < units.size(); ++record)
    units[record] = firsts.try_emplace(key_of(record), record).first->second;
  return units;
}

Members members_of(const Units& units) {
  Members members;
  std::vector<Count> places(units.size(), kNone);
  for (RecordId record = 0; record < units.size(); ++record) {
    Count& place = places[units[record]];
    if (place == kNone) {
      place = static_cast<Count>(members.size());
      members.emplace_back();
    }
    members[place].push_back(record);
  }
  return members;
}

/// Splits up each class of several records that lies in a single unit, as it could not be both
/// learnt and tested. Returns those classes in words, or nothing.
std::string free_confined_classes(const Classes& classes, Units& units) {
  std::vector<RecordId> homes(classes.count(), kNone);
  std::vector<bool> confined(classes.count());
  for (RecordId record = 0; record < units.size(); ++record) {
    const ClassId id = classes.of(record);
    if (homes[id] == kNone) {
      homes[id] = units[record];
      confined[id] = classes.size(id) > 1;
    }
    if (homes[id] != units[record]) confined[id] = false;
  }
  const auto count = static_cast<std::size_t>(std::count(confined.begin(), confined.end(), true));
  if (count == 0) return "";
  units = units_by(classes, [&](RecordId record) -> std::size_t {
    return confined[classes.of(record)] ? units.size() + record : units[record];
  });
  if (count == classes.count()) return "each class";
  if (count > 1) return fmt::format("each of {} classes", count);
  const auto id = std::find(confined.begin(), confined.end(), true) - confined.begin();
  return "the class " + excerpt(classes.names()[id]);
}

/// The share of the classes' Gini impurity that goes once a record's document is known (Goodman
/// and Kruskal's tau).
double share_explained(const Classes& classes, const Members& documents) {
  const auto impurity = [&](const std::vector<RecordId>& records) {
    std::map<ClassId, double> counts;
    for (const RecordId record : records) ++counts[classes.of(record)];
    const auto size = static_cast<double>(records.size());
    double sum = size;
    for (const auto& [id, count] : counts) sum -= count * count / size;
    return sum;
  };
  double within = 0;
  for (const std::vector<RecordId>& records : documents) within += impurity(records);
  return 1 - within / impurity(single_records(classes));
}

/// Whether they would make poor parts, while splitting them gives nothing away.
bool are_mere_containers(const Classes& classes, const Members& documents, std::size_t parts) {
  constexpr double kNegligible = 0.01;
  std::size_t largest = 0;
  for (const std::vector<RecordId>& records : documents)
    largest = std::max(largest, records.size());
  const bool fit =
      documents.size() >= parts && largest * parts <= 2 * std::size_t{classes.records()};
  return !fit && share_explained(classes, documents) < kNegligible;
}

/// Joins the units that hold the same records.
void join_copies(const std::vector<RecordId>& first_copies, Units& units) {
  std::map<std::vector<RecordId>, RecordId> firsts;
  for (const std::vector<RecordId>& records : members_of(units)) {
    std::vector<RecordId> content(records.size());
    std::ranges::transform(records, content.begin(),
                           [&](RecordId record) { return first_copies[record]; });
    std::ranges::sort(content);
    content.erase(std::unique(content.begin(), content.end()), content.end());
    const RecordId first = firsts.try_emplace(std::move(content), records[0]).first->second;
    for (const RecordId record : records) units[record] = first;
  }
}

/// What a split keeps together, and what it gives up.
struct Account {
  std::vector<std::string> kept;
  std::vector<std::string> lost;

  [[nodiscard]] std::string text() const {
    std::string text = kept.empty() ? "split record by record"
                                    : fmt::format("keeping {}", fmt::join(kept, " and "));
    return lost.empty() ? text : fmt::format("{} ({})", text, fmt::join(lost, "; "));
  }
};

Units document_units(const Forest& forest, const Classes& classes, std::size_t parts,
                     Account& account) {
  Units units = units_by(classes, [&](RecordId record) { return forest.document(record); });
  const Members documents = members_of(units);
  if (documents.size() == 1 || documents.size() == units.size()) return single_records(classes);
  if (are_mere_containers(classes, documents, parts)) {
    account.lost.push_back(counted(documents.size(), "document") +
                           " are split, as they are too few or uneven and have like classes");
    return single_records(classes);
  }
  if (const std::string freed = free_confined_classes(classes, units); !freed.empty())
    account.lost.push_back(freed + " lies in one document, which is split");
  const auto whole = std::ranges::count_if(documents, [&](const std::vector<RecordId>& records) {
    return std::ranges::all_of(records, [&](RecordId one) { return units[one] == records[0]; });
  });
  if (whole > 0)
    account.kept.push_back(counted(static_cast<std::size_t>(whole), "document") + " whole");
  return units;
}

}  // namespace

Groups::Groups(const Forest& forest, const Classes& classes, View view, const Grouping& grouping,
               std::size_t parts) {
  const std::vector<std::string>& names = grouping.names;
  if (!names.empty() && names.size() != classes.records()) {
    throw Error(fmt::format("there are {}, but {}", counted(classes.records(), "record"),
                            counted(names.size(), "group name")));
  }
  Account account;
  Units units = first_copies_ = single_records(classes);
  if (!grouping.none) {
    if (!names.empty()) {
      units = units_by(classes, [&](RecordId record) { return to_composed(names[record]); });
      account.kept.push_back(counted(members_of(units).size(), "named group") + " whole");
    } else {
      units = document_units(forest, classes, parts, account);
    }
    first_copies_ = first_copies(forest, view);
    if (const std::string freed = free_confined_classes(classes, first_copies_); !freed.empty())
      account.lost.push_back(freed + " is one record repeated, whose copies are split");
    std::size_t duplicates = 0;
    for (RecordId record = 0; record < classes.records(); ++record)
      duplicates += first_copies_[record] != record ? 1 : 0;
    if (duplicates > 0) {
      join_copies(first_copies_, units);
      account.kept.push_back(counted(duplicates, "duplicate record") + " on one side");
    }
  }
  members_ = members_of(units);
  description_ = account.text();
}

std::vector<std::string> read_for_records(const std::string& path, const std::string& encoding,
                                          const std::string& what, const Corpus& corpus) {
  return of_kept_records(read_names(path, encoding, what + 's'), path, what, corpus);
}

std::vector<std::string> of_kept_records(std::vector<std::string> lines, const std::string& source,
                                         const std::string& what, const Corpus& corpus) {
  // A held corpus that was narrowed beforehand takes lines for just the records that it has.
  if (corpus.left_out > 0 && lines.size() == corpus.forest.record_count()) return lines;
  const Total met = corpus.sizes.records + corpus.skipped + corpus.passed_over + corpus.left_out;
  if (lines.size() != met) {
    throw Error(fmt::format(
        "{} has {}, but the input has {}; it needs one {} for each and no header, and a blank "
        "line is no record",
        source, counted(lines.size(), "line"), counted(met, "record"), what));
  }
  std::vector<std::string> names(corpus.forest.record_count());
  for (RecordId record = 0; record < names.size(); ++record)
    names[record] = std::move(lines[corpus.forest.number(record) - 1]);
  return names;
}

}  // namespace sentei
