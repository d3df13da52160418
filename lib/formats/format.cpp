#include "lib/formats/format.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "lib/base/errors.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/formats/io/byte_source.h"
#include "lib/formats/io/csv_rows.h"
#include "lib/formats/pipeline/chunk_reader.h"
#include "lib/formats/reading_report.h"
#include "lib/formats/tables/table_top.h"
#include "lib/formats/text/prose.h"
#include "lib/formats/text/word_splitter.h"
#include "lib/formats/unparsed_input.h"
#include "lib/formats/word_filter.h"

namespace sentei {
namespace {

/// In the order in which they are tried on a first line.
const std::vector<const Format*>& formats() {
  static const std::vector all{
      &conllu_format(),  &cabocha_format(),   &knp_format(),     &mecab_format(),
      &gspan_format(),   &tu_format(),        &graphml_format(), &xml_format(),
      &objects_format(), &json_list_format(), &json_format(),    &arff_format(),
      &rna_format(),     &braces_format(),    &newick_format(),  &brackets_format(),
      &zaki_format(),    &labelled_format(),  &spmf_format(),    &text_format(),
      &csv_format(),     &table_format(),     &lines_format()};
  return all;
}

bool lists(const std::vector<std::string_view>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

/// Text may open with `{sigh}`, `(laughs)` or `<b>`. Where it is expected, a tree must be plainer.
bool looks_like(const Format& format, std::string_view line, std::string_view head,
                const ReadOptions& options) {
  if (!format.recognises(line, head)) return false;
  if (!serves(lines_format(), options.view)) return true;
  const bool expects_text = splits_lines(options);
  if (&format == &braces_format())
    return line.ends_with('}') && (!expects_text || std::ranges::count(line, '{') > 1);
  if (!expects_text) return true;
  if (&format == &brackets_format())
    return std::ranges::count(line, '(') > 2 || holds(head, "\n  (");
  if (&format == &xml_format()) return line.starts_with("<?xml");
  return &format != &newick_format() && &format != &rna_format();
}

/// Any text can be read as items, so a title would turn a file's markup into words.
void refuse_title(std::string_view line, std::string_view head, const ReadOptions& options) {
  const auto after = [&](std::string_view one) {
    return head.substr(one.data() + one.size() - head.data());
  };
  const std::string_view second = line.empty() ? line : first_data_line(after(line));
  const std::string_view third = second.empty() ? second : first_data_line(after(second));
  if (third.empty()) return;
  for (const Format* format : formats()) {
    if (format == &text_format()) return;
    // A later word of a sentence is no start of CoNLL-U.
    if (looks_like(*format, second, after(line), options) &&
        (format == &conllu_format() || looks_like(*format, third, after(second), options))) {
      throw SyntaxError(
          line,
          mention(
              "this line looks like a title above {}; remove it, or name the format with `from`",
              format->name));
    }
  }
}

const Format& named_format(std::string_view head, const ReadOptions& options) {
  const auto found = std::ranges::find(formats(), options.format, &Format::name);
  if (found == formats().end()) {
    throw UsageError(mention("`from` {} is none of {}", excerpt(options.format),
                             fmt::join(format_names(), ", ")));
  }
  const bool may_be_objects = *found == &table_format() || *found == &json_format();
  if (may_be_objects && objects_format().recognises({}, head)) return objects_format();
  const bool is_spread = trim(head.substr(0, head.find('\n'))) == "[";
  return *found == &json_format() && is_spread ? json_list_format() : **found;
}

/// Files that nearly have a format, and would otherwise be read as something that they are not.
void refuse_near_misses(std::string_view line, std::string_view head, const ReadOptions& options) {
  if (line.find_first_not_of("0123456789 :.-") == std::string_view::npos && holds(line, " ")) {
    const auto parts = split(line, ':');
    if (parts.size() == 3 && parse_number<double>(trim(parts[1])) &&
        std::ranges::count(trim(parts[0]), ' ') == std::ranges::count(trim(parts[2]), ' '))
      throw SyntaxError(line,
                        "this looks like SPMF's items with utilities, which are not read; keep "
                        "only what is before the first colon");
  }
  const auto cells = split(line, '\t');
  if ((cells.size() == 3 || cells.size() == 4) && parse_number<unsigned>(cells[2]) &&
      !is_digit(line[0]) && !holds(line, " ") && holds(head, "\n\n") &&
      (holds(head, "\t0\n") || holds(head, "\t0\t"))) {
    throw SyntaxError(
        line,
        "these columns look like Malt-TAB (word, tag, head); put each word's number first, "
        "below the line '# global.columns = ID FORM XPOS HEAD DEPREL'");
  }
  const bool has_events =
      line.starts_with('(') && std::ranges::count(line, '(') > 1 &&
      std::ranges::all_of(split(line.substr(0, line.size() - 1), ')'), [](std::string_view event) {
        return trim(event).starts_with('(') && std::ranges::count(event, '(') == 1;
      });
  if (has_events && serves(lines_format(), options.view)) {
    throw SyntaxError(
        line, mention("this line looks like events in brackets; write them as [[1], [2, 3]], or if "
                      "they are trees, give `from` brackets"));
  }
}

/// Whether the options' columns are meant for this file. Those of a model may not be.
bool has_columns(const std::string& path, std::string_view head, const ReadOptions& options) {
  if (!options.recalls_columns || !options.item_column.empty()) {
    return !(options.separator + options.id_column + options.item_column + options.text_column +
             options.class_column + options.time_column)
                .empty() ||
           options.header == "yes";
  }
  const std::string& column =
      options.text_column.empty() ? options.class_column : options.text_column;
  std::string first = to_lower(head.substr(0, head.find('\n')));
  std::erase(first, '"');
  std::ranges::replace_if(
      first,
      [](char c) {
        return holds(";\t|", {&c, 1});
      },
      ',');
  if (!options.separator.empty() || holds(',' + first + ',', ',' + to_lower(column) + ','))
    return true;
  const std::string separator = CsvRows::separator_of_table(head);
  return separator == "\t" || (extension_of(path) == ".tsv" && !separator.empty()) ||
         (options.text_column.empty() && !separator.empty());
}

/// Prose has commas and semicolons too, but not as many on every line.
bool reads_as_prose(std::string_view head, const ReadOptions& options) {
  if (options.tokens == "spaces") return false;
  if (options.tokens == "sentences") return true;
  if (!is_prose(head)) return false;
  return std::ranges::count(trim(head), '\n') < 2 || CsvRows::separator_of_table(head).empty() ||
         !CsvRows::is_likely(head);
}

const Format& detect_plain(const std::string& path, std::string_view head,
                           const ReadOptions& options) {
  if (format_of_extension(path) == &lines_format()) return lines_format();
  if (has_columns(path, head, options)) return csv_format();
  refuse_title(first_data_line(head), head, options);
  // The parser then refuses it, as it does a file whose name shows that it is a table.
  if (splits_lines(options) && is_plainly_table(head)) return csv_format();
  if (reads_as_prose(head, options)) {
    // Classes, and so a classifier's answers, go line by line. A guess that the lines are wrapped
    // would merge them in silence.
    const bool by_line =
        options.settles_tokens || options.tokens == "words" || !options.classes.empty();
    return by_line ? lines_format() : text_format();
  }
  const bool expects_text = options.tokens == "words" && !holds(head, "\t");
  return !expects_text && csv_format().recognises({}, head) ? csv_format() : lines_format();
}

const Format& detect(const std::string& path, std::string_view head, const ReadOptions& options) {
  if (!options.format.empty()) return named_format(head, options);
  const std::string_view line = first_data_line(head);
  const Format* const by_name = format_of_extension(path);
  const bool is_open = by_name == nullptr || by_name == &lines_format();
  if (const std::string extension = extension_of(path);
      extension == ".sdf" || extension == ".mol" || extension == ".smi") {
    if (options.view == View::kGraphs || (options.keeps_rows && extension != ".smi"))
      throw SyntaxError(line,
                        "molecules in this format are read by RDKit; in Python, pass its "
                        "Chem.SDMolSupplier or Chem.SmilesMolSupplier as the corpus");
  }
  const bool names_columns =
      !options.recalls_columns &&
      !(options.separator + options.item_column + options.text_column).empty();
  if (!names_columns && !splits_lines(options) && (is_open || by_name == &rna_format()))
    refuse_near_misses(line, head, options);
  if (!is_open) {
    const bool graphml = by_name == &xml_format() &&
                         (options.view == View::kGraphs || options.keeps_rows) &&
                         holds(head, "<graphml");
    return graphml ? graphml_format() : *by_name;
  }

  const bool linked = !serves(lines_format(), options.view);
  if (objects_format().recognises(line, head)) return objects_format();
  if (!linked && names_columns)
    return arff_format().recognises(line, head) ? arff_format() : csv_format();
  for (const Format* format : formats()) {
    if (format == &text_format()) break;
    // FIMI's lines of numbers may look like Zaki's by chance.
    if (!serves(*format, options.view) ||
        (by_name != nullptr && format == &zaki_format() && !holds(line, " -1")))
      continue;
    if ((linked && line.empty()) || looks_like(*format, line, head, options)) return *format;
  }
  if (!linked || by_name != nullptr) return detect_plain(path, head, options);
  if (is_prose(head)) {
    throw SyntaxError(line,
                      "this is plain text, which has no trees until 'sentei parse' makes them; "
                      "as it is, it serves for sequences and itemsets");
  }
  std::vector<std::string_view> names;
  for (const Format* format : formats()) {
    if (serves(*format, options.view)) names.push_back(format->name);
  }
  throw SyntaxError(line, mention("cannot tell the format from {}; if it is plain text, 'sentei "
                                  "parse' makes trees of it; otherwise leave the file out, or name "
                                  "its format with `from` ({})",
                                  excerpt(line), fmt::join(names, ", ")));
}

/// A classifier splits the words of raw text and lowers their case, and its model remembers that.
void settle_tokens(ReadOptions& options, const InputFile& file) {
  if (file.holds_raw_text) {
    options.tokens = options.format == "text" ? "sentences" : "words";
    if (!options.text_label.empty()) options.label = options.text_label;
  } else if (file.format == &lines_format() || file.format == &labelled_format()) {
    options.tokens = "spaces";
  }
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format* format : formats()) names.emplace_back(format->name);
  return names;
}

const Format* format_of_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  for (const Format* format : formats()) {
    if (lists(format->extensions, extension)) return format;
  }
  return nullptr;
}

std::string extension_of(const std::string& path) {
  return to_lower(std::filesystem::path(uncompressed_name(path)).extension().string());
}

std::string_view first_data_line(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (!line.empty() && line[0] != '#' && line[0] != ';') return line;
  }
  return {};
}

