#include "lib/requests/features.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/threads.h"
#include "lib/base/unicode.h"
#include "lib/query/ud_features.h"

namespace sentei {
namespace {

constexpr std::string_view kRelationPrefix = "deprel.";
constexpr std::string_view kMiscPrefix = "__MISC__";

bool is_listed(std::string_view name, std::string_view names) {
  return holds(names, fmt::format(" {} ", name));
}

/// `Number[psor]` for `Number__psor`.
std::string with_layer_in_brackets(std::string_view key) {
  const std::size_t mark = key.find("__", 1);
  if (mark == std::string_view::npos) return std::string(key);
  return fmt::format("{}[{}]", key.substr(0, mark), key.substr(mark + 2));
}

std::string_view part_of_relation(std::string_view relation, std::string_view part) {
  std::string_view surface = take_until(relation, '@');
  const std::string_view first = take_until(surface, ':');
  return part == "1" ? first : part == "2" ? surface : relation;
}

}  // namespace

bool is_part_of_relation(std::string_view name) { return is_listed(name, " label 1 2 deep "); }

std::string relation_feature(std::string_view part) {
  return part == "label" ? "deprel" : fmt::format("{}{}", kRelationPrefix, part);
}

std::string NodeFeature::fault_in(std::string_view name) {
  if (is_listed(name, " textform wordform __RAW_MISC__ __id__ __MISC__ "))
    return "there is no support for the feature " + excerpt(name);
  std::string_view key = name;
  const std::string_view family = take_until(key, '.');
  const bool has_key = family == "deprel" ? is_part_of_relation(key) && key != "label"
                                          : is_listed(family, " feats misc ") && !key.empty();
  return !name.empty() && (family == name || has_key) ? "" : excerpt(name) + " is no feature";
}

NodeFeature::NodeFeature(const StoredCorpus& corpus, std::string_view name, const PartPlace& place)
    : corpus_(&corpus) {
  if (const std::string fault = fault_in(name); !fault.empty()) throw UsageError(fault);
  if (name.starts_with(kRelationPrefix)) {
    cell_ = CellId::kDeprel;
    relation_part_ = name.substr(kRelationPrefix.size());
  } else if (name == "deps" || name == "id") {
    cell_ = name == "id" ? CellId::kId : CellId::kDeps;
  } else if (name.starts_with(kMiscPrefix)) {
    read_from("misc." + with_layer_in_brackets(name.substr(kMiscPrefix.size())));
  } else if (holds(name, ".") ||
             is_listed(name, " form lower lemma upos xpos feats deprel misc ")) {
    read_from(with_layer_in_brackets(name));
  } else if (name != "label") {
    const std::string key = with_layer_in_brackets(name);
    read_from("feats." + key);
    if (is_listed(key, kUdFeatures)) return;
    if (place.whole != nullptr ? !place.whole->in_feats.contains(name) : !occurs())
      read_from("misc." + key);
  }
}

void NodeFeature::read_from(const std::string& field) {
  field_ = Field(field);
  cell_ = field_.cell();
}

bool NodeFeature::occurs() const { return std::ranges::count(passes({}), 1) > 0; }

FeatureValue NodeFeature::value(std::uint32_t code, std::string& scratch) const {
  const bool is_form = cell_ == CellId::kForm;
  if (code == 0) return is_form ? FeatureValue("__0__") : std::nullopt;
  std::string_view text = field_.of_cell(corpus_->dictionary(cell_)[code], scratch);
  if (!relation_part_.empty()) text = part_of_relation(text, relation_part_);
  return is_form || (!text.empty() && text != "_") ? FeatureValue(text) : std::nullopt;
}

std::vector<std::uint8_t> NodeFeature::passes(const ValueTest& test) const {
  constexpr std::size_t kGrain = 8192;
  std::vector<std::uint8_t> passed(std::max<std::size_t>(code_count(), 1));
  for_ranges(passed.size(), kGrain, [&](std::size_t begin, std::size_t end) {
    std::string scratch;
    for (std::size_t code = begin; code < end; ++code)
      passed[code] = test.passes(value(code, scratch)) ? 1 : 0;
  });
  return passed;
}

std::vector<std::uint32_t> NodeFeature::numbered(Vocabulary& values) const {
  std::vector<std::uint32_t> numbers(std::max<std::size_t>(code_count(), 1), kNone);
  std::string scratch;
  for (std::uint32_t code = 0; code < numbers.size(); ++code) {
    if (const FeatureValue text = value(code, scratch))
      numbers[code] = is_ascii(*text) ? values.intern(*text) : values.intern(to_composed(*text));
  }
  return numbers;
}

MetaKey::MetaKey(const StoredCorpus& corpus, std::string_view name, const PartPlace& place)
    : corpus_(&corpus), place_(place), name_(name.substr(name.starts_with("meta.") ? 5 : 0)) {
  std::string spaced = name_;
  std::ranges::replace(spaced, '_', ' ');
  for (const std::string& spelling : {name_, "meta::" + name_, spaced}) {
    const std::uint32_t key = corpus.find_comment_key(spelling);
    if (key != kNone && std::ranges::count(keys_, key) == 0) keys_.push_back(key);
  }
  is_known_ = !keys_.empty() || is_listed(name_, " sent_id file label ") ||
              (place.whole != nullptr && place.whole->metadata.contains(name));
}

std::vector<std::string> first_comment_keys(const StoredCorpus& corpus) {
  std::vector<std::string> keys(std::min(corpus.comment_keys().size(), CorpusSurvey::kMostKeys));
  for (std::size_t key = 0; key < keys.size(); ++key) keys[key] = corpus.comment_keys()[key];
  return keys;
}

std::string MetaKey::why_unknown() const {
  std::string keys = "'file'";
  for (const std::string& key :
       place_.whole != nullptr ? place_.whole->first_keys : first_comment_keys(*corpus_))
    keys += ", " + excerpt(key);
  return fmt::format("no record has the metadata {}; keys include {}", excerpt(name_), keys);
}

FeatureValue MetaKey::value(RecordId record, std::string& scratch) const {
  const StoredRecord stored = corpus_->record(record);
  if (name_ == "sent_id") {
    if (!stored.id().empty()) return stored.id();
    return scratch = std::to_string(place_.number_of(record));
  }
  if (name_ == "label" && !stored.class_name().empty()) return stored.class_name();
  for (const std::uint32_t key : keys_) {
    if (const std::string_view text = stored.metadata(key); !text.empty()) return text;
  }
  return name_ == "file" ? FeatureValue(corpus_->source_of(record).path) : std::nullopt;
}

}  // namespace sentei
