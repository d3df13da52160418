#include <fmt/core.h>

#include "apps/cli/commands.h"
#include "apps/cli/similarity_command.h"
#include "lib/base/strings.h"
#include "lib/similarity/profiler.h"

namespace sentei::cli {
namespace {

class IndexCommand final : public SimilarityCommand {
 public:
  [[nodiscard]] std::string name() const override { return "index"; }
  [[nodiscard]] std::string purpose() const override {
    return "Save a corpus of trees for repeated similarity queries";
  }

  void declare(Arguments& arguments) override {
    arguments.texts("FILE", input_.files, "", "Files or folders of trees");
    declare_measure(arguments, "Also save sketches of this many values, for 'nearest --hashes'");
    common_.declare(arguments, {});
    common_.writes_table = false;
    arguments.footer("Example:\n  sentei index corpus/ --measure grams --hashes 100 -o corpus.idx");
  }

  void run() override {
    if (common_.output.empty()) throw UsageError("index needs -o INDEX");
    Job::run(common_, [&](Job& job) {
      SavedIndex index = read_first(job, input_.files, /*keep_text=*/true);
      index.forest = large_enough(std::move(index.forest));
      const HashedTrees trees(index.forest, options().seed);
      check_limits(trees, options(), false);
      index.table = options().hashes > 0 ? BandTable::build(trees, options(), BandTable::kShortBand)
                                         : BandTable{options()};
      index.write([&](std::string_view bytes) { job.write(bytes); });
      return fmt::format("{}; {}; {} saved", described(), describe_measure(),
                         counted(trees.count(), "tree"));
    });
  }
};

}  // namespace

std::unique_ptr<Command> make_index_command() { return std::make_unique<IndexCommand>(); }

}  // namespace sentei::cli
