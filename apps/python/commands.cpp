// Runs the commands for a Python object, without the GIL except while calling it.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "apps/cli/commands.h"
#include "apps/python/bindings.h"
#include "lib/base/packing.h"
#include "lib/corpus/packed_forest.h"

namespace sentei::python {
namespace {

class PythonSplit final : public cli::Split {
 public:
  explicit PythonSplit(nb::handle split) : split_(split) {}

  Corpus read(const std::vector<std::string>& files, const ReadOptions& options) override {
    const nb::gil_scoped_acquire gil;
    const auto [report, parts] = nb::cast<std::pair<std::optional<nb::bytes>, ByteStrings>>(
        split_.attr("read")(to_python(files), to_python(pack(options))));
    ReadingReport whole;
    if (report) whole = unpack<ReadingReport>(view_of(*report));
    ForestBuilder builder =
        report ? ForestBuilder(whole.layers) : builder_for(view_of(parts.at(0)));
    for (const nb::bytes& part : parts) unpack_records(view_of(part), builder);
    return {whole, std::move(builder).finish()};
  }

  std::vector<std::string> ask(const std::string& question) override {
    const nb::gil_scoped_acquire gil;
    return from_python(nb::cast<ByteStrings>(split_.attr("ask")(to_python(question))));
  }

  BandShard band_shard(Count bands) override {
    const nb::gil_scoped_acquire gil;
    const auto [number, count] =
        nb::cast<std::pair<std::optional<Count>, Count>>(split_.attr("band_shard")(bands));
    return {number.value_or(kNone), count};
  }

  void deal(Count shard, std::string_view records) override {
    const nb::gil_scoped_acquire gil;
    split_.attr("deal")(shard, to_python(records));
  }

 private:
  nb::handle split_;
};

class PythonHost final : public cli::Host {
 public:
  explicit PythonHost(nb::handle host)
      : host_(host),
        has_criterion_(!host.attr("criterion").is_none()),
        takes_packed_rows_(nb::cast<bool>(host.attr("takes_packed_rows"))) {
    if (const nb::object split = host.attr("split"); !split.is_none()) split_.emplace(split);
  }

  [[nodiscard]] bool takes_packed_rows() const override { return takes_packed_rows_; }
  cli::Split* split() override { return split_ ? &*split_ : nullptr; }

  TextCriterion criterion() override {
    if (!has_criterion_) return {};
    return [this](const Candidate& candidate, std::string_view text, Evidence& evidence) {
      std::vector<Count> numbers;
      for (const RecordId record : evidence.records()) numbers.push_back(numbers_[record]);
      const nb::gil_scoped_acquire gil;
      return static_cast<Verdict>(
          nb::cast<int>(host_.attr("judge")(text, candidate.size(), numbers)));
    };
  }

  void observe(const Corpus& corpus) override {
    const Forest& forest = corpus.forest;
    for (RecordId record = 0; has_criterion_ && record < forest.record_count(); ++record)
      numbers_.push_back(forest.number(record));
    call("observe", forest.layer_names(), forest.record_count(), corpus.lost_words);
  }

  void write(std::string_view bytes) override {
    constexpr std::size_t kBatch = 256 << 10;
    pending_ += bytes;
    if (pending_.size() >= kBatch) flush();
  }

  void flush() override {
    const nb::gil_scoped_acquire gil;
    host_.attr("write")(to_python(pending_));
    pending_.clear();
  }

  void show(const std::string& news) override { call("show", news); }
  void note(const std::string& message) override { call("note", message); }
  void summarise(const std::string& summary) override { call("summarise", summary); }

 private:
  template <class... Values>
  void call(const char* method, const Values&... values) {
    const nb::gil_scoped_acquire gil;
    host_.attr(method)(values...);
  }

  nb::handle host_;
  bool has_criterion_;
  bool takes_packed_rows_;
  std::optional<PythonSplit> split_;
  std::vector<Count> numbers_;
  std::string pending_;
};

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("run", [](const ByteStrings& arguments, nb::handle host) {
    const std::vector<std::string> words = from_python(arguments);
    PythonHost python_host(host);
    const nb::gil_scoped_release no_gil;
    cli::run_command_line(words, python_host);
  });
}

}  // namespace sentei::python
