// One record a line, with white space between items: FIMI files and plain text, with or
// without a class before it.

#include "lib/base/strings.h"
#include "lib/formats/format.h"

namespace sentei {
namespace {

constexpr std::string_view kFastTextMark = "__label__";

class LinesParser : public Parser {
 public:
  void parse(std::string_view block, Shard& shard) override {
    Count position = 0;
    for (std::string_view item; !(item = take_token(block)).empty();) {
      shard.add_node(kNone, item, ++position);
    }
    shard.end_record();
  }
};

class LabelledParser final : public LinesParser {
 public:
  void parse(std::string_view block, Shard& shard) override {
    const std::string_view line = block;
    if (block.starts_with(kFastTextMark)) {
      shard.entry().class_name = take_token(block).substr(kFastTextMark.size());
    } else if (holds(block, "\t")) {
      shard.entry().class_name = trim(take_until(block, '\t'));
    }
    if (shard.entry().class_name.empty() || trim_front(block).starts_with(kFastTextMark)) {
      throw SyntaxError(line,
                        "expected one class and then a tab, or __label__CLASS, before the text");
    }
    LinesParser::parse(block, shard);
  }
};

}  // namespace

const Format& labelled_format() {
  static const Format format{.name = "labelled",
                             .accepts = {"form", "lower"},
                             .holds_trees = false,
                             .holds_sentences = true,
                             .recognises =
                                 [](std::string_view line, std::string_view head) {
                                   // A later line counts too, or a title would turn the classes
                                   // into words.
                                   return line.starts_with(kFastTextMark) ||
                                          holds(head, "\n__label__");
                                 },
                             .make_parser = make_plain_parser<LabelledParser>};
  return format;
}

const Format& lines_format() {
  static const Format format{.name = "lines",
                             .extensions = {".dat"},
                             .accepts = {"form", "lower"},
                             .holds_trees = false,
                             .holds_sentences = true,
                             .recognises = [](std::string_view, std::string_view) { return true; },
                             .make_parser = make_plain_parser<LinesParser>};
  return format;
}

}  // namespace sentei
