#include <fmt/ranges.h>

#include "apps/api/held_model.h"
#include "apps/api/job.h"
#include "apps/api/session.h"
#include "learners/model/model_file.h"
#include "learners/model/model_page.h"
#include "learners/model/rule_listing.h"
#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/render/listing.h"

namespace sentei::api {
namespace {

class ShowJob final : public Job {
 public:
  [[nodiscard]] std::string name() const override { return "show"; }
  [[nodiscard]] std::string purpose() const override {
    return "List a model's rules, the weightiest first";
  }

  void declare(OptionTable& table) override {
    table.model("model", model_, "A file from 'sentei train', or a rule list of BACT's")
        .positional("MODEL");
    table.texts("contains", contains_, "WORD",
                "Only rules that hold this label; repeat it to ask for several");
    table.text("of_class", class_, "NAME", "Only the rules of this class");
    table.whole_number("top", top_, 1, "K", "Only the first K");
    table
        .choice("sort_by", sort_by_, {"weight", "influence"},
                "influence is the weight times the root of the support, which puts rare rules last")
        .by_default(sort_by_);
    table.text("encoding", encoding_, "NAME", "The encoding of BACT's file, if not UTF-8");
    output_.declare(table, {"tsv", "jsonl", "html", "text", "dot", "grew", "json"});
    table.footer("Example:\n  sentei show reviews.json --contains not");
  }

  Result run() override {
    return Session::run(output_, [&](Session& session) {
      const Classifier classifier = session.read_model(model_, encoding_);
      const Model& model = classifier.held().model;
      if (output_.format() == "json") {
        refuse_with(mention("`to` json"), true,
                    {{mention("`contains`"), !contains_.empty()},
                     {mention("`of_class`"), !class_.empty()},
                     {mention("`top`"), top_.has_value()}});
        session.write(to_json(model));
        return "a model of " + counted(model.rule_count(), "rule");
      }
      std::vector<ListedRule> rules = list_rules(model, contains_);
      if (!class_.empty()) keep_one_class(model, rules);
      if (sort_by_ == "influence") sort_by_influence(rules);
      rules.resize(std::min(rules.size(), top_.value_or(rules.size())));
      std::string summary =
          mention("{} model of {}, `label` {}; {} of {}", model.learner, kinds_in(model),
                  model.reading.label, grouped(std::to_string(rules.size())),
                  counted(model.rule_count(), "rule"));
      if (output_.format() != "html") {
        write_rules(model, rules, session);
        return summary;
      }
      Page page = model_page(model, rules);
      page.header = {"Rules of " + (model_.held ? "a model" : short_name(model_.path)),
                     page_command(),
                     {spell_options(mention("{} model of {}, `label` {}, with {}.", model.learner,
                                            kinds_in(model), model.reading.label,
                                            counted(model.rule_count(), "rule")),
                                    as_flag)}};
      session.write(page.html());
      return summary +
             (page.was_cut ? "; the page was cut at " + counted(Page::kMaxPatterns, "rule") : "");
    });
  }

 private:
  void keep_one_class(const Model& model, std::vector<ListedRule>& rules) const {
    if (std::ranges::count(model.classes, class_) == 0) {
      throw UsageError(mention("`of_class` is one of {}, not {}", fmt::join(model.classes, ", "),
                               excerpt(class_)));
    }
    std::erase_if(rules, [&](const ListedRule& rule) { return rule.class_name != class_; });
  }

  void write_rules(const Model& model, const std::vector<ListedRule>& rules,
                   Session& session) const {
    const std::string format = output_.format();
    const bool draws = Listing::writes(format);
    const bool has_evidence = model.has_evidence() && !draws;
    std::vector<ColumnHeading> headings{{"weight", ColumnType::kReal},
                                        {"class", ColumnType::kText},
                                        {"pattern", ColumnType::kPattern}};
    if (has_evidence) {
      headings.insert(headings.end(),
                      {{"support", ColumnType::kInteger},
                       {model.target == Target::kNumber ? "mean" : "precision", ColumnType::kReal},
                       {"phrase", ColumnType::kText},
                       {"example", ColumnType::kText}});
    }
    if (!model.mix.empty()) headings.push_back({"kind", ColumnType::kText});
    const Table table(draws ? TableFormat::kPacked : parse_table_format(format), headings);

    const std::vector<ModelPart> parts = model.parts();
    const auto rows_of = [&](std::optional<std::uint32_t> part) {
      Bytes rows;
      append(rows, table.header());
      for (const auto& [weight, name, rule] : rules) {
        if (part && rule->part != part) continue;
        Table::Row row = table.row(rows);
        row.real(weight).text(name).text(rule->pattern);
        const auto& [support, precision, phrase, example] = rule->evidence;
        if (has_evidence) row.integer(support).real(precision).text(phrase).text(example);
        if (!model.mix.empty()) row.text(parts[rule->part].name);
        row.end();
      }
      return rows;
    };
    if (!draws) return session.write(view(rows_of(std::nullopt)));

    for (std::uint32_t part = 0; part < parts.size(); ++part) {
      if (format == "grew") parts[part].kind->require("to grew");
      ReadOptions reading = model.reading;
      reading.label = fmt::format("{}", fmt::join(parts[part].layers, ","));
      BatchBuilder batch;
      batch.add(view(rows_of(part)));
      session.write(Listing(format, parts[part].kind->parse, reading).draw(batch.take()));
    }
  }

  ModelValue model_;
  std::vector<std::string> contains_;
  std::string class_;
  std::optional<std::size_t> top_;
  std::string sort_by_ = "weight";
  std::string encoding_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Job> make_show_job() { return std::make_unique<ShowJob>(); }

}  // namespace sentei::api