void settle_for_first_format(ReadOptions& options, const InputFile* file) {
  const Format* const first = file == nullptr ? nullptr : file->format;
  if (std::exchange(options.settles_tokens, false) && first != nullptr)
    settle_tokens(options, *file);
  if (first == &conllu_format() && !options.conllu_label.empty())
    options.label = options.conllu_label;
  if (first == nullptr || !(first->holds_sentences || file->holds_raw_text))
    options.tallies_punctuation = false;
  for (const std::string& layer : std::exchange(options.more_layers, {})) {
    const auto is_there = [&](const Field& field) { return lists(first->accepts, field.family()); };
    const LabelScheme scheme(layer);
    if (first != nullptr && std::ranges::all_of(scheme.layers()[0], is_there))
      options.label += ',' + layer;
  }
}

const Format& choose_format(const std::string& path, std::string_view head,
                            const ReadOptions& options) {
  const Format& format = detect(path, head, options);
  check_options(format, path, options);
  return format;
}

const Format& format_of(const StoredCorpus& corpus, const CorpusSource& source) {
  const auto found = std::ranges::find(formats(), source.format, &Format::name);
  if (found != formats().end()) return **found;
  throw Error(fmt::format("{}: it holds the format {}, which this Sentei does not know; upgrade it",
                          corpus.file().name(), excerpt(source.format)));
}

