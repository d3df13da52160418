#include "lib/formats/label_scheme.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"

namespace sentei {
namespace {

struct FieldSource {
  std::string_view name;
  std::string_view Word::*member;
  CellId cell;
};

constexpr std::array<FieldSource, 8> kFields{{
    {"form", &Word::form, CellId::kForm},
    {"lower", &Word::form, CellId::kForm},
    {"lemma", &Word::lemma, CellId::kLemma},
    {"upos", &Word::upos, CellId::kUpos},
    {"xpos", &Word::xpos, CellId::kXpos},
    {"feats", &Word::feats, CellId::kFeats},
    {"deprel", &Word::deprel, CellId::kDeprel},
    {"misc", &Word::misc, CellId::kMisc},
}};

}  // namespace

Field::Field(std::string_view name) : name_(name), lower_(name == "lower") {
  const std::string_view family = take_until(name, '.');
  const auto* const known = std::ranges::find(kFields, family, &FieldSource::name);
  const bool has_key = family.size() < name_.size();
  const bool good_key =
      (family == "feats" || family == "misc") && spell(name) == name && !holds(name, "=");
  if (known == kFields.end() || (has_key && !good_key)) {
    throw UsageError(fmt::format(
        "{} is no field of a word; choose form, lower, lemma, upos, xpos, deprel, feats, or a "
        "single feature such as feats.Case or misc.Gloss",
        excerpt(name_)));
  }
  member_ = known->member;
  cell_ = known->cell;
  if (has_key) key_ = std::string(name) + '=';
}

std::string_view Field::family() const {
  return std::string_view(name_).substr(0, name_.find('.'));
}

std::string_view Field::derive(std::string_view value, std::string& scratch) const {
  if (lower_) return scratch = to_lower(value);
  while (!value.empty()) {
    const std::string_view feature = take_until(value, '|');
    if (feature.starts_with(key_)) return feature.substr(key_.size());
  }
  return "_";
}

LabelScheme::LabelScheme(std::string_view description) {
  for (const std::string_view layer : split(description, ',')) {
    std::vector<Field>& fields = layers_.emplace_back();
    for (const std::string_view field : split(layer, '+')) fields.emplace_back(trim(field));
  }
  std::vector<std::string> names = layer_names();
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    throw UsageError(mention("`label` names the layer {} twice", *twice));
  }
}

std::vector<std::string> LabelScheme::layer_names() const {
  std::vector<std::string> names;
  for (const std::vector<Field>& fields : layers_) {
    std::string& name = names.emplace_back();
    for (const Field& field : fields) name += (name.empty() ? "" : "+") + field.name();
  }
  return names;
}

std::vector<std::string> LabelScheme::split_label(std::string_view label, std::size_t fields) {
  std::vector<std::string> values(fields);
  std::size_t field = 0;
  for (std::size_t at = 0; at < label.size(); ++at) {
    const bool escapes = field + 1 < fields;
    if (escapes && label[at] == '+') {
      ++field;
    } else {
      values[field] += label[escapes && label[at] == '\\' && at + 1 < label.size() ? ++at : at];
    }
  }
  return values;
}

std::string_view LabelScheme::join(const std::vector<Field>& fields, const Word& word) {
  joined_.clear();
  for (std::size_t i = 0; i + 1 < fields.size(); ++i) {
    // Escaping keeps "a+" with "b" apart from "a" with "+b".
    for (const char c : fields[i].of(word, scratch_)) {
      if (c == '+' || c == '\\') joined_ += '\\';
      joined_ += c;
    }
    joined_ += '+';
  }
  return joined_ += fields.back().of(word, scratch_);
}

}  // namespace sentei
