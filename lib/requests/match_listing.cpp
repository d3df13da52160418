#include "lib/requests/match_listing.h"

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/raw_bytes.h"
#include "lib/base/strings.h"
#include "lib/requests/conllu_writer.h"
#include "lib/requests/record_text.h"

namespace sentei {
namespace {

constexpr Total kLinesAlwaysAllowed = 1'000'000;
constexpr Total kMostLinesForEachNode = 4;
constexpr std::size_t kMostBytesInRun = 256 << 20;

[[noreturn]] void refuse_to_list(Total matches) {
  throw UsageError(
      mention("the request has {} matches, which are too many to list; narrow it, or give `count`, "
              "`group_by` or `sample`",
              grouped(std::to_string(matches))));
}

MatchCounts list_sentences(const RequestSearch& search, const ConcordanceOptions& options,
                           const Concordance::Write& write) {
  ConlluWriter writer(search.runs().columns());
  const ChosenMatches chosen(search, options);
  for (std::size_t run = 0; run < search.runs().count(); ++run) {
    RecordId latest = kNone;
    chosen.search(run, [&](StoredTree& tree, std::span<const Count> /*match*/) {
      if (std::exchange(latest, tree.record()) != tree.record()) write(writer.spell(tree.record()));
    });
  }
  return chosen.counts();
}

}  // namespace

NodeColumns::NodeColumns(const RequestSearch& search, const std::vector<std::string>& names)
    : layout{.corpus = &search.runs().columns(), .place = search.runs().place()} {
  const StoredCorpus& corpus = *layout.corpus;
  const Request& request = search.plan().request();
  for (const Count node : request.pattern.nodes) {
    layout.before.push_back({request.names[node], ColumnType::kText});
    forms.push_back({node, {corpus, "form"}});
  }
  for (const std::string& name : names) {
    if (names_metadata(name)) {
      layout.metadata.push_back(name);
    } else {
      layout.after.push_back({name, ColumnType::kText});
      features.push_back(match_key(corpus, request, name, "columns", layout.place));
    }
  }
}

void check_listing_size(Total listed, Total matches, Total nodes) {
  if (listed > std::max(kLinesAlwaysAllowed, kMostLinesForEachNode * nodes))
    refuse_to_list(matches);
}

std::string lines_of_run(const ChosenMatches& chosen, std::size_t run, const NodeColumns& columns,
                         const Concordance& concordance) {
  // The search meets a record's matches in the order of its plan, which is not that of the words.
  std::vector<std::pair<RecordId, std::vector<Count>>> matches;
  chosen.search(run, [&](StoredTree& tree, std::span<const Count> match) {
    matches.emplace_back(tree.record(), std::vector(match.begin(), match.end()));
  });
  std::ranges::sort(matches);

  const StoredCorpus& corpus = *columns.layout.corpus;
  const PartPlace& place = columns.layout.place;
  const MetaKey id(corpus, "sent_id", place);
  StoredTree tree(corpus);
  RecordText text(corpus);
  const Forest* forest = nullptr;
  std::string number;
  std::string scratch;
  Bytes lines;
  for (const auto& found : matches) {
    const RecordId record = found.first;
    if (record != tree.record()) {
      tree.load(record);
      forest = &text.load(tree);
    }
    const auto cells_of = [&](const std::vector<MatchKey>& keys) {
      return [&](Table::Row& row) {
        for (const auto& [node, feature] : keys) {
          const std::uint32_t code = tree.code(feature.cell(), found.second[node]);
          row.text(feature.value(code, scratch).value_or("_"));
        }
      };
    };
    concordance.make(
        {place.number_of(record), id.value(record, number).value_or(""), *forest, 0,
         text.words(found.second), cells_of(columns.forms), cells_of(columns.features)},
        lines);
    if (lines.size() > kMostBytesInRun) refuse_to_list(chosen.all());
  }
  return std::string(view(lines));
}

MatchCounts list_matches(const RequestSearch& search, const ConcordanceOptions& options,
                         const std::string& format, const Concordance::Write& write) {
  if (format == "conllu") return list_sentences(search, options, write);

  const NodeColumns columns(search, options.columns);
  const ChosenMatches chosen(search, options);
  const Total nodes = search.runs().columns().table(Part::kNodes).heads.size();
  check_listing_size(chosen.size(), chosen.all(), nodes);

  Concordance concordance(options, parse_table_format(format), columns.layout, write);
  make_in_order(
      search.runs().count(),
      [&](std::size_t run) { return lines_of_run(chosen, run, columns, concordance); },
      [&](std::string_view lines) { concordance.take(lines); });
  concordance.finish();
  return chosen.counts();
}

}  // namespace sentei
