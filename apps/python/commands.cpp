// Runs the commands for a Python object, without the GIL except while calling it.

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "apps/cli/commands.h"
#include "apps/python/bindings.h"

namespace sentei::python {
namespace {

class PythonHost final : public cli::Host {
 public:
  explicit PythonHost(nb::handle host)
      : host_(host), has_criterion_(!host.attr("criterion").is_none()) {}

  [[nodiscard]] bool takes_packed_rows() const override { return true; }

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
    host_.attr("write")(nb::bytes(pending_.data(), pending_.size()));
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
  std::vector<Count> numbers_;
  std::string pending_;
};

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("run", [](const std::vector<nb::bytes>& arguments, nb::handle host) {
    std::vector<std::string> words;
    words.reserve(arguments.size());
    for (const nb::bytes& word : arguments) words.emplace_back(word.c_str(), word.size());
    PythonHost python_host(host);
    const nb::gil_scoped_release no_gil;
    cli::run_command_line(words, python_host);
  });
}

}  // namespace sentei::python
