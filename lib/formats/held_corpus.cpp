#include "lib/formats/held_corpus.h"

#include "lib/formats/format.h"
#include "lib/formats/input.h"
#include "lib/formats/pipeline/read_portion.h"
#include "lib/formats/projection_cache.h"
#include "lib/formats/settings.h"
#include "lib/store/corpus_writer.h"
#include "lib/store/stored_corpus.h"

namespace sentei {
namespace {

std::vector<RecordId> records_in(const StoredCorpus& corpus) {
  std::vector<RecordId> records;
  for (RecordId record = 0; record < corpus.record_count(); ++record) {
    if (!corpus.record(record).has(kLeftOut)) records.push_back(record);
  }
  return records;
}

/// The text that examples would show.
std::string text_of(const StoredCorpus& corpus, RecordId record) {
  const CorpusSource& source = corpus.source_of(record);
  const Format& format = format_of(corpus, source);
  // Deeply nested arrays can be only trees.
  for (const View view : {View::kSets, View::kTrees}) {
    if (!serves(format, view)) continue;
    const ReadOptions options{
        .view = view, .xml_text = true, .direction = "undirected", .keep_text = true};
    ParsedChunk parsed(options);
    try {
      format.make_parser(options_for_holding({}), source.preamble)
          ->replay(corpus.record(record), parsed);
    } catch (const SyntaxError&) {
      continue;
    }
    corpus.file().require(parsed.forest().record_count() == 1);
    return std::string(parsed.forest().text(0));
  }
  return {};
}

}  // namespace

struct HeldCorpus::State {
  std::shared_ptr<const StoredCorpus> columns;
  std::vector<RecordId> records;
  bool is_whole = true;  ///< Whether the columns hold no other records.
  ReadingReport losses;  ///< What was skipped and passed over on the way here.
  mutable ProjectionCache cache;
};

HeldCorpus::HeldCorpus(std::shared_ptr<const StoredCorpus> columns, const ReadingReport& losses) {
  const auto state = std::make_shared<State>();
  state->records = records_in(*columns);
  state->columns = std::move(columns);
  state->losses = losses;
  state_ = state;
}

HeldCorpus::HeldCorpus(const Input& input, const ReadOptions& options,
                       const ReadProgress& progress) {
  Portion whole = whole_input({input.sources}, options_for_holding(options));
  if (const auto* held =
          input.sources.size() == 1 ? std::get_if<HeldCorpus>(input.sources.data()) : nullptr) {
    *this = *held;
  } else if (!whole.ranges.empty() && whole.ranges[0].stored &&
             whole.ranges.size() == whole.ranges[0].stored->sources().size() &&
             !whole.ranges[0].chosen) {
    *this = HeldCorpus(whole.ranges[0].stored, {});
  } else {
    CorpusWriter writer;
    const ReadingReport losses = read_portion(std::move(whole), progress, &writer);
    *this = HeldCorpus(std::move(writer).finish(), losses);
    return;
  }
  for (const FileRange& range : whole.ranges) check_settings(range.source(), range.name, options);
  if (!options.where.empty()) *this = where(options.where);
}

HeldCorpus HeldCorpus::from_bytes(std::string_view bytes) {
  const auto copy = std::make_shared<Bytes>();
  append(*copy, bytes);
  return {std::make_shared<const StoredCorpus>("the bytes given", view(*copy), copy),
          ReadingReport()};
}

HeldCorpus HeldCorpus::where(const std::vector<std::string>& conditions) const {
  const RecordFilter filter(conditions);
  const auto state = std::make_shared<State>();
  state->columns = state_->columns;
  state->is_whole = false;
  ReadingReport& losses = state->losses = state_->losses;
  losses.where.assign(conditions.size(), {});

  std::map<std::string_view, std::uint32_t> keys;
  const std::string class_key = ReadOptions().class_key;
  for (const RecordId id : records()) {
    const StoredRecord record = columns()->record(id);
    const auto value_of = [&](std::string_view key) {
      if (!keys.contains(key)) keys[key] = columns()->find_comment_key(key);
      const std::string_view own = record.metadata(keys[key]);
      return key == class_key && own.empty() ? record.class_name() : own;
    };
    if (filter.keeps(value_of, losses.where)) state->records.push_back(id);
  }
  losses.passed_over += size() - state->records.size();
  filter.check_all_were_met(losses.where);
  if (state->records.empty() && size() > 0) throw Error(nothing_left());

  HeldCorpus chosen = *this;
  chosen.state_ = state;
  return chosen;
}

HeldCorpus HeldCorpus::select(std::span<const std::size_t> places) const {
  std::vector<RecordId> chosen;
  for (const std::size_t place : places) chosen.push_back(record_at(place));
  return {copy_records(*columns(), chosen), ReadingReport()};
}

const std::shared_ptr<const StoredCorpus>& HeldCorpus::columns() const { return state_->columns; }

const std::vector<RecordId>& HeldCorpus::records() const { return state_->records; }

std::shared_ptr<const std::vector<RecordId>> HeldCorpus::choice() const {
  return {state_, state_->is_whole ? nullptr : &state_->records};
}

std::size_t HeldCorpus::size() const { return records().size(); }

RecordId HeldCorpus::record_at(std::size_t place) const {
  if (place < size()) return records()[place];
  throw UsageError(
      fmt::format("there is no record at place {}, as the corpus has {}", place, size()));
}

HeldCorpus::Record HeldCorpus::record(std::size_t place) const {
  const RecordId id = record_at(place);
  const StoredRecord stored = columns()->record(id);
  Record record{id + 1, std::string(stored.id()), text_of(*columns(), id),
                std::string(stored.class_name()), stored.all_metadata()};
  if (record.id.empty()) record.id = std::to_string(record.number);
  if (const auto named = record.metadata.find(ReadOptions().class_key);
      record.class_name.empty() && named != record.metadata.end())
    record.class_name = named->second;
  return record;
}

ReadingReport HeldCorpus::report() const {
  const ReadingReport& losses = state_->losses;
  ReadingReport report{.files = columns()->sources().size(),
                       .skipped = losses.skipped,
                       .first_skipped = losses.first_skipped,
                       .passed_over = losses.passed_over,
                       .where = losses.where};
  for (const CorpusSource& source : columns()->sources())
    add_format(format_of(*columns(), source), report);
  report.sizes.records = size();
  // There every node is a word, so no column need be unpacked.
  if (report.holds_dependencies && size() == columns()->record_count()) {
    report.sizes.nodes = report.sizes.words = columns()->table(Part::kNodes).heads.size();
    return report;
  }
  for (const RecordId id : records()) {
    const Rows nodes = columns()->record(id).nodes();
    report.sizes.nodes += nodes.size();
    report.sizes.words += nodes.word_count();
  }
  return report;
}

std::shared_ptr<const Corpus> HeldCorpus::project(const ReadOptions& options,
                                                  const ReadProgress& progress) const {
  // Other files may change, and a sifted corpus serves only one pattern.
  const bool is_remembered =
      options.against.empty() && options.classes.empty() && options.needs.empty();
  const std::string key = pack(options);
  if (auto known = is_remembered ? state_->cache.find(key) : nullptr) return known;
  auto corpus = std::make_shared<const Corpus>(read_input({{*this}}, options, progress));
  if (is_remembered) state_->cache.add(key, corpus);
  return corpus;
}

void HeldCorpus::save(const std::function<void(std::string_view)>& write) const {
  std::shared_ptr<const StoredCorpus> saved = columns();
  if (!state_->is_whole) {
    CorpusWriter writer;
    static_cast<void>(read_portion(whole_input({{*this}}, options_for_holding({})), {}, &writer));
    saved = std::move(writer).finish();
  }
  saved->file().check_every_page();
  write(saved->file().bytes());
}

}  // namespace sentei
