#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>

#include "lib/base/buffer.h"
#include "lib/base/threads.h"
#include "lib/search/budget.h"
#include "lib/search/concepts.h"
#include "lib/search/control.h"
#include "lib/search/descendants.h"
#include "lib/search/pattern_limits.h"
#include "lib/search/schedule.h"
#include "lib/search/trail.h"

namespace sentei {
namespace detail {

/// Families are used only when all three parts agree to them.
template <class Space, class C, class S>
concept UsesFamilies = FamilyCursor<typename Space::Cursor> && FamilyCriterion<C> && FamilySink<S>;

/// One thread's depth-first walk over the stretches that the schedule hands it.
template <PatternSpace Space, Criterion C, Sink S>
class Worker {
  using Writer = typename S::Writer;

 public:
  Worker(const Space& space, const CursorOptions& options, const C& criterion, Writer& writer,
         Schedule& schedule, const SearchControl& control)
      : cursor_(space, options),
        criterion_(criterion),
        writer_(writer),
        schedule_(schedule),
        control_(control) {
    if (control.budget != nullptr) meter_.emplace(*control.budget);
    if constexpr (CondensingCursor<typename Space::Cursor>) {
      const PatternLimits& limits = space.limits();
      const bool condenses = limits.condense != Condense::kAll;
      if (condenses) condense_below_ = limits.max_size;
      wants_specific_ = (condenses || limits.on_relabellings) && space.forest().layer_count() > 1;
    }
  }

  /// Returns the number of patterns visited.
  std::uint64_t run() {
    trail_.push(cursor_.extensions());
    schedule_.start(static_cast<std::size_t>(trail_.top().end - trail_.top().begin));
    Schedule::Bites bites;
    bites.fill(1);
    while (schedule_.take(ticket_, bites)) {
      const Stretch stretch = ticket_->stretch;
      seek(stretch);
      chunks_this_turn_ = 0;
      explore(stretch.depth + 1);
      adjust(bites[Schedule::bite_index(stretch.depth)], stretch.last - stretch.first);
      schedule_.finish(ticket_, out_);
    }
    if (meter_) meter_->settle();
    return visited_ + since_tick_;
  }

 private:
  /// Aims for bites that fill a small part of a turn. Workers then alternate over siblings, and
  /// seldom have to replay each other's paths.
  void adjust(std::uint32_t& bite, std::uint32_t siblings) const {
    if (4 * chunks_this_turn_ > control_.chunks_per_turn) {
      bite = std::max(siblings / 2, 1U);
    } else if (8 * chunks_this_turn_ < control_.chunks_per_turn && siblings == bite) {
      bite += std::min(bite, 1U << 16);
    }
  }

  /// Moves to the start of `stretch`, replaying only the steps that differ from the current path.
  void seek(const Stretch& stretch) {
    for (const std::size_t shared = trail_.shared_levels(stretch); trail_.depth() > shared;)
      leave();
    while (trail_.depth() <= stretch.depth) {
      const std::size_t position = (*stretch.route)[trail_.depth() - 1];
      trail_.assign(position + 1, position + 1);
      writer_.enter(push(trail_.top().begin[position]));
      trail_.push(cursor_.extensions());
    }
    trail_.assign(stretch.first, stretch.last);
  }

  void explore(std::size_t depth) {
    while (true) {
      Trail::Level& level = trail_.top();
      if (level.next == level.last) {
        if (trail_.depth() == depth) return;
        leave();
        continue;
      }
      visit(*level.next++);
      if (++since_tick_ >= control_.patterns_per_tick || out_.size() >= control_.chunk_bytes ||
          schedule_.needs_attention()) [[unlikely]] {
        if (!check_in()) return;
      }
    }
  }

  void visit(const Extension& extension) {
    if (extension.support < min_support_of(criterion_)) return;
    if constexpr (SteeringWriter<Writer>) {
      if (!writer_.wants(trail_.depth(), extension.step)) return;
    }
    const Candidate candidate = push(extension);
    Verdict verdict = judge(criterion_, candidate, cursor_);
    if constexpr (CondensingCursor<typename Space::Cursor>) {
      if (candidate.size() < condense_below_ && verdict != Verdict::kPrune) {
        verdict = verdict & cursor_.standing(candidate);
      }
    }
    if constexpr (LayeredCursor<typename Space::Cursor>) {
      if (wants_specific_ && reports(verdict) && !cursor_.is_specific(candidate))
        verdict = verdict & Verdict::kDescend;
    }
    if (meter_) [[unlikely]] {
      meter_->charge(trail_, candidate, verdict);
    }
    if (verdict == Verdict::kPrune) return cursor_.pop();

    writer_.enter(candidate);

    std::span<const Extension> extensions;
    if (descends(verdict) && candidate.size() < max_size_of(criterion_))
      extensions = cursor_.extensions();
    report(candidate, verdict);
    extensions.empty() || report_descendants(candidate) ? cursor_.pop() : trail_.push(extensions);
  }

