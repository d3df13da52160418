#include <fmt/format.h>

#include "apps/api/job.h"
#include "apps/api/jobs/mine_parts.h"
#include "apps/api/jobs/mine_summary.h"
#include "lib/criteria/search_share.h"
#include "lib/render/listing.h"
#include "lib/render/pattern_page.h"

namespace sentei::api {
namespace {

class MineJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "mine"; }
  [[nodiscard]] std::string purpose() const override {
    return "List the patterns that recur in a corpus, or that set its classes apart";
  }

  void declare(OptionTable& table) override { options_.declare(table); }

  Result run() override {
    options_.settle();
    const Origin& origin = options_.input.files->origin();
    if (origin.cluster() != nullptr) return mine_parts(options_);
    if (const std::optional<BandShard> shard = origin.shard()) {
      options_.job.criteria.add(SearchShare{shard->number, shard->count});
      options_.job.caller_sorts = true;
    }
    return Session::run(options_.output, [&](Session& session) {
      const SharedCorpus held = session.read(options_.input);
      const Corpus& corpus = *held;
      options_.settle_for(corpus);
      options_.settle_for_edges(corpus.forest);
      if (const std::string why = options_.settle_for_extensions(corpus.forest); !why.empty())
        session.note(mention("the pattern of `extends` cannot occur: ") + why);
      warn(corpus, session);
      try {
        return options_.output.format() == "html" ? write_page(corpus, session)
                                                  : write_rows(corpus, session);
      } catch (const std::bad_alloc&) {
        if (!options_.job.top && !options_.job.sort && options_.job.sort_by.empty()) throw;
        throw Error(
            mention("out of memory, as a ranking holds all its patterns; ask for fewer with `top`, "
                    "`max_size` or `min_support`"));
      }
    });
  }

 private:
  void warn(const Corpus& corpus, Session& session) const {
    const MiningJob& mining = options_.job;
    const Forest& forest = corpus.forest;
    session.advise([&](const Progress& progress, double seconds) {
      // Small patterns are seldom endless, so they are given longer.
      const bool is_long = progress.largest.size > 2 * LargePattern::kLeastSize
                               ? seconds > 1.5
                               : seconds > 5 && !options_.output.quiet;
      return is_long ? why_long(mining, forest, progress.largest) : "";
    });
    for (const std::string& doubt : doubts_about(mining, forest)) session.note(doubt);
  }

  std::string write_rows(const Corpus& corpus, Session& session) const {
    const Kind& kind = options_.matching.kind();
    const std::string format = options_.output.format();
    if (format == "grew" && corpus.formats != std::vector<std::string>{"conllu"})
      throw UsageError(mention("`to` grew needs CoNLL-U input"));
    SearchControl control = session.search_control();
    std::optional<Listing> listing;
    BatchBuilder batch;
    if (Listing::writes(format) && !options_.job.count_only) {
      listing.emplace(format, kind.parse, options_.input.options,
                      GrewStyle{.is_complete = options_.matching.complete});
      control.write = [&](std::string_view rows) {
        batch.add(rows);
        session.write(listing->draw(batch.take()));
      };
    }
    return summarise(options_, corpus, options_.miner()(corpus.forest, options_.job, control));
  }

  std::string write_page(const Corpus& corpus, Session& session) const {
    const Kind& kind = options_.matching.kind();
    MiningJob mining = options_.job;
    prepare_for_page(mining);

    BatchBuilder batch;
    SearchControl control = session.search_control();
    control.write = [&](std::string_view rows) { batch.add(rows); };
    MiningResult result = options_.miner()(corpus.forest, mining, control);

    Page page = pattern_page(kind, corpus.forest, mining, batch.take(), corpus.holds_dependencies);
    if (page.was_cut) result.patterns = std::to_string(Page::kMaxPatterns);
    const std::string summary = summarise(options_, corpus, result);
    page.header = {"Patterns in " + options_.input.files->origin().short_name(),
                   page_command(),
                   {spell_options(mention("{}, `label` {}. {}.", kind.name,
                                          options_.input.options.label, summary),
                                  as_flag)}};
    session.write(page.html());
    return summary + (page.was_cut ? ", as the page was cut at its limit" : "");
  }

  MineOptions options_;
};

}  // namespace

std::unique_ptr<Job> make_mine_job() { return std::make_unique<MineJob>(); }

}  // namespace sentei::api
