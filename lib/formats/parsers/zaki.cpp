// TreeMiner's format, one tree a line: `id id length`, then labels in preorder with -1 for each
// step back up.

#include <fmt/format.h>

#include <vector>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/format.h"

namespace sentei {
namespace {

std::size_t count_tokens(std::string_view text) {
  std::size_t count = 0;
  while (!take_token(text).empty()) ++count;
  return count;
}

class ZakiParser final : public Parser {
 public:
  void parse(std::string_view block, ParsedChunk& parsed) override {
    const std::string_view line = trim(block);
    if (line.starts_with('#')) return;
    std::string_view rest = line;
    const std::string_view id = take_token(rest);
    const bool numbered = parse_number<long>(id) && parse_number<long>(take_token(rest));
    const auto length = parse_number<std::size_t>(take_token(rest));
    if (!numbered || !length) {
      throw SyntaxError(line, "expected two ids and a length, got " + excerpt(line));
    }
    parsed.entry().id = id;
    if (const std::size_t tokens = count_tokens(rest); tokens != *length || tokens == 0) {
      throw SyntaxError(line, fmt::format("the length is given as {}, but the tree has {}", *length,
                                          counted(tokens, "token")));
    }

    Count words = 0;
    open_.clear();
    for (std::string_view token; !(token = take_token(rest)).empty();) {
      if (open_.empty() && (words > 0 || token == "-1")) {
        throw SyntaxError(line, "a -1 climbs above the root");
      }
      if (token == "-1") {
        open_.pop_back();
      } else {
        open_.push_back(parsed.add_node(open_.empty() ? kNone : open_.back(), token, ++words));
      }
    }
    parsed.end_record();
  }

 private:
  std::vector<NodeId> open_;
};

bool looks_like_zaki(std::string_view line, std::string_view head) {
  const std::string_view id = take_token(line);
  if (!parse_number<long>(id) || take_token(line) != id) return false;
  const auto length = parse_number<std::size_t>(take_token(line));
  return length == count_tokens(line) && holds(head, " -1") && !line.ends_with("-2");
}

}  // namespace

const Format& zaki_format() {
  static const Format format{.name = "zaki",
                             .extensions = {".zaki"},
                             .accepts = {"form", "lower"},
                             .recognises = looks_like_zaki,
                             .make_parser = make_plain_parser<ZakiParser>};
  return format;
}

}  // namespace sentei
