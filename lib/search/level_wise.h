#pragma once

#include "lib/search/concepts.h"
#include "lib/search/control.h"
#include "lib/search/known_patterns.h"

namespace sentei {

/// As `search`, for a corpus in parts: reports to `sink` every pattern that `criterion` accepts.
///
/// As in Apriori (Agrawal and Srikant, 1994), each round sends out a frontier, and the parts count
/// its extensions. A round may go several levels deep. The criterion is asked only here, about
/// exact sums over the whole corpus, so it prunes just as it does in one process. Patterns come in
/// an order that depends on the parts, each after its parent.
template <Criterion C, Sink S>
void search_by_levels(KnownPatterns& known, const C& criterion, S& sink,
                      const SearchControl& control = {}) {
  const Count min_support = min_support_of(criterion);
  const auto promising = [&](const Candidate& candidate) {
    return descends(judge(criterion, candidate, known));
  };
  Bytes out;
  const auto write = [&] {
    if (!out.empty()) control.write(view(out));
    out.clear();
  };
  known.start_search();
  do {
    typename S::Writer writer = sink.writer();
    const auto enter = [&](const Candidate& candidate) { writer.enter(candidate); };
    known.judge_new(min_support, enter, [&](const Candidate& candidate) {
      if (candidate.size() > max_size_of(criterion)) return false;
      const Verdict verdict = judge(criterion, candidate, known);
      if (verdict != Verdict::kPrune) writer.enter(candidate);
      if (reports(verdict)) writer.report(candidate, known, out);
      if (out.size() >= control.chunk_bytes) write();
      return descends(verdict);
    });
    // The sink may make the criterion stricter, so all is reported before the next frontier is set.
    sink.collect(writer);
    write();
  } while (known.ask(min_support, max_size_of(criterion), promising));
}

}  // namespace sentei
