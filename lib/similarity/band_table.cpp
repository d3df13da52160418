#include "lib/similarity/band_table.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "lib/base/threads.h"
#include "lib/similarity/profiler.h"

namespace sentei {
namespace {

/// With room below it for a record.
std::uint64_t band_key(const Sketch& sketch, Count band, Count length) {
  Hash hash = 0;
  for (const std::uint32_t value : std::span(sketch).subspan(std::size_t{band} * length, length))
    hash = combine(hash, value);
  return hash << 32;
}

/// Calls `take(place, key)` in parallel, where the places run by band and then by record.
template <class Take>
void for_each_band_key(const HashedTrees& trees, const SimilarityOptions& options, Count length,
                       Take take) {
  constexpr std::size_t kRecordsPerTask = 256;
  for_ranges(trees.count(), kRecordsPerTask, [&](std::size_t begin, std::size_t end) {
    Profiler profiler(sketched_by_bands(options));
    Tree tree;
    for (auto record = static_cast<RecordId>(begin); record < end; ++record) {
      trees.load(record, tree);
      const Sketch& sketch = profiler.sketch(tree);
      for (Count band = 0; band < options.hashes / length; ++band)
        take(std::size_t{band} * trees.count() + record, band_key(sketch, band, length) | record);
    }
  });
}

class BandFilter final : public Filter {
 public:
  BandFilter(const BandTable& table, BandShard shard)
      : table_(table),
        shard_(shard),
        records_(table.entries.size() / table.bands()),
        scratch_([this] {
          return Scratch{
              Profiler(sketched_by_bands(table_.options)), std::vector<Count>(records_), {}};
        }) {}

  std::size_t propose(const Request& request, std::vector<Neighbour>& proposals) const override {
    auto& [profiler, hits, touched, foreign] = scratch_.local();
    const Sketch& sketch = profiler.sketch(request.query);
    touched.clear();
    foreign.clear();
    std::size_t agreements = 0;
    for (Count band = 0; band < table_.bands(); ++band) {
      const std::span entries(table_.entries.data() + band * records_, records_);
      const std::uint64_t key =
          band_key(sketch, band, table_.band_length) >> table_.key_shift << table_.key_shift;
      std::vector<RecordId>& met = shard_.owner(band, key) == shard_.number ? touched : foreign;
      for (auto entry = std::ranges::lower_bound(entries, key | request.first_record);
           entry != entries.end() && *entry >> 32 == key >> 32; ++entry) {
        ++agreements;
        if (hits[static_cast<RecordId>(*entry)]++ == 0)
          met.push_back(static_cast<RecordId>(*entry));
      }
    }
    const std::size_t kept =
        request.top == 0 ? touched.size() : std::min(touched.size(), 200 + 10 * request.top);
    std::ranges::nth_element(touched, touched.begin() + static_cast<std::ptrdiff_t>(kept), {},
                             [&counts = hits](RecordId record) {
                               return std::pair{~counts[record], record};
                             });
    if (request.most_missed != nullptr && kept < touched.size())
      *request.most_missed = hits[touched[kept]];
    for (const RecordId record : std::span(touched).first(kept))
      proposals.push_back({-std::numeric_limits<double>::infinity(), record});
    for (const RecordId record : touched) hits[record] = 0;
    for (const RecordId record : foreign) hits[record] = 0;
    return agreements;
  }

 private:
  struct Scratch {
    Profiler profiler;
    std::vector<Count> hits;
    std::vector<RecordId> touched;
    std::vector<RecordId> foreign;  // Another shard's to propose.
  };

  const BandTable& table_;
  BandShard shard_;
  std::size_t records_;
  mutable tbb::enumerable_thread_specific<Scratch> scratch_;
};

}  // namespace

SimilarityOptions sketched_by_bands(SimilarityOptions options) {
  if (!options.two_smallest && !options.measure->ignores_order) options.measure = &kGramMeasure;
  options.costs = {};
  options.normalise = false;
  return options;
}

BandKeys BandKeys::build(const HashedTrees& trees, const SimilarityOptions& options) {
  BandKeys saved{options};
  if (options.hashes == 0) return saved;
  const auto keys = std::make_shared<Buffer<Key>>(std::size_t{saved.bands()} * trees.count());
  for_each_band_key(trees, options, saved.band_length(), [&](std::size_t place, std::uint64_t key) {
    (*keys)[place] = static_cast<Key>(key >> BandTable::kShortKeyShift);
  });
  saved.keys = *keys;
  saved.owner = keys;
  return saved;
}

BandTable BandTable::of(const BandKeys& saved) {
  BandTable table{saved.options, saved.band_length(), Buffer<std::uint64_t>(saved.keys.size()),
                  kShortKeyShift};
  const std::size_t records = saved.keys.size() / saved.bands();
  for_each_in_parallel(saved.bands(), [&](std::size_t band) {
    const std::span keys = saved.keys.subspan(band * records, records);
    std::vector<Count> places(std::numeric_limits<BandKeys::Key>::max() + 2);
    for (const BandKeys::Key key : keys) ++places[key + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    for (RecordId record = 0; record < records; ++record) {
      table.entries[band * records + places[keys[record]]++] =
          std::uint64_t{keys[record]} << kShortKeyShift | record;
    }
  });
  return table;
}

Count BandTable::band_length_for(double similarity, Count hashes) {
  constexpr Count kLongest = 16;
  Count length = std::min(kLongest, hashes);
  for (; length > 1; --length) {
    const Count bands = hashes / length;
    if (std::pow(1 - std::pow(similarity, length), bands) <= 0.01) break;
  }
  return length;
}

BandTable BandTable::build(const HashedTrees& trees, const SimilarityOptions& options,
                           Count band_length) {
  BandTable table{options, std::min(band_length, options.hashes), {}};
  const std::size_t records = trees.count();
  Buffer<std::uint64_t>& entries = table.entries;
  entries.resize(table.bands() * records);
  for_each_band_key(trees, options, table.band_length,
                    [&](std::size_t place, std::uint64_t key) { entries[place] = key; });
  for_each_in_parallel(table.bands(), [&](std::size_t band) {
    std::ranges::sort(std::span(entries.data() + band * records, records));
  });
  return table;
}

std::vector<std::vector<RecordId>> deal_records(const BandTable& table, Count shards) {
  std::vector<std::vector<RecordId>> dealt(shards);
  const std::size_t records = table.entries.size() / table.bands();
  for (std::size_t i = 0; i < table.entries.size(); ++i) {
    const Count owner = BandShard{.count = shards}.owner(i / records, table.entries[i]);
    dealt[owner].push_back(static_cast<RecordId>(table.entries[i]));
  }
  for (std::vector<RecordId>& own : dealt) {
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
  }
  return dealt;
}

std::unique_ptr<Filter> make_band_filter(const BandTable& table, BandShard shard) {
  return std::make_unique<BandFilter>(table, shard);
}

}  // namespace sentei
