#include <fmt/format.h>

#include "apps/api/input_options.h"
#include "apps/api/job.h"
#include "apps/api/jobs/listing_options.h"
#include "apps/api/reading_notes.h"
#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/formats/pipeline/file_list.h"
#include "lib/formats/settings.h"
#include "lib/query/named_layers.h"
#include "lib/query/pattern_reader.h"
#include "lib/render/drawing.h"
#include "lib/requests/match_groups.h"
#include "lib/requests/match_listing.h"
#include "lib/requests/parted_search.h"
#include "miners/kinds.h"
#include "sentei/parts.h"

namespace sentei::api {
namespace {

class QueryJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "query"; }
  [[nodiscard]] std::string purpose() const override {
    return "List, count or group the matches of a request in Grew's language";
  }

  void declare(OptionTable& table) override {
    table.text("request", text_, "", "A Grew request, or a pattern as 'sentei mine' writes it")
        .positional("REQUEST");
    input_.declare_parsing(table);
    table.group("If the request is a mined pattern");
    table.text("label", label_, "FIELD", "The field that its labels are of").by_default("form");
    table.flag("no_subtypes", reading_.no_subtypes, "Let nsubj match nsubj:pass too");
    table.flag("unordered", style_.is_unordered, "Trees: ignore the order of siblings");
    table.flag("complete", style_.is_complete, "Trees: match only whole subtrees");
    table.whole_number("max_gap", max_gap_, 0, "G", "Sequences: the most events skipped");
    listing_.declare(table, "Extra columns, such as V.lemma and meta.genre");
    table.group("Results");
    table.flag("count", output_.counts, "Print only the number of matches");
    table.list("group_by", group_by_, "A,B",
               "Count the matches by keys such as V.lemma and meta.genre, with their rates and a "
               "slot's attraction");
    declare_class_groups(table, class_groups_);
    output_.declare(table, {"tsv", "jsonl", "conllu"});
    table.footer(
        "Examples:\n"
        "  sentei query 'pattern { V -[iobj]-> I; V -[obj]-> O }' corpus.conllu --context 5\n"
        "  sentei query 'pattern { V -[iobj]-> I }' corpus.conllu --group-by V.lemma,meta.genre\n"
        "  sentei query '(lemma=take (>obj upos=NOUN))' corpus.conllu --group-by N2.lemma");
  }

  Result run() override {
    check_output();
    const Origin& origin = input_.files->origin();
    if (output_.format() == "conllu") origin.require_whole(mention("`to` conllu"));
    const std::string text = as_request();
    const Request request = parse_request(text);

    return Session::run(output_, [&](Session& session) {
      if (origin.parts() != nullptr) return run_in_parts(text, *origin.parts(), session);
      const HeldCorpus corpus = session.hold(input_);
      const RecordRuns runs(corpus, [&](double share) {
        session.show(fmt::format("{:.0f}% searched", 100 * share));
      });
      const RequestSearch search(runs, request);
      const std::string outcome = write_results(search, session);
      note_doubts(search.plan().doubts(), session);
      return describe(corpus.report()) + "; " + outcome;
    });
  }

 private:
  void check_output() const {
    const bool groups = !group_by_.empty();
    refuse_with(mention("`count`"), output_.counts,
                {{mention("`to`"), !output_.to.empty()}, {mention("`group_by`"), groups}});
    if (!groups && !class_groups_.empty())
      throw UsageError(mention("`class_group` needs `group_by`"));
    refuse_with(mention("`group_by`"), groups,
                {{mention("`to` conllu"), output_.format() == "conllu"}});
    listing_.check(output_.counts ? mention("`count`")
                   : groups       ? mention("`group_by`")
                                  : "",
                   output_.format());
  }

