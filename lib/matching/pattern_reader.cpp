#include "lib/matching/pattern_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/json.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::string_view kEndsName = "(){}<>\" \t\n\v\f\r";

}  // namespace

bool PatternReader::take(char mark) {
  rest_ = trim_front(rest_);
  if (!rest_.starts_with(mark)) return false;
  rest_.remove_prefix(1);
  return true;
}

void PatternReader::expect(char mark) {
  if (take(mark)) return;
  fail(fmt::format("expected '{}' {}", mark,
                   rest_.empty() ? "at the end" : "before " + excerpt(rest_)));
}

bool PatternReader::at_name() {
  rest_ = trim_front(rest_);
  return !rest_.empty() && (rest_[0] == '"' || !holds(kEndsName, rest_.substr(0, 1)));
}

PatternReader::Name PatternReader::take_name() {
  if (!at_name())
    fail(rest_.empty() ? "it ends too soon" : "expected a label before " + excerpt(rest_));
  Name name{std::string(rest_.substr(0, rest_.find_first_of(kEndsName))), {}};
  rest_.remove_prefix(name.bare.size());
  if (!rest_.starts_with('"')) return name;

  std::size_t end = 1;
  while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
  const auto quoted = parse_json_string(rest_.substr(0, end + 1));
  if (!quoted) fail("expected a JSON string at " + excerpt(rest_));
  name.quoted = *quoted;
  rest_.remove_prefix(end + 1);
  return name;
}

void PatternReader::add(const Name& label, std::uint32_t place, std::uint32_t edge) {
  std::string_view bare = label.bare;
  std::size_t layer = 0;
  if (forest_.layer_count() > 1) {
    const std::string_view named = take_until(bare, '=');
    while (layer < forest_.layer_count() && forest_.layer_name(layer) != named) ++layer;
    if (layer == forest_.layer_count() || named.size() == label.bare.size()) {
      fail(fmt::format("with layers, each label names one of them, as in {}=word",
                       forest_.layer_name(0)));
    }
  }
  const std::string text = to_composed(std::string(bare) + label.quoted);
  const LabelId id = forest_.labels().find(text, static_cast<Vocabulary::Tag>(layer));
  if (id == kNone)
    obstruct(fmt::format("the input has no label {}{}", excerpt(label.bare + label.quoted),
                         label.quoted.empty() && holds(text_, " ")
                             ? " (one with spaces goes in double quotes)"
                             : ""));
  pattern_.steps.push_back({id, place, edge});
}

void PatternReader::obstruct(std::string obstacle) {
  if (pattern_.obstacle.empty()) pattern_.obstacle = std::move(obstacle);
}

ParsedPattern PatternReader::finish(bool places_are_sets) {
  if (!trim(rest_).empty()) fail("it goes on after its end: " + excerpt(trim(rest_)));
  if (places_are_sets && pattern_.obstacle.empty()) {
    std::ranges::sort(pattern_.steps, {}, [](const Step& step) {
      return std::pair{step.place, step.label};
    });
    if (std::ranges::adjacent_find(pattern_.steps) != pattern_.steps.end()) {
      fail("an item is named twice within braces");
    }
  }
  return std::move(pattern_);
}

void PatternReader::fail(const std::string& problem) const {
  throw PatternError(fmt::format("bad pattern {}: {}", excerpt(text_), problem));
}

}  // namespace sentei
