#include "apps/api/output_options.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "apps/api/output_name.h"
#include "lib/formats/format.h"
#include "lib/formats/io/byte_source.h"
#include "lib/store/corpus_file.h"

namespace sentei::api {

void OutputOptions::declare(OptionTable& table, const std::vector<std::string>& formats) {
  formats_ = formats;
  if (!formats.empty() && formats.front() == "tsv") formats_.insert(formats_.begin() + 1, "csv");
  context = &table.context();

  if (!formats.empty()) {
    table.choice("to", to, formats_, "The format")
        .by_default(mention("by the extension of `output`, or else {}", formats.front()));
  }
  table.output("output", output, "Write here; the file appears whole or not at all").letter('o');
  table.whole_number("threads", threads, 1, "N", "Threads to use; the output never depends on it")
      .letter('j')
      .by_default("all cores");
  table.flag("quiet", quiet, "Show no progress bar and no summary")
      .letter(short_quiet ? 'q' : '\0');
}

std::string OutputOptions::format() const {
  if (!to.empty()) return to;
  if (takes_batches()) return "packed";
  std::string named = extension_of(output) == ".text" ? "text" : format_named_by(output);
  if (std::ranges::count(formats_, named) > 0) return named;
  return formats_.empty() ? "" : formats_.front();
}

void OutputOptions::check() const {
  constexpr std::size_t kMaxThreads = 1024;
  if (threads.value_or(context->threads) > kMaxThreads)
    throw UsageError(mention("`threads` is at most {}", kMaxThreads));

  if (output.empty()) return;
  if (uncompressed_name(output) != output)
    throw UsageError(
        mention("`output` does not compress; pipe the results to a compressor instead"));
  if (!writes_corpus || !is_saved_corpus(output)) refuse_to_replace_corpus(output);
  check_extension();
}

void OutputOptions::check_extension() const {
  const std::string named = format_named_by(output);
  // An index is known by its signature, whatever its name.
  if (named.empty() || !to.empty() || formats_.empty()) return;
  if (named == (writes_table ? format() : "json")) return;
  if (!writes_table)
    throw UsageError(mention("a model is JSON and not {}; give `output` another extension", named));
  throw UsageError(
      mention("this command cannot write {}, only {}; give `output` another extension, or name a "
              "format with `to`",
              named, fmt::join(formats_, ", ")));
}

void refuse_to_replace_corpus(const std::string& path, const std::string& input) {
  if (!seems_a_corpus(path, input)) return;
  throw UsageError(fmt::format(
      "writing {} would replace what seems to be a corpus; name another file, or delete it first",
      path));
}

}  // namespace sentei::api
