#include "apps/api/jobs/similarity_job.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "apps/api/jobs/choose_columns.h"
#include "lib/base/strings.h"
#include "lib/base/threads.h"
#include "lib/corpus/forest_builder.h"
#include "lib/formats/settings.h"
#include "lib/similarity/join_plan.h"

namespace sentei::api {

namespace {

constexpr std::array<TreeColumn, 2> kTreeColumns{{
    {"id", ColumnType::kText,
     [](const Forest& forest, RecordId record, Table::Row& row) { row.text(forest.id(record)); }},
    {"text", ColumnType::kText,
     [](const Forest& forest, RecordId record, Table::Row& row) { row.text(forest.text(record)); },
     true},
}};

EditCosts parse_costs(std::string_view text) {
  std::vector<Count> costs;
  for (const std::string_view part : split(text, ',')) {
    const double cost = parse_number<double>(trim(part)).value_or(-1) * EditCosts::kOne;
    const bool fits =
        cost >= 0 && cost <= EditCosts::kMost && std::abs(cost - std::round(cost)) < 1e-6;
    costs.push_back(fits ? static_cast<Count>(std::round(cost)) : kNone);
  }
  if (costs.size() == 3 && EditCosts{costs[0], costs[1], costs[2]}.are_valid())
    return {costs[0], costs[1], costs[2]};
  throw UsageError(
      mention("`costs` takes those of inserting, deleting and renaming, such as 1,1,0.5: each at "
              "most 100, with up to three decimals, and the first two above 0"));
}

}  // namespace

void SimilarityJob::declare_measure(OptionTable& table, const std::string& hashes_help) {
  table.group("Measure");
  table.choice("measure", measure_, measure_names(), "How trees are compared")
      .by_default(fmt::format("{}, or grams for XML with its words", options_.measure->name));
  table
      .text("costs", costs_, "I,D,R",
            "For edit distance: those of inserting, deleting and renaming")
      .by_default("1,1,1");
  table.flag("normalise", normalise_, "Divide an edit distance by the size of the larger tree");
  table.whole_number("p", p_, 1, "N", "The nodes in a gram's stem")
      .by_default(std::to_string(options_.p));
  table.whole_number("q", q_, 1, "N", "The children in a gram's window")
      .by_default(std::to_string(options_.q));
  table.flag("set", set_, "Ignore repeats");
  table.whole_number("hashes", hashes_, 1, "N", hashes_help);
  table.choice("sketch", sketch_, {"min-hash", "one-bit", "two-smallest"},
               "The usual sketch (default), a more precise one for compare and grams, or a quick "
               "one for pairs");
  table.whole_number("seed", seed_, 0, "N", "For all hashes")
      .by_default(std::to_string(options_.seed));
  table.whole_number("min_size", min_size_, 1, "N", "Leave out trees with fewer nodes").letter('M');
  input_.declare_reading(table);
  table.flag("no_text", no_text_, "Compare XML by the names of its elements alone");
  table.flag("no_attributes", no_attributes_, "Compare XML without its attributes");
  table.group("Results");
  output_.short_quiet = false;
}

void SimilarityJob::declare_radius(OptionTable& table) {
  table.real("within", within_, 0, std::numeric_limits<double>::max(), "D",
             "The greatest edit distance");
  table.real("min_score", min_score_, 0, 1, "S", "The least similarity, for the other measures");
}

void SimilarityJob::settle_radius() {
  refuse_with(mention("`within`"), within_.has_value(),
              {{mention("`min_score`"), min_score_.has_value()}});
  if (within_) default_to(kEditMeasure);
}

void SimilarityJob::check_radius() const {
  // No node costs more than this, so hardly any pair lies further apart.
  const auto [insertion, deletion, renaming] = options_.costs;
  const Count dearest = std::max({insertion, deletion, std::min(renaming, insertion + deletion)});
  if (within_ && options_.normalise && *within_ * EditCosts::kOne >= dearest)
    throw UsageError(
        mention("with `normalise`, `within` is a share of a tree's size, such as 0.2; {} would "
                "take in trees that share nothing",
                *within_));
  if (!has_radius() || within_.has_value() == options_.measure->is_distance) return;
  throw UsageError(
      mention("`within` goes with `measure` edit, and `min_score` with the other measures"));
}

void SimilarityJob::declare_results(OptionTable& table, const std::vector<std::string>& formats,
                                    const std::string& more_columns) {
  table.list("columns", column_names_, "A,B",
             fmt::format("Extra columns for each tree: {}{}",
                         fmt::join(names_of<TreeColumn>(kTreeColumns), ", "), more_columns));
  output_.declare(table, formats);
}

void SimilarityJob::settle_options(const SimilarityOptions& defaults) {
  options_ = defaults;
  if (normalise_ || !costs_.empty()) default_to(kEditMeasure);
  if (!costs_.empty()) options_.costs = parse_costs(costs_);
  options_.normalise = normalise_ || defaults.normalise;
  if (changes_index_ && !hashes_ && defaults.hashes > 0) hashes_ = defaults.hashes;
  if (!measure_.empty()) options_.measure = &measure_named(measure_);
  options_.p = p_.value_or(defaults.p);
  options_.q = q_.value_or(defaults.q);
  options_.set = set_ || defaults.set;
  options_.hashes = hashes_.value_or(0);
  options_.two_smallest =
      hashes_ && (sketch_.empty() ? defaults.two_smallest : sketch_ == "two-smallest");
  options_.one_bit = sketch_ == "one-bit";
  options_.seed = seed_.value_or(defaults.seed);

  if (std::max(options_.p, options_.q) > SimilarityOptions::kMaxGramSide ||
      options_.hashes > SimilarityOptions::kMaxHashes) {
    throw UsageError(mention("`p` and `q` are at most {}, and `hashes` at most {}",
                             SimilarityOptions::kMaxGramSide, SimilarityOptions::kMaxHashes));
  }
  if ((normalise_ || !costs_.empty()) && !options_.measure->is_distance)
    throw UsageError(mention("`costs` and `normalise` go with `measure` edit"));
  if (!sketch_.empty() && !hashes_) throw UsageError(mention("`sketch` needs `hashes`"));
  if (options_.one_bit && !shows_sketches_)
    throw UsageError(mention("`sketch` one-bit is for compare and grams"));
  if (options_.two_smallest && !options_.measure->takes_two_smallest)
    throw UsageError(mention("`sketch` two-smallest is for `measure` pairs"));
  refuse_with(mention("`measure` edit without `hashes`"), options_.measure->is_distance && !hashes_,
              {{mention("`p`"), p_.has_value()},
               {mention("`q`"), q_.has_value()},
               {mention("`set`"), set_}});
}

bool SimilarityJob::wants_text() const {
  return output_.format() == "html" || std::ranges::any_of(columns_, &TreeColumn::needs_text);
}

bool SimilarityJob::open_index(Session& session, const Origin& origin, bool keep_text) {
  index_ = origin.open_index(keep_text);
  if (!index_) return false;
  for (const std::string& path : origin.paths()) {
    if (!changes_index_) session.claim(path);
  }
  const IndexSettings& first = index_->settings();
  settle_options(first.options);
  // The other file may be stored in another way, but its labels must be the index's.
  ReadOptions& own = input_.options;
  if ((own.label != ReadOptions().label && own.label != first.reading.label) ||
      (!own.edges.empty() && own.edges != first.reading.edges)) {
    throw UsageError(mention("the index was made with `label` ") + first.reading.label +
                     mention(" and its own `edges`, which now hold"));
  }
  refuse_with(
      "an index", true,
      {{mention("`where`"), !own.where.empty()},
       {mention("`no_text`, which it was made without,"),
        no_text_ && (first.reading.xml_words || first.reading.xml_text)},
       {mention("`no_attributes`, which it was made without,"),
        no_attributes_ && first.reading.xml_attributes},
       {mention("another `ignore`"), !own.ignore.empty() && own.ignore != first.reading.ignore},
       {mention("`no_punct`, which it was made without,"), own.no_punct && !first.reading.no_punct},
       {mention("`no_subtypes`, which it was made without,"),
        own.no_subtypes && !first.reading.no_subtypes}});
  const std::string record = own.record;
  copy_labelling(first.reading, own);
  if (!record.empty()) own.record = record;
  own.xml_words = first.reading.xml_words;
  own.keep_text = keep_text;
  described_ = counted(index_->size(), "record") + " in the index";
  return true;
}

void SimilarityJob::adopt_labelling(const Forest& forest) {
  input_.options.edges = labelling_of(forest, input_.options).edges;
}

void SimilarityJob::prepare_to_read(bool keep_text) {
  settle_options();
  refuse_with(mention("`no_text`"), no_text_, {{mention("`text`"), input_.options.xml_text}});
  refuse_with(mention("`no_attributes`"), no_attributes_,
              {{mention("`attributes`"), input_.options.xml_attributes}});
  input_.options.xml_words = !no_text_ && !input_.options.xml_text;
  if (input_.options.xml_words) input_.options.xml_attributes = !no_attributes_;
  input_.options.keep_text = keep_text;
}

void SimilarityJob::settle_for(const Corpus& corpus) {
  described_ = describe(corpus);
  report_ = corpus;
  adopt_labelling(corpus.forest);
  // One changed word spoils many pairs, and a long text has too many to count.
  if (input_.options.xml_words && measure_.empty() && !options_.two_smallest &&
      std::ranges::count(corpus.formats, "xml") > 0)
    options_.measure = &kGramMeasure;
}

SharedForest SimilarityJob::open_first(Session& session, const Data& data) {
  columns_ = choose_columns<TreeColumn>(kTreeColumns, column_names_);
  if (open_index(session, data.origin(), wants_text())) {
    if (index_->settings().ids != IndexSettings::Ids::kOfInput &&
        std::ranges::count(column_names_, "id") == 0)
      columns_.insert(columns_.begin(), kTreeColumns[0]);
    return nullptr;
  }

  prepare_to_read(wants_text());
  const SharedCorpus corpus = session.read(data, input_);
  settle_for(*corpus);
  return {corpus, &corpus->forest};
}

SharedForest SimilarityJob::read_first(Session& session, const Data& data) {
  if (SharedForest forest = open_first(session, data)) return forest;
  const std::shared_ptr<const SavedIndex> whole = index_->whole();
  return {whole, &whole->forest};
}

Forest SimilarityJob::read_to_keep(Session& session, const Data& data) {
  if (open_index(session, data.origin(), true)) return with_ids(index_->whole()->forest, {});

  prepare_to_read(true);
  Corpus corpus = session.read_own(data, input_);
  input_.options = with_settings_of(corpus.reading, input_.options);
  settle_for(corpus);
  return std::move(corpus.forest);
}

SharedForest SimilarityJob::read_second(Session& session, const Data& data) {
  input_.options.keep_text = wants_text();
  try {
    const SharedCorpus corpus = session.read(data, input_);
    return {corpus, &corpus->forest};
  } catch (const UsageError& error) {
    throw UsageError(error.message() + "; it is labelled as the first corpus was");
  }
}

bool SimilarityJob::is_large_enough(const Forest& forest, RecordId record) const {
  return forest.first_node(record + 1) - forest.first_node(record) >= min_size_.value_or(0);
}

SharedForest SimilarityJob::large_enough(const SharedForest& forest) const {
  if (!min_size_) return forest;
  return std::make_shared<const Forest>(
      select_records(*forest, [&](RecordId record) { return is_large_enough(*forest, record); }));
}

std::string SimilarityJob::describe_measure() const {
  const char* const exact = hashes_ ? ", exact, as hashes would gain nothing here" : ", exact";
  return fmt::format("{}{}{}{}",
                     options_.normalise && options_.measure->is_distance ? "normalised " : "",
                     options_.measure->name,
                     hashes_ && !spares_hashes_ ? fmt::format(" with {} hashes", *hashes_) : exact,
                     min_size_ ? fmt::format(", trees of size {} or more", *min_size_) : "");
}

void SimilarityJob::note_lone_record(Session& session) const {
  if (report_.sizes.records == 1 && std::ranges::count(report_.formats, "xml") > 0 &&
      input_.options.record.empty())
    session.note(
        mention("the whole file is one record; name the elements to compare with `record`"));
}

Count SimilarityJob::band_length_of_join() const {
  return min_score_ ? BandTable::band_length_for(*min_score_, options_.hashes)
                    : std::min(BandKeys::kShortBand, options_.hashes);
}

const Filter& SimilarityJob::make_join_filter(const HashedTrees& trees) {
  // A shard has only the records that its bands bring together.
  const std::optional<BandShard> shard = input_.files->origin().shard();
  const Count length = band_length_of_join();
  spares_hashes_ = options_.hashes == 0 || !has_radius() ||
                   (!shard && !bands_are_faster(trees, options_, length, most()));
  if (spares_hashes_) return *(filter_ = make_exact_filter(trees, options_));
  bands_ = BandTable::build(trees, options_, length);
  return *(filter_ = make_band_filter(bands_, shard.value_or(BandShard{})));
}

std::vector<std::vector<RecordId>> SimilarityJob::groups_of(const HashedTrees& trees) {
  if (options_.measure->is_distance && options_.costs.insertion != options_.costs.deletion)
    throw UsageError(mention("a group has no direction, so `costs` must insert and delete alike"));
  return find_groups(trees, options_, most(), [&](const HashedTrees& distinct) -> const Filter& {
    return make_join_filter(distinct);
  });
}

Table SimilarityJob::make_table(std::vector<ColumnHeading> columns,
                                const std::vector<std::string>& sides) const {
  for (const TreeColumn& column : columns_) {
    for (const std::string& side : sides)
      columns.push_back({side + std::string(column.name), column.type});
  }
  return {parse_table_format(output_.format()), columns};
}

void SimilarityJob::add_columns(
    Table::Row& row, std::initializer_list<std::pair<const Forest*, RecordId>> sides) const {
  for (const TreeColumn& column : columns_) {
    for (const auto& [forest, record] : sides) column.write(*forest, record, row);
  }
  row.end();
}

void SimilarityJob::write_in_order(
    Session& session, RecordId count,
    const std::function<void(RecordId, RecordId, Bytes&)>& make_rows) {
  const std::size_t piece = std::clamp<std::size_t>(count / 64, 1, 16);
  std::size_t done = 0;
  make_in_order((count + piece - 1) / piece,
                [&](std::size_t i) {
                  Bytes rows;
                  make_rows(i * piece, std::min<std::size_t>((i + 1) * piece, count), rows);
                  return std::string(view(rows));
                },
                [&](std::string_view rows) {
                  session.write(rows);
                  session.show(fmt::format("{} of {}", grouped(std::to_string(done)),
                                           counted(count, "record")));
                  done += piece;
                });
}

}  // namespace sentei::api
