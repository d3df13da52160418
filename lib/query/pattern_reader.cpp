#include "lib/query/pattern_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "lib/base/json.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"

namespace sentei {
namespace {

constexpr std::string_view kEndsName = "(){}<>\" \t\n\v\f\r";

}  // namespace

PatternError::PatternError(std::string_view text, const std::string& problem)
    : Error(fmt::format("bad pattern {}: {}", excerpt(text), problem)) {}

std::string PatternReader::Name::whole() const { return to_composed(bare + quoted); }

bool PatternReader::take(std::string_view mark) {
  rest_ = trim_front(rest_);
  if (!rest_.starts_with(mark)) return false;
  rest_.remove_prefix(mark.size());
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

  const std::size_t length = json_string_length(rest_);
  const auto quoted = parse_json_string(rest_.substr(0, length));
  if (!quoted) fail("expected a JSON string at " + excerpt(rest_));
  name.quoted = *quoted;
  rest_.remove_prefix(length);
  return name;
}

std::uint32_t PatternReader::add_node(const Name& label, std::uint32_t place) {
  std::string_view bare = label.bare;
  std::size_t layer = 0;
  if (const std::size_t mark = bare.find('=');
      layers_.size() > 1 && mark != std::string_view::npos) {
    const auto named = std::ranges::find(layers_, bare.substr(0, mark));
    if (named != layers_.end()) {
      layer = static_cast<std::size_t>(named - layers_.begin());
      bare.remove_prefix(mark + 1);
    }
  }
  outline_.nodes.push_back({to_composed(std::string(bare) + label.quoted), layer, place});
  return static_cast<std::uint32_t>(outline_.nodes.size() - 1);
}

PatternOutline PatternReader::finish() {
  if (!trim(rest_).empty()) fail("it goes on after its end: " + excerpt(trim(rest_)));
  if (outline_.links.empty() && outline_.nodes.size() > 1) {
    std::set<std::tuple<std::uint32_t, std::size_t, std::string_view>> items;
    for (const PatternOutline::Node& node : outline_.nodes) {
      if (!items.emplace(node.place, node.layer, node.label).second)
        fail("an item is named twice within braces");
    }
  }
  return std::move(outline_);
}

void PatternReader::fail(const std::string& problem) const {
  throw PatternError(outline_.text, problem);
}

}  // namespace sentei
