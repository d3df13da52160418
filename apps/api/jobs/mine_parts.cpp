#include "apps/api/jobs/mine_parts.h"

#include <fmt/format.h>

#include <chrono>

#include "apps/api/jobs/mine_summary.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/corpus/packed_forest.h"
#include "lib/distributed/parts_miner.h"
#include "lib/mining/size_limit.h"
#include "sentei/parts.h"

namespace sentei::api {
namespace {

/// It refuses the same whatever the size of the corpus, so that a trial on a sample tells the
/// truth.
void check_for_parts(const MineOptions& options, const Origin& origin) {
  const std::string format = options.output.format();
  if (format != "tsv" && format != "csv" && format != "jsonl" && format != "packed")
    origin.require_whole(mention("`to` ") + format);
  if (options.matching.complete) origin.require_whole(mention("`complete`"));
  if (!options.extends.empty()) origin.require_whole(mention("`extends`"));
  if (options.output.threads)
    throw UsageError(
        mention("`threads` does not apply to Spark, which runs one task on each core"));
  PartsMiner::check(options.job);
}

bool leave_sorting(const MiningJob& job, PartedCorpus& parted) {
  if (job.sort_by.empty() || job.sort_by == "score")
    return parted.sorts(job.by == "support" ? "support" : "score", false);
  return parted.sorts(job.sort_by, pattern_column(job.sort_by)->has(PatternColumn::kLowIsBest));
}

/// A short search ends here, sooner than workers could start. A long one is left to them.
MiningResult mine_or_share(const MineOptions& options, const Forest& forest, PartedCorpus& parted,
                           Session& session) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t kMostBytes = 128 << 10;
  const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(500);
  struct TooLong {};

  std::string header;
  std::string rows;
  SearchControl control;
  control.write = [&](std::string_view bytes) {
    (header.empty() ? header : rows) += bytes;
    if (rows.size() > kMostBytes) throw TooLong();
  };
  control.progress = [&](const Progress& /*progress*/) {
    if (Clock::now() > deadline) throw TooLong();
  };
  try {
    MiningResult result = options.miner()(forest, options.job, control);
    session.write(header + rows);
    return result;
  } catch (const TooLong&) {
    session.write(header);
    parted.share_search();
    return {};
  }
}

std::string lead_search(MineOptions& options, const Origin& origin, Session& session) {
  MiningJob& job = options.job;
  PartedCorpus& parted = *origin.parts();
  Corpus corpus = session.read_own(*options.input.files, options.input);
  options.settle_for(corpus);
  const bool makes_table = options.output.takes_batches();
  job.caller_sorts = makes_table && job.sorts_all() && leave_sorting(job, parted);
  const auto adopt = [&](Forest forest) {
    corpus.forest = std::move(forest);
    options.settle_for_edges(corpus.forest);
    for (const std::string& doubt : doubts_about(job, corpus.forest)) session.note(doubt);
  };

  if (const auto parts = parted.gather()) {
    adopt(unpack_forest(*parts));
    // A ranking, a correction for many tests and a limit on size each depend on the whole search.
    const bool can_share = makes_table && !job.top && job.sorts_all() == job.caller_sorts &&
                           !job.significance && !may_need_size_limit(job);
    return summarise(options, corpus,
                     can_share ? mine_or_share(options, corpus.forest, parted, session)
                               : options.miner()(corpus.forest, job, session.search_control()));
  }

  PartsMiner miner(options.matching.kind(), *origin.cluster(), corpus, job);
  adopt(miner.labels());
  const MiningResult result = miner.mine(session.search_control());
  return fmt::format("{}; {}", summarise(options, corpus, result),
                     counted(miner.rounds(), "round"));
}

}  // namespace

Result mine_parts(MineOptions& options) {
  const Origin& origin = options.input.files->origin();
  check_for_parts(options, origin);
  return Session::run(options.output,
                      [&](Session& session) { return lead_search(options, origin, session); });
}

}  // namespace sentei::api
