#include <algorithm>
#include <deque>
#include <unordered_map>

#include "lib/formats/format.h"
#include "lib/formats/pipeline/portion.h"
#include "lib/store/stored_corpus.h"
#include "sentei/browsing.h"

namespace sentei {
namespace {

/// Counts the parts of one key, until they prove too many or too long to choose among.
class PartCounter {
 public:
  explicit PartCounter(std::string_view name) : key_{std::string(name)} {}

  void start_document() { of_document_ = kNone; }

  /// The value must outlive the counter.
  void set(std::string_view value, bool of_document) {
    constexpr std::size_t kLongestValue = 200;
    is_useless_ = is_useless_ || value.size() > kLongestValue ||
                  key_.parts.size() > CorpusProfile::kMostParts;
    if (is_useless_ || value.empty()) return;
    const auto [place, is_new] = places_.try_emplace(value, key_.parts.size());
    if (is_new) key_.parts.push_back({std::string(value)});
    (of_document ? of_document_ : of_record_) = place->second;
    key_.of_documents = key_.of_documents || of_document;
  }

  void end_record(Total records, Total words) {
    const Count own = std::exchange(of_record_, kNone);
    const Count place = own == kNone ? of_document_ : own;
    if (place == kNone) return;
    key_.parts[place].records += records;
    key_.parts[place].words += words;
  }

  void add_to(std::vector<CorpusProfile::Key>& keys) {
    std::erase_if(key_.parts, [](const CorpusProfile::Part& part) { return part.records == 0; });
    const std::size_t parts = key_.parts.size();
    if (!is_useless_ && parts > 1 && parts <= CorpusProfile::kMostParts)
      keys.push_back(std::move(key_));
  }

 private:
  CorpusProfile::Key key_;
  std::unordered_map<std::string_view, Count> places_;
  Count of_document_ = kNone;
  Count of_record_ = kNone;
  bool is_useless_ = false;
};

/// It reads the records that were left out too, as their comments may hold for later ones.
void count_parts(const HeldCorpus& corpus, CorpusProfile& profile) {
  constexpr std::size_t kMostKeys = 200;
  const StoredCorpus& columns = *corpus.columns();
  const std::size_t keys = std::min(columns.comment_keys().size(), kMostKeys);
  std::deque<PartCounter> counters;
  for (std::size_t key = 0; key < keys; ++key) counters.emplace_back(columns.comment_keys()[key]);
  const std::string class_key = ReadOptions().class_key;
  const std::size_t labels = columns.find_comment_key(class_key);
  PartCounter& classes = labels < keys ? counters[labels] : counters.emplace_back(class_key);
  PartCounter& files = counters.emplace_back("file");
  const Portion whole = whole_input({{corpus}}, {.class_from = "file"});

  auto chosen = corpus.records().begin();
  bool is_counted = false;
  for (std::size_t file = 0; file < columns.sources().size(); ++file) {
    const CorpusSource& source = columns.sources()[file];
    for (RecordId id = source.begin; id < source.end; ++id) {
      const StoredRecord record = columns.record(id);
      if (id == source.begin || record.has(kStartsDocument)) {
        for (PartCounter& counter : counters) counter.start_document();
        for (const Comment& comment : record.document_comments()) {
          const std::size_t key = columns.find_comment_key(comment.key);
          if (key < keys) counters[key].set(comment.value, true);
        }
        if (file < whole.ranges.size()) files.set(whole.ranges[file].class_name, true);
        is_counted = false;
      }
      const Numbers codes = record.comment_keys();
      for (std::size_t i = 0; i < codes.size(); ++i) {
        const Comment comment = record.comment(i);
        if (codes[i] < keys) counters[codes[i]].set(comment.value, comment.of_document);
      }
      classes.set(record.class_name(), false);

      const bool is_chosen = chosen != corpus.records().end() && *chosen == id;
      Total words = 0;
      if (is_chosen)
        words = profile.holds_dependencies ? record.nodes().size() : record.nodes().word_count();
      for (PartCounter& counter : counters) counter.end_record(is_chosen ? 1 : 0, words);
      if (!is_chosen) continue;
      ++chosen;
      profile.words += words;
      if (!std::exchange(is_counted, true)) ++profile.documents;
    }
  }
  for (PartCounter& counter : counters) counter.add_to(profile.keys);
}

std::vector<std::string> kinds_for(const StoredCorpus& columns, bool holds_sentences) {
  const auto all_formats = [&](auto test) {
    return std::ranges::all_of(columns.sources(), [&](const CorpusSource& source) {
      return test(format_of(columns, source));
    });
  };
  if (all_formats([](const Format& format) { return format.holds_trees; }))
    return {"trees", "sequences", "itemsets", "graphs"};
  if (all_formats([](const Format& format) { return serves(format, View::kGraphs); }))
    return {"graphs", "itemsets"};
  if (holds_sentences || all_formats([](const Format& format) { return format.name == "spmf"; }))
    return {"sequences", "itemsets"};
  return {"itemsets", "sequences"};
}

std::vector<std::string> values_in(const StringColumn& dictionary, std::size_t most) {
  std::vector<std::string> values;
  for (std::size_t code = 1; code < dictionary.size() && values.size() < most; ++code) {
    if (dictionary[code] != "_") values.emplace_back(dictionary[code]);
  }
  return values;
}

}  // namespace

CorpusProfile profile_of(const HeldCorpus& corpus) {
  const ReadingReport report = corpus.report();
  const StoredCorpus& columns = *corpus.columns();
  // A table's format does not tell that one of its columns is text.
  const bool holds_sentences =
      report.holds_sentences ||
      std::ranges::all_of(columns.sources(), [](const CorpusSource& source) {
        return source.settings.contains("text_column");
      });
  CorpusProfile profile{.records = corpus.size(),
                        .formats = report.formats,
                        .holds_sentences = holds_sentences,
                        .holds_dependencies = report.holds_dependencies,
                        .kinds = kinds_for(columns, holds_sentences),
                        .fields = {"form"}};
  if (report.holds_dependencies) {
    for (const CellId cell : {CellId::kLemma, CellId::kUpos}) {
      if (!values_in(columns.dictionary(cell), 1).empty())
        profile.fields.emplace_back(kCellNames[static_cast<std::size_t>(cell)]);
    }
    profile.relations = values_in(columns.dictionary(CellId::kDeprel), CorpusProfile::kMostParts);
  }
  if (holds_sentences && profile.kinds.front() == "sequences") profile.fields.emplace_back("lower");
  count_parts(corpus, profile);
  return profile;
}

}  // namespace sentei
