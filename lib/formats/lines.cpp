// One record a line, with white space between items: FIMI files and plain text.

#include "lib/base/strings.h"
#include "lib/formats/format.h"

namespace sentei {
namespace {

class LinesParser final : public Parser {
 public:
  void parse(std::string_view block, Shard& shard) override {
    Count position = 0;
    for (std::string_view item; !(item = take_token(block)).empty();) {
      shard.add_node(kNone, item, ++position);
    }
    shard.end_record();
  }
};

}  // namespace

const Format& lines_format() {
  static const Format format{.name = "lines",
                             .extensions = {".dat"},
                             .accepts = {"form", "lower"},
                             .holds_trees = false,
                             .recognises = [](std::string_view, std::string_view) { return true; },
                             .make_parser = make_plain_parser<LinesParser>};
  return format;
}

}  // namespace sentei
