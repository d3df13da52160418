// CaboCha's lattice output (`-f1`) and MeCab's, with the features of IPADIC, UniDic or JUMAN.

#include <fmt/format.h>

#include <array>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/parsers/bunsetsu_parser.h"

namespace sentei {
namespace {

/// `* 0 17D 1/2 0.38`: the bunsetsu's number, its head, and its content and function words.
struct BunsetsuLine {
  explicit BunsetsuLine(std::string_view line) {
    const bool starred = take_token(line) == "*";
    number = parse_number<std::size_t>(take_token(line));
    link = take_token(line);
    std::string_view words = take_token(line);
    content_word = words.empty() ? 0 : parse_number<std::size_t>(take_until(words, '/'));
    valid = starred && number && content_word && BunsetsuParser::is_link(link);
  }

  std::optional<std::size_t> number;
  std::optional<std::size_t> content_word;
  std::string_view link;
  bool valid;
};

/// The base form among a morpheme's features. IPADIC has at most nine, and it is the seventh.
/// UniDic has more, and puts a reading before it. JUMAN's is the fifth, and the last are notes.
std::size_t place_of_lemma(const std::array<std::string_view, 12>& feature, bool has_more) {
  if (has_more) return 7;
  const bool has_notes = feature[6] == "*" || feature[6] == "連語" || holds(feature[6], ":");
  return feature[7].empty() && has_notes && feature[4] != "*" ? 4 : 6;
}

class CabochaParser : public BunsetsuParser {
 public:
  using BunsetsuParser::BunsetsuParser;

 protected:
  void read_line(std::string_view line, ParsedChunk& /*parsed*/) override {
    if (holds(trim_back(line), "\t")) return read_morpheme(line);
    if (line.starts_with('#')) return;

    const BunsetsuLine bunsetsu(line);
    if (!bunsetsu.valid) {
      throw SyntaxError(line,
                        "expected a bunsetsu such as '* 0 2D 0/1', or a morpheme, a tab and its "
                        "features; got " +
                            excerpt(line));
    }
    if (*bunsetsu.number != bunsetsu_count()) {
      throw SyntaxError(line, fmt::format("expected bunsetsu {}, got {}; is an EOS line missing?",
                                          bunsetsu_count(), *bunsetsu.number));
    }
    add_bunsetsu(line, bunsetsu.link);
    set_content_word(*bunsetsu.content_word);
  }

  void read_morpheme(std::string_view line) {
    std::string_view rest = trim_back(line);
    const std::string_view form = take_until(rest, '\t');
    std::string_view features = take_until(rest, '\t');
    std::array<std::string_view, 12> feature;
    for (std::string_view& value : feature) value = take_until(features, ',');
    const std::size_t place = place_of_lemma(feature, !features.empty());
    std::string_view lemma = feature[place];
    if (place == 4) feature[2] = feature[3] = {};  // They are its conjugation.
    // The formats of UniDic and ChaSen have a column for each, with the levels joined.
    if (feature[1].empty() && holds(rest, "\t")) {
      const auto cells = split(rest, '\t');
      const std::size_t first = cells.size() > 4 ? 1 : 0;
      lemma = cells[first];
      std::string_view levels = cells[first + 1];
      for (std::string_view& value : feature) value = take_until(levels, '-');
    }
    if (lemma.empty() || lemma == "*" || lemma.starts_with('"')) lemma = form;
    add_morpheme(line,
                 {.form = form,
                  .lemma = lemma,
                  .upos = feature[0],
                  .xpos = join_tags({feature[0], feature[1], feature[2], feature[3]})},
                 trim_back(line).substr(form.size() + 1));
  }
};

/// Each morpheme stands alone, as a bunsetsu with no head.
class MecabParser final : public CabochaParser {
 public:
  using CabochaParser::CabochaParser;

 private:
  void read_line(std::string_view line, ParsedChunk& /*parsed*/) override {
    if (!holds(trim_back(line), "\t"))
      throw SyntaxError(
          line, "expected a morpheme, a tab and its features, or EOS; got " + excerpt(line));
    add_bunsetsu(line, "-1D");
    read_morpheme(line);
  }
};

bool starts_morphemes(std::string_view line, std::string_view head) {
  while (line == "EOS")
    line = first_data_line(head.substr(line.data() + line.size() - head.data()));
  return (std::ranges::count(line, ',') > 3 || std::ranges::count(line, '\t') > 2) &&
         holds(head, "\t") && (holds(head, "\nEOS\n") || head.ends_with("\nEOS"));
}

}  // namespace

const Format& mecab_format() {
  static const Format format{
      .name = "mecab",
      .extensions = {".mecab"},
      .accepts = {"form", "lower", "lemma", "upos", "xpos"},
      .holds_trees = false,
      .holds_sentences = true,
      .recognises = starts_morphemes,
      .make_parser = [](const ReadOptions& options, std::string_view) -> std::unique_ptr<Parser> {
        return std::make_unique<MecabParser>(options);
      }};
  return format;
}

const Format& cabocha_format() {
  static const Format format{
      .name = "cabocha",
      .extensions = {".cabocha"},
      .accepts = {"form", "lower", "lemma", "upos", "xpos", "deprel", "edges", "unit"},
      .holds_sentences = true,
      .recognises = [](std::string_view line,
                       std::string_view /*head*/) { return BunsetsuLine(line).valid; },
      .make_parser = [](const ReadOptions& options, std::string_view) -> std::unique_ptr<Parser> {
        return std::make_unique<CabochaParser>(options);
      }};
  return format;
}

}  // namespace sentei
