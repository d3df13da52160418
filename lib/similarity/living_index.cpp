#include "lib/similarity/living_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/forest_builder.h"

namespace sentei {
namespace {

std::shared_ptr<const Forest> without_small_trees(std::shared_ptr<const Forest> forest,
                                                  std::size_t min_size) {
  if (min_size == 0) return forest;
  return std::make_shared<const Forest>(select_records(*forest, [&](RecordId record) {
    return forest->first_node(record + 1) - forest->first_node(record) >= min_size;
  }));
}

}  // namespace

struct LivingIndex::Prepared {
  Prepared(std::shared_ptr<const Forest> corpus, const SimilarityOptions& options,
           std::size_t least_size, const BandKeys* saved)
      : forest(without_small_trees(std::move(corpus), least_size)),
        min_size(least_size),
        searcher(*forest, options, saved) {}

  std::shared_ptr<const Forest> forest;
  std::size_t min_size;
  TreeSearcher searcher;
};

struct LivingIndex::Segment {
  explicit Segment(SavedIndex index)
      : saved(std::make_shared<const SavedIndex>(std::move(index))) {}

  std::shared_ptr<const SavedIndex> saved;

  mutable std::once_flag has_ids;
  mutable std::vector<std::pair<std::size_t, RecordId>> ids;  // Sorted by the hash of the id.
  mutable std::mutex mutex;
  mutable std::shared_ptr<const Prepared> latest;
};

std::size_t LivingIndex::Part::size() const {
  return segment->saved->forest.record_count() - removed.size();
}

bool LivingIndex::Part::has(Count number) const {
  return !std::ranges::binary_search(removed, number);
}

std::vector<Count> LivingIndex::Part::numbers_of(std::string_view id) const {
  const Forest& forest = segment->saved->forest;
  const std::hash<std::string_view> hash;
  auto& ids = segment->ids;
  std::call_once(segment->has_ids, [&] {
    for (RecordId record = 0; record < forest.record_count(); ++record)
      ids.emplace_back(hash(forest.id(record)), record);
    std::ranges::sort(ids);
  });

  std::vector<Count> numbers;
  const std::size_t key = hash(id);
  for (auto entry = std::ranges::lower_bound(ids, std::pair{key, RecordId{0}});
       entry != ids.end() && entry->first == key; ++entry) {
    const Count number = forest.number(entry->second);
    if (forest.id(entry->second) == id && has(number)) numbers.push_back(number);
  }
  return numbers;
}

Forest with_ids(const Forest& forest, const std::vector<std::string>& ids, Count shift,
                std::size_t min_size) {
  if (!ids.empty() && ids.size() != forest.record_count()) {
    throw Error(fmt::format("there are {}, but {}", counted(forest.record_count(), "record"),
                            counted(ids.size(), "id")));
  }
  Vocabulary seen;
  ForestBuilder builder(forest.layer_names(), /*keep_text=*/true);
  ForestBuilder::Translation translation;
  for (RecordId record = 0; record < forest.record_count(); ++record) {
    const std::string_view id = ids.empty() ? forest.own_id(record) : ids[record];
    if (!ids.empty() && id.empty()) throw Error(fmt::format("id {} is empty", record + 1));
    if (!ids.empty() && seen.intern(id) != record)
      throw Error("the id " + excerpt(id) + " is given twice");
    if (forest.first_node(record + 1) - forest.first_node(record) < min_size) continue;
    builder.copy_record(
        forest, record, translation,
        {.number = forest.number(record) + shift, .id = id, .text = forest.text(record)});
  }
  return std::move(builder).finish();
}

LivingIndex::LivingIndex(SavedIndex first) : settings_(first) {
  parts_.push_back({std::make_shared<const Segment>(std::move(first)), {}});
}

std::size_t LivingIndex::size() const {
  std::size_t size = 0;
  for (const Part& part : parts_) size += part.size();
  return size;
}

bool LivingIndex::holds(std::string_view id) const {
  return std::ranges::any_of(parts_,
                             [&](const Part& part) { return !part.numbers_of(id).empty(); });
}

void LivingIndex::add(const Forest& forest, bool unique_ids) {
  for (RecordId record = 0; unique_ids && record < forest.record_count(); ++record) {
    const std::string id = forest.id(record);
    if (holds(id)) throw Error("the index already has the id " + excerpt(id) + "; remove it first");
  }
  settings_.is_changed = true;
  SavedIndex added{settings_, with_ids(forest, {}, settings_.last_number)};
  added.complete();
  settings_.last_number = added.last_number;
  parts_.push_back({std::make_shared<const Segment>(std::move(added)), {}});

  std::size_t from = parts_.size() - 1;
  for (std::size_t size = parts_[from].size(); from > 0 && parts_[from - 1].size() < 2 * size;)
    size += parts_[--from].size();
  if (from + 1 == parts_.size()) return;
  parts_[from] = {std::make_shared<const Segment>(merge(std::span(parts_).subspan(from))), {}};
  parts_.resize(from + 1);
}

void LivingIndex::remove(const std::vector<std::string>& ids) {
  for (const std::string& id : ids) {
    if (!holds(id)) throw Error("the index has no record with the id " + excerpt(id));
  }
  settings_.is_changed = settings_.is_changed || !ids.empty();
  for (Part& part : parts_) {
    std::vector<Count> removed = part.removed;
    for (const std::string& id : ids)
      std::ranges::copy(part.numbers_of(id), std::back_inserter(removed));
    std::ranges::sort(removed);
    removed.erase(std::unique(removed.begin(), removed.end()), removed.end());
    part.removed = std::move(removed);
    // Each query has to pass over the removed records, so they are not left to pile up.
    constexpr std::size_t kKeptForEachRemoved = 16;
    if (kKeptForEachRemoved * part.removed.size() > part.size())
      part = {std::make_shared<const Segment>(merge({&part, 1})), {}};
  }
}

SavedIndex LivingIndex::merge(std::span<const Part> parts) const {
  const Forest& first = parts[0].segment->saved->forest;
  ForestBuilder builder(first.layer_names(), first.has_text());
  std::vector<std::vector<RecordId>> kept(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Forest& forest = parts[i].segment->saved->forest;
    ForestBuilder::Translation translation;
    for (RecordId record = 0; record < forest.record_count(); ++record) {
      if (!parts[i].has(forest.number(record))) continue;
      kept[i].push_back(record);
      builder.copy_record(forest, record, translation,
                          {.number = forest.number(record),
                           .id = forest.own_id(record),
                           .text = forest.has_text() ? forest.text(record) : ""});
    }
  }

  SavedIndex merged{settings_, std::move(builder).finish(), {settings_.options}};
  const auto keys = std::make_shared<Buffer<BandKeys::Key>>();
  for (std::size_t band = 0; band < merged.bands.bands(); ++band) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const SavedIndex& saved = *parts[i].segment->saved;
      for (const RecordId record : kept[i])
        keys->push_back(saved.bands.keys[band * saved.forest.record_count() + record]);
    }
  }
  merged.bands.keys = *keys;
  merged.bands.owner = keys;
  return merged;
}

