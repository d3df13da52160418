#include "learners/splits.h"

#include <algorithm>
#include <random>
#include <tuple>

namespace sentei {
namespace {

/// By class, and at random within one. The standard fixes this generator but not `std::shuffle`.
std::vector<RecordId> shuffled_by_class(const Classes& classes, std::uint32_t seed) {
  std::mt19937_64 random(seed);
  std::vector<std::tuple<ClassId, std::uint64_t, RecordId>> keyed;
  for (RecordId record = 0; record < classes.records(); ++record)
    keyed.emplace_back(classes.of(record), random(), record);
  std::sort(keyed.begin(), keyed.end());
  std::vector<RecordId> records(keyed.size());
  std::ranges::transform(keyed, records.begin(), [](const auto& key) { return std::get<2>(key); });
  return records;
}

}  // namespace

std::vector<bool> hold_out(const Classes& classes, double share, std::uint32_t seed) {
  std::vector<bool> held(classes.records());
  std::vector<Count> seen(classes.count());
  for (const RecordId record : shuffled_by_class(classes, seed)) {
    const ClassId id = classes.of(record);
    held[record] = ++seen[id] <= share * classes.size(id);
  }
  return held;
}

std::vector<std::size_t> deal_folds(const Classes& classes, std::size_t folds, std::uint32_t seed) {
  std::vector<std::size_t> fold_of(classes.records());
  for (std::size_t dealt = 0; const RecordId record : shuffled_by_class(classes, seed))
    fold_of[record] = dealt++ % folds;
  return fold_of;
}

}  // namespace sentei