void add_format(const Format& format, ReadingReport& report) {
  report.add_format(format.name);
  report.holds_sentences = report.holds_sentences && format.holds_sentences;
  report.holds_dependencies = report.holds_dependencies && lists(format.accepts, "edges");
}

void check_options(const Format& format, const std::string& path, const ReadOptions& options) {
  if (!serves(format, options.view)) {
    const std::string problem =
        mention("{} is read as {}, which holds no {}; mine {}, or name another format with `from`",
                path, format.name, options.view == View::kTrees ? "trees" : "graphs",
                format.holds_graphs ? "graphs" : "itemsets or sequences");
    if (format.holds_graphs) throw UsageError(problem);
    throw UnparsedInput(problem + "; 'sentei parse' makes trees of text", path);
  }
  const auto require = [&](bool used, std::string_view name, const std::string& as_typed) {
    if (!used || lists(format.accepts, name)) return;
    const std::string problem =
        fmt::format("{} does not apply to {}, which is read as {}", as_typed, path, format.name);
    const bool may_be_text = !serves(format, View::kGraphs) || &format == &json_format() ||
                             &format == &json_list_format();
    if (may_be_text && lists(conllu_format().accepts, name))
      throw UnparsedInput(problem + "; 'sentei parse' gives text its lemmas, tags and trees", path);
    throw UsageError(problem);
  };
  const LabelScheme scheme(options.label);
  for (const std::vector<Field>& layer : scheme.layers()) {
    for (const Field& field : layer)
      require(true, field.family(), mention("`label` ") + field.name());
  }
  require(!options.edges.empty() && options.edges != "none", "edges",
          mention("`edges` ") + options.edges);
  require(!options.separator.empty(), "separator", mention("`separator`"));
  require(!options.item_column.empty(), "id_column", mention("`id_column`"));
  require(!options.time_column.empty(), "id_column", mention("`time_column`"));
  require(!options.max_time_gap.empty(), "id_column", mention("`max_time_gap`"));
  require(!options.window.empty(), "id_column", mention("`window`"));
  require(options.header == "yes", "header", mention("`header`"));
  if (!options.recalls_columns) {
    require(!options.id_column.empty(), "id_column", mention("`id_column`"));
    require(!options.text_column.empty(), "id_column", mention("`text_column`"));
    require(!options.class_column.empty(), "id_column", mention("`class_column`"));
  }
  require(!options.record.empty(), "record", mention("`record`"));
  require(options.xml_attributes && !options.xml_words, "record", mention("`attributes`"));
  require(options.xml_text, "record", mention("`text`"));
  require(!options.vertex_key.empty(), "vertex_key", mention("`vertex_key`"));
  require(!options.edge_key.empty(), "vertex_key", mention("`edge_key`"));
  require(!options.unit.empty(), "unit", mention("`unit`"));
  require(options.strip_functions, "strip_functions", mention("`strip_functions`"));
  require(options.edges == "particle", "unit", mention("`edges` particle"));
  require(options.no_subtypes, "feats", mention("`no_subtypes`"));
  const WordFilter filter(options);
  for (const auto& [field, condition] : filter.rules())
    require(true, field.family(), mention("`ignore` ") + field.name());
  require(!options.ignore.empty() && &format == &rna_format(), "ignore", mention("`ignore`"));
}

}  // namespace sentei