  /// The request, or the one that a mined pattern comes to.
  [[nodiscard]] std::string as_request() {
    const std::string_view start = trim_front(text_).substr(0, 1);
    const bool is_pattern = !start.empty() && holds("(<{", start);
    refuse_with(
        "a Grew request", !is_pattern,
        {{mention("`label`"), !label_.empty()}, {mention("`no_subtypes`"), reading_.no_subtypes}});
    refuse_with("anything but a tree pattern", start != "(",
                {{mention("`unordered`"), style_.is_unordered},
                 {mention("`complete`"), style_.is_complete}});
    refuse_with("anything but a sequence", start != "<",
                {{mention("`max_gap`"), max_gap_.has_value()}});
    if (!is_pattern) return text_;

    const Kind& kind = kind_named(start == "(" ? "trees" : start == "<" ? "sequences" : "itemsets");
    if (!label_.empty()) reading_.label = label_;
    style_.max_gap = max_gap_;
    try {
      adopt_named_layers(text_, kind.parse, reading_);
      const std::vector<std::string> layers = LabelScheme(reading_.label).layer_names();
      PatternOutline outline = kind.parse(layers, text_);
      // The parser leaves a label whole if there is only one layer for it to name.
      for (PatternOutline::Node& node : outline.nodes) {
        if (layers.size() == 1 && node.label.starts_with(layers[0] + '='))
          node.label.erase(0, layers[0].size() + 1);
      }
      return to_grew(outline, reading_, style_);
    } catch (const PatternError& error) {
      const bool is_graph = holds(text_, "(-") || holds(text_, "(<-");
      throw UsageError(error.message() + (is_graph ? "; only find takes graph patterns" : ""));
    }
  }

  static void note_doubts(const std::vector<std::string>& doubts, Session& session) {
    for (const std::string& doubt : doubts) {
      if (!doubt.empty()) session.note(doubt);
    }
  }

  /// Returns its share of the summary, having written the count if that is the result.
  std::string conclude(const MatchCounts& counts, std::size_t groups, Session& session) const {
    if (output_.counts) session.write(fmt::format("{}\n", counts.matches));
    return fmt::format("{} match{} in {}{}", grouped(std::to_string(counts.matches)),
                       counts.matches == 1 ? "" : "es", counted(counts.records, "record"),
                       group_by_.empty() ? listing_.describe_sample(counts.matches)
                                         : "; " + counted(groups, "group"));
  }

  std::string write_results(const RequestSearch& search, Session& session) const {
    const auto write = [&](std::string_view bytes) { session.write(bytes); };
    if (output_.counts) return conclude(search.count(), 0, session);
    if (group_by_.empty())
      return conclude(list_matches(search, listing_, output_.format(), write), 0, session);
    MatchGroups groups(search, group_by_, class_groups_);
    groups.count_matches();
    groups.count_candidates();
    groups.write(parse_table_format(output_.format()), write);
    return conclude(groups.counts(), groups.size(), session);
  }

  std::string run_in_parts(const std::string& request, PartedCorpus& parts, Session& session) {
    input_.options = options_for_holding(input_.options);
    const SharedCorpus report = session.read(input_);
    // On one machine, `where` leaves the dictionaries of a lone saved corpus as they are.
    const std::vector<std::string> files = list_files(input_.files->origin().paths());
    std::optional<StoredCorpus> saved;
    if (!input_.options.where.empty() && files.size() == 1 && is_saved_corpus(files[0]))
      saved.emplace(files[0]);
    PartedSearch search(
        {.request = request,
         .group_by = group_by_,
         .class_groups = class_groups_,
         .listing = listing_},
        [&](const std::string& question) { return parts.ask(question); },
        saved ? &*saved : nullptr);

    const auto write = [&](std::string_view bytes) { session.write(bytes); };
    const TableFormat format = parse_table_format(output_.counts ? "tsv" : output_.format());
    std::size_t groups = 0;
    if (output_.counts) {
      search.count();
    } else if (group_by_.empty()) {
      parts.list_matches(search.start_listing(format, write), !listing_.sort_by.empty(), write);
    } else {
      groups = search.write_groups(format, write);
    }
    const std::string outcome = conclude(search.counts(), groups, session);
    note_doubts(search.doubts(), session);
    return describe(*report) + "; " + outcome;
  }

  std::string text_;
  std::string label_;
  ReadOptions reading_;
  GrewStyle style_;
  std::optional<std::size_t> max_gap_;
  std::vector<std::string> group_by_;
  std::vector<std::string> class_groups_;
  ListingOptions listing_;
  InputOptions input_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_query_job() { return std::make_unique<QueryJob>(); }

}  // namespace sentei::api