  void report(const Candidate& candidate, Verdict verdict) {
    if constexpr (UsesFamilies<Space, C, S>) {
      if (const std::span<const Step> perfect = cursor_.perfect_steps(); !perfect.empty()) {
        const Family family{candidate, perfect, criterion_.min_size(), max_size_of(criterion_)};
        return writer_.report_family(family, cursor_, out_);
      }
    }
    if (reports(verdict)) writer_.report(candidate, cursor_, out_);
  }

  /// Returns false if they must be visited one by one.
  bool report_descendants(const Candidate& candidate) {
    if constexpr (RepeatingCursor<typename Space::Cursor> && FamilyCriterion<C> &&
                  DescendantsWriter<Writer>) {
      if (meter_ || !writer_.takes_descendants()) return false;
      const Descendants* const known = cursor_.known_descendants();
      if (known == nullptr || candidate.size() + 1 < criterion_.min_size() ||
          candidate.size() + known->generations > max_size_of(criterion_))
        return false;
      writer_.report_descendants(candidate, *known, out_);
      since_tick_ += static_cast<std::uint32_t>(known->patterns.size());
      return true;
    }
    return false;
  }

  Candidate push(const Extension& extension) {
    steps_.resize(trail_.depth());
    steps_.back() = extension.step;
    cursor_.push(extension);
    return {steps_, extension.support};
  }

  void leave() {
    trail_.pop();
    cursor_.pop();
  }

  LargePattern whereabouts() {
    const std::size_t size = trail_.depth() - 1;
    if (size < LargePattern::kLeastSize) return {};
    const std::span<const RecordId> records = cursor_.records();
    return {size, trail_.support(size), records.front(), records.back()};
  }

  /// Deals with everything but searching. False if the worker must drop its stretch.
  [[gnu::noinline]] bool check_in() {
    if (schedule_.failed()) return false;
    bool split = schedule_.needs_attention();
    if (since_tick_ >= control_.patterns_per_tick) {
      if (control_.progress) schedule_.tick(ticket_, {trail_.share(), since_tick_, whereabouts()});
      visited_ += std::exchange(since_tick_, 0);
      split = split || control_.force_splits;
    }
    if (out_.size() >= control_.chunk_bytes) {
      schedule_.emit(ticket_, out_);
      if (++chunks_this_turn_ >= control_.chunks_per_turn && thread_count() > 1) {
        schedule_.give_back(ticket_, trail_.surrender());
        return false;
      }
    }
    if (split) {
      if (auto spare = trail_.split(); !spare.empty())
        schedule_.give_back(ticket_, std::move(spare));
    }
    return true;
  }

  typename Space::Cursor cursor_;
  const C& criterion_;
  Writer& writer_;
  Schedule& schedule_;
  const SearchControl& control_;
  Schedule::Ticket ticket_;
  Trail trail_;
  std::optional<Budget::Meter> meter_;
  Buffer<Step> steps_;
  Bytes out_;
  std::size_t condense_below_ = 0;
  bool wants_specific_ = false;
  std::size_t chunks_this_turn_ = 0;
  std::uint32_t since_tick_ = 0;
  std::uint64_t visited_ = 0;
};

}  // namespace detail

/// Reports to `sink` every pattern of `space` that `criterion` accepts, using the threads of the
/// current TBB arena. Returns the number of patterns visited.
template <PatternSpace Space, Criterion C, Sink S>
std::uint64_t search(const Space& space, const C& criterion, S& sink,
                     const SearchControl& control = {}) {
  // Read once: every cursor must list the same extensions, even if the criterion tightens.
  CursorOptions options{.min_support = min_support_of(criterion)};
  if constexpr (detail::UsesFamilies<Space, C, S>) options.max_perfect = sink.max_perfect();
  const std::size_t workers = control.workers > 0 ? control.workers : thread_count();
  Schedule schedule(control, workers);
  std::mutex collecting;
  std::uint64_t visited = 0;
  for_each_in_parallel(workers, [&](std::size_t /*worker*/) {
    try {
      typename S::Writer writer = sink.writer();
      const std::uint64_t own =
          detail::Worker<Space, C, S>(space, options, criterion, writer, schedule, control).run();
      const std::scoped_lock lock(collecting);
      sink.collect(writer);
      visited += own;
    } catch (...) {
      schedule.fail(std::current_exception());
    }
  });
  schedule.rethrow_failure();
  return visited;
}

}  // namespace sentei
