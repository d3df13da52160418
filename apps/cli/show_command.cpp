#include <fmt/core.h>

#include "apps/cli/commands.h"
#include "apps/cli/job.h"
#include "learners/model_file.h"
#include "learners/rule_listing.h"
#include "lib/base/strings.h"

namespace sentei::cli {
namespace {

class ShowCommand final : public Command {
 public:
  [[nodiscard]] std::string name() const override { return "show"; }
  [[nodiscard]] std::string purpose() const override {
    return "List a model's rules, the weightiest first";
  }

  void declare(Arguments& arguments) override {
    arguments.text("MODEL", path_, "", "A file from 'sentei train', or a rule list of BACT's");
    arguments.texts("--contains", contains_, "WORD",
                    "Only rules that hold this label; repeat it to ask for several");
    arguments.whole_number("--top", top_, 1, "K", "Only the first K");
    arguments.text("--encoding", encoding_, "NAME", "The encoding of BACT's file, if not UTF-8");
    common_.declare(arguments);
    arguments.footer("Example:\n  sentei show reviews.json --contains not");
  }

  void run() override {
    Job::run(common_, [&](Job& job) {
      job.protect(path_);
      const Model model = read_model(path_, encoding_);
      std::vector<ListedRule> rules = list_rules(model, contains_);
      rules.resize(std::min(rules.size(), top_.value_or(rules.size())));
      const Table table(parse_table_format(common_.format()), {"weight", "class", "pattern"});
      job.write(table.header());
      for (const ListedRule& rule : rules) {
        job.write_row(table, [&](Table::Row& row) {
          row.real(rule.weight).text(rule.class_name).text(rule.pattern);
        });
      }
      return fmt::format("{} model of {}, --label {}; {} of {}", model.learner, model.kind->name,
                         model.reading.label, grouped(std::to_string(rules.size())),
                         counted(model.rule_count(), "rule"));
    });
  }

 private:
  std::string path_;
  std::vector<std::string> contains_;
  std::optional<std::size_t> top_;
  std::string encoding_;
  JobArguments common_;
};

}  // namespace

std::unique_ptr<Command> make_show_command() { return std::make_unique<ShowCommand>(); }

}  // namespace sentei::cli
