#include "lib/formats/read_corpus.h"

#include <oneapi/tbb/parallel_pipeline.h>

#include <deque>

#include "lib/base/strings.h"
#include "lib/base/threads.h"
#include "lib/formats/chunk_reader.h"
#include "lib/formats/corpus_assembler.h"

namespace sentei {
namespace {

/// Carries one chunk at a time through the pipeline. Its labels last from chunk to chunk, so the
/// serial stage meets each word only a few times.
class Carrier {
 public:
  explicit Carrier(const ReadOptions& options) : options_(options) {}

  Chunk& chunk() { return chunk_; }

  void parse() {
    constexpr std::size_t kMostLabels = 1 << 17;
    if (!shard_ || shard_->forest().labels().size() > kMostLabels) {
      shard_.emplace(options_);
      translation_ = {};
    }
    shard_->clear();
    if (!chunk_.failure.empty()) return;
    if (parsed_file_ != chunk_.file) {
      parsed_file_ = chunk_.file;
      parser_ = parsed_file_->format->make_parser(options_, parsed_file_->head);
    }

    std::string_view text = view(chunk_.text);
    const bool suspect = !parser_->decodes_itself() && find_bad_bytes(text, options_).has_value();
    while (!text.empty() && (options_.skip_invalid || shard_->faults().empty())) {
      while (text.starts_with('\n')) text.remove_prefix(1);
      // Files that were joined end to end may each have brought a byte-order mark.
      if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
      const std::string_view block = text.substr(0, parser_->block_length(text));
      text.remove_prefix(block.size());
      if (!trim_front(block).empty()) parse_block(block, suspect);
    }
  }

  void deliver(CorpusAssembler& assembler) { assembler.add(chunk_, *shard_, translation_); }

 private:
  void parse_block(std::string_view block, bool suspect) {
    shard_->entry().start = trim_front(block).data();
    try {
      if (auto error = suspect ? find_bad_bytes(block, options_) : std::nullopt) {
        throw std::move(*error);
      }
      parser_->parse(block, *shard_);
    } catch (const SyntaxError& error) {
      shard_->reject_record(error);
    }
  }

  const ReadOptions& options_;
  Chunk chunk_;
  std::shared_ptr<const InputFile> parsed_file_;
  std::unique_ptr<Parser> parser_;
  std::optional<Shard> shard_;
  ForestBuilder::Translation translation_;
};

}  // namespace

Corpus read_corpus(const std::vector<std::string>& paths, ReadOptions options,
                   const std::function<void(std::size_t)>& progress) {
  const ClassSources sources(paths, options);
  ChunkReader reader(sources.files, options);

  // Chunks leave the pipeline in order, so a carrier is free when its turn comes round.
  std::deque<Carrier> carriers;
  while (carriers.size() < 2 * thread_count() - 1) carriers.emplace_back(options);
  const bool any = reader.next(carriers[0].chunk());
  const Format* const first = any ? carriers[0].chunk().file->format : nullptr;
  if (first == &conllu_format() && !options.conllu_label.empty())
    options.label = options.conllu_label;
  if (first == nullptr || !first->holds_sentences) options.no_punct_in_text = false;
  CorpusAssembler assembler(options, sources);
  std::size_t turn = 0;
  const auto cut = [&](tbb::flow_control& flow) {
    Carrier* const carrier = &carriers[turn % carriers.size()];
    if (turn++ == 0 ? !any : !reader.next(carrier->chunk())) flow.stop();
    return carrier;
  };
  const auto parse = [](Carrier* carrier) {
    carrier->parse();
    return carrier;
  };
  const auto deliver = [&](Carrier* carrier) {
    carrier->deliver(assembler);
    if (progress) progress(assembler.records_seen());
  };
  tbb::parallel_pipeline(
      carriers.size(),
      tbb::make_filter<void, Carrier*>(tbb::filter_mode::serial_in_order, cut) &
          tbb::make_filter<Carrier*, Carrier*>(tbb::filter_mode::parallel, parse) &
          tbb::make_filter<Carrier*, void>(tbb::filter_mode::serial_in_order, deliver));
  return std::move(assembler).finish();
}

}  // namespace sentei
