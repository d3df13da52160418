#include "lib/search/trail.h"

#include <algorithm>
#include <utility>

namespace sentei {
namespace {

std::uint32_t position(const Trail::Level& level, const Extension* extension) {
  return static_cast<std::uint32_t>(extension - level.begin);
}

}  // namespace

void Trail::assign(std::size_t first, std::size_t last) {
  Level& level = top();
  level.next = level.begin + first;
  level.last = level.begin + last;
  spent_ = std::min(spent_, depth() - 1);
}

std::size_t Trail::shared_levels(const Stretch& stretch) const {
  std::size_t shared = 1;
  while (shared < depth() && shared <= stretch.depth &&
         position(levels_[shared - 1], levels_[shared - 1].next) ==
             (*stretch.route)[shared - 1] + 1) {
    ++shared;
  }
  return shared;
}

Stretch Trail::route_to(std::size_t depth) const {
  std::vector<std::uint32_t> route(depth);
  for (std::size_t i = 0; i < depth; ++i) route[i] = position(levels_[i], levels_[i].next) - 1;
  return {std::make_shared<const std::vector<std::uint32_t>>(std::move(route))};
}

Stretch Trail::cut(Stretch route, std::size_t depth, const Extension* from) {
  Level& level = levels_[depth];
  return {std::move(route.route), depth, position(level, from),
          position(level, std::exchange(level.last, from))};
}

std::vector<Stretch> Trail::split() {
  while (spent_ < depth() && levels_[spent_].next == levels_[spent_].last) ++spent_;
  if (spent_ == depth()) return {};
  const Level& level = levels_[spent_];
  const Extension* const middle = level.next + (level.last - level.next) / 2;
  // Giving away the only thing left would just move it from one worker to another.
  if (middle == level.next && spent_ + 1 == depth()) return {};
  return {cut(route_to(spent_), spent_, middle)};
}

std::vector<Stretch> Trail::surrender() {
  const Stretch route = route_to(depth() - 1);
  std::vector<Stretch> stretches;
  for (std::size_t i = depth(); i-- > 0;) {
    if (levels_[i].next != levels_[i].last) stretches.push_back(cut(route, i, levels_[i].next));
  }
  return stretches;
}

double Trail::share() const {
  constexpr std::size_t kLevelsThatShow = 8;
  double share = 0;
  double width = 1;
  for (std::size_t i = 0; i < std::min(depth() - 1, kLevelsThatShow); ++i) {
    width /= position(levels_[i], levels_[i].end);
    share += width * (position(levels_[i], levels_[i].next) - 1);
  }
  return share;
}

}  // namespace sentei