std::shared_ptr<const SavedIndex> LivingIndex::whole() const {
  const Part& first = parts_[0];
  if (parts_.size() == 1 && first.removed.empty()) return first.segment->saved;
  return std::make_shared<const SavedIndex>(merge(parts_));
}

LivingIndex::Search LivingIndex::search(const SimilarityOptions& options,
                                        std::size_t min_size) const {
  Search search;
  for (const auto& [segment, removed] : parts_) {
    const std::scoped_lock lock(segment->mutex);
    auto& latest = segment->latest;
    if (!latest || latest->min_size != min_size || latest->searcher.options() != options) {
      latest.reset();  // Its memory is freed before the next one takes as much.
      latest = std::make_shared<const Prepared>(
          std::shared_ptr<const Forest>(segment->saved, &segment->saved->forest), options, min_size,
          &segment->saved->bands);
    }
    search.parts_.emplace_back(latest, removed);
  }
  return search;
}

LivingIndex::Search::Search(std::shared_ptr<const Forest> corpus, const SimilarityOptions& options,
                            std::size_t min_size) {
  parts_.emplace_back(
      std::make_shared<const Prepared>(std::move(corpus), options, min_size, nullptr),
      std::vector<Count>());
}

std::vector<LivingIndex::Search::Hit> LivingIndex::Search::nearest(const HashedTrees& queries,
                                                                   RecordId query,
                                                                   Wanted wanted) const {
  std::vector<Hit> hits;
  for (const auto& [prepared, removed] : parts_) {
    wanted.removed = removed;
    const auto earlier = static_cast<std::ptrdiff_t>(hits.size());
    for (const auto [cost, record] : prepared->searcher.nearest(queries, query, wanted))
      hits.push_back({cost, prepared->forest.get(), record});
    // Later segments have later numbers, so a stable merge leaves ties in order.
    std::ranges::inplace_merge(hits, hits.begin() + earlier, {}, &Hit::cost);
    if (hits.size() < wanted.top) continue;
    hits.resize(wanted.top);
    wanted.most = hits.back().cost;
  }
  return hits;
}

}  // namespace sentei
