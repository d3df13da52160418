// The half of a session that reads, and keeps its outputs from replacing its inputs.

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "apps/api/session.h"
#include "lib/base/strings.h"
#include "lib/formats/format.h"
#include "lib/formats/pipeline/chunk_reader.h"
#include "lib/formats/pipeline/file_list.h"
#include "lib/similarity/saved_index.h"

namespace sentei::api {

Session::Request Session::prepare_to_read(const Data& data, const InputOptions& input) {
  if (data.origin().is_empty() || (input.against && input.against->origin().is_empty()))
    throw UsageError("there is no file or corpus to read");

  Request request{.options = input.options};
  request.progress = [this](std::size_t records) { show(counted(records, "record") + " read"); };
  request.options.classes = input.classes.path;
  request.input.classes = input.classes.list.value_or(request.input.classes);
  request.input.groups = input.groups.list.value_or(request.input.groups);

  const std::vector<std::string> listed = list_files(data.origin().paths());
  for (const std::string& file : listed) {
    claim(file);
    if (!SavedIndex::is_one(file)) continue;
    if (data.origin().shard()) throw UsageError("an index is for one machine; give its corpus");
    throw UsageError(file +
                     " is an index, which can only be the whole corpus of a similarity command");
  }

  if (input.against) {
    const Origin& against = input.against->origin();
    if (against.sources().empty() && !(against.shard() && data.origin().shard()))
      throw UsageError(mention("`against` takes files, text or a held corpus"));
    for (const std::string& file : list_files(against.paths())) claim(file);
    // Only paths can be sent to the workers of a corpus in parts, among the options.
    if (against.paths().size() == against.sources().size()) {
      request.options.against = against.paths();
    } else {
      request.input.against = against.sources();
    }
  }
  claim(input.classes.path);

  std::set<std::string> extensions;
  for (const std::string& file : listed) {
    if (file != "-" && extensions.insert(extension_of(file)).second)
      refuse_to_replace_corpus(options_.output, file);
  }
  return request;
}

void Session::observe(const Corpus& corpus, const ReadOptions& options) {
  result_.readings.push_back({corpus.forest.layer_names(),
                              static_cast<RecordId>(corpus.forest.record_count() + corpus.sifted),
                              corpus.lost_words, options.where});
  if (context_.on_read) context_.on_read(result_.readings.back());
  for (const std::string& message : notes_on(corpus, options)) note(message);
}

SharedCorpus Session::read(const Data& data, const InputOptions& input) {
  Request request = prepare_to_read(data, input);
  SharedCorpus corpus =
      data.origin().share(std::move(request.input), request.options, request.progress);
  observe(*corpus, request.options);
  return corpus;
}

Corpus Session::read_own(const Data& data, const InputOptions& input) {
  Request request = prepare_to_read(data, input);
  Corpus corpus = data.origin().read(std::move(request.input), request.options, request.progress);
  observe(corpus, request.options);
  return corpus;
}

HeldCorpus Session::hold(const InputOptions& input) {
  Request request = prepare_to_read(*input.files, input);
  request.input.sources = input.files->origin().sources();
  if (request.input.sources.empty() || input.files->origin().shard())
    throw UsageError("only files, text and held corpora can be held or saved");

  HeldCorpus corpus(request.input, request.options, request.progress);
  for (const std::string& message : notes_on_records(corpus.report(), request.options))
    note(message);
  return corpus;
}

PatternList Session::read_patterns(const Lines& patterns) {
  if (!patterns.list) {
    claim(patterns.path);
    return read_pattern_list(patterns.path);
  }
  PatternList list;
  for (const std::string& text : *patterns.list) list.texts.push_back(text);
  return list;
}

Classifier Session::read_model(const ModelValue& model, const std::string& encoding) {
  if (model.held) return *model.held;
  claim(model.path);
  return Classifier::open(model.path, encoding);
}

void Session::claim(const std::string& input) {
  if (input == "-" && std::exchange(has_read_stdin_, true))
    throw UsageError("standard input (-) is named twice");

  for (const std::string& output : output_paths_) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(output, absent) &&
        std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, absent)) {
      throw UsageError(fmt::format("writing {} would replace one of the inputs", output));
    }
  }
}

}  // namespace sentei::api
