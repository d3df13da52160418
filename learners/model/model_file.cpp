#include "learners/model/model_file.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "learners/model/bact_rules.h"
#include "lib/base/strings.h"
#include "lib/base/threads.h"
#include "lib/base/unicode.h"
#include "lib/formats/format.h"
#include "lib/formats/io/text_source.h"
#include "lib/formats/labelling.h"
#include "miners/kinds.h"

namespace sentei {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

constexpr std::string_view kFormatName = "sentei-model";
constexpr std::size_t kMaxModelBytes = 500 << 20;
constexpr int kMaxDepth = 8;

void read_mix(const Json& json, Model& model) {
  const std::vector<std::string> layers = model.layers();
  for (const Json& saved : json.value("mix", Json::array())) {
    ModelPart part{saved.at("name"), &kind_named(saved.at("kind").get<std::string>()), std::nullopt,
                   LabelScheme(saved.at("label").get<std::string>()).layer_names()};
    if (!saved.at("max_gap").is_null()) part.max_gap = saved.at("max_gap").get<Count>();
    const auto is_read = [&](const std::string& name) {
      return std::ranges::count(layers, name) > 0;
    };
    const bool is_of_words = part.lies_within_words() || part.opens_records();
    if (!std::ranges::all_of(part.layers, is_read) ||
        (is_of_words && (part.kind != &sequence_kind() || part.layers.size() > 1)))
      throw Error("the model is damaged: its mix does not fit its labels");
    model.mix.push_back(std::move(part));
  }
}

Rule rule_from_json(const Json& saved, const std::vector<ModelPart>& parts) {
  Rule rule{saved.at(1), saved.at(0)};
  if (saved.size() > 2) {
    rule.part = saved.at(2);
    rule.evidence = {saved.at(3), saved.at(4), saved.at(5), saved.at(6)};
  }
  if (rule.part >= parts.size()) throw Error("the model is damaged: a rule is of no kind");
  parts[rule.part].kind->parse(parts[rule.part].layers, rule.pattern);  // Throws if malformed.
  return rule;
}

OrderedJson gap_to_json(std::optional<Count> gap) {
  return gap ? OrderedJson(*gap) : OrderedJson();
}

Model from_json(const Json& json) {
  if (!json.is_object() || !json.contains("format") || json["format"] != kFormatName) {
    throw Error("this is no Sentei model");
  }
  const int version = json.at("format_version");
  if (version > kModelFormatVersion) {
    throw Error(
        fmt::format("this model has format version {}, and this Sentei reads up to {}; upgrade it",
                    version, kModelFormatVersion));
  }
  Model model{.kind = &kind_named(json.at("kind").get<std::string>()),
              .learner = json.at("learner"),
              .classes = json.at("classes"),
              .slope = json.at("slope")};
  model.reading = reading_of_version(version);
  model.reading.view = model.kind->view;
  for_each_labelling_option(version, [&](const char* name, auto member) {
    json.at("reading").at(name).get_to(model.reading.*member);
  });
  if (json.contains("columns")) json.at("columns").get_to(model.columns);
  if (!json.at("max_gap").is_null()) model.max_gap = json.at("max_gap").get<Count>();
  read_mix(json, model);
  model.target = target_named(json.value("target", "class"));
  model.softmax = json.value("softmax", false);
  model.usual_length = json.value("usual_length", 0.0);
  if (model.usual_length < 0) throw Error("the model is damaged: its usual length is negative");
  for (const Json& point : json.value("sizes", Json::array()))
    model.sizes.push_back({point.at("rules"), point.at("fit")});
  const std::vector<ModelPart> parts = model.parts();
  for (const Json& saved : json.at("scorers")) {
    Scorer& scorer = model.scorers.emplace_back(Scorer{saved.at("bias"), {}});
    scorer.rounds = saved.value("rounds", std::size_t{0});
    for (const Json& point : saved.value("curve", Json::array())) {
      scorer.curve.push_back({point.at(0), point.at(1)});
      if (point.size() > 2) scorer.curve.back().held_out_error = point.at(2).get<double>();
    }
    for (const Json& rule : saved.at("rules")) scorer.rules.push_back(rule_from_json(rule, parts));
  }
  const std::size_t classes = model.classes.size();
  if (classes < (model.target == Target::kClass ? 2U : 1U) ||
      model.scorers.size() !=
          (model.is_binary() || model.target == Target::kNumber ? 1 : classes) ||
      (model.target == Target::kNumber && classes > 1)) {
    throw Error("the model is damaged: its scorers do not fit its classes");
  }
  return model;
}

OrderedJson scorer_to_json(const Scorer& scorer, const std::string& class_name) {
  const auto rounded = [](double share) { return std::round(share * 1e5) / 1e5; };
  OrderedJson curve = OrderedJson::array();
  for (const auto& [round, training, held_out] : scorer.curve) {
    curve.push_back({round, rounded(training)});
    if (held_out) curve.back().push_back(rounded(*held_out));
  }
  return {{"class", class_name},
          {"rounds", scorer.rounds},
          {"bias", scorer.bias},
          {"rules", OrderedJson::array()},
          {"curve", std::move(curve)}};
}

void append_rules(std::span<const Rule> rules, std::string& text) {
  constexpr std::size_t kPerTask = 1024;
  const auto spell_some = [&](std::size_t task) {
    std::string lines;
    for (std::size_t i = task * kPerTask; i < std::min((task + 1) * kPerTask, rules.size()); ++i) {
      const auto& [pattern, weight, part, evidence] = rules[i];
      lines += fmt::format("{}\n    [{}, {}", i == 0 ? "" : ",", weight, to_json_string(pattern));
      if (part != 0 || evidence.support != 0) {
        lines += fmt::format(", {}, {}, {}, {}, {}", part, evidence.support, evidence.precision,
                             to_json_string(evidence.phrase), to_json_string(evidence.example));
      }
      lines += ']';
    }
    return lines;
  };
  make_in_order(rules.size() / kPerTask + 1, spell_some,
                [&](std::string_view lines) { text += lines; });
}

/// The library gives every value a line. A point of a curve reads better on one, and those are the
/// only lists at their depth. The rules are most of the work, so they are spelt on all threads and
/// put in afterwards. No string holds a raw line break.
std::string with_a_rule_to_a_line(const OrderedJson& json, const Model& model) {
  std::string frame = json.dump(1);
  boost::replace_all(frame, "[\n     ", "[");
  boost::replace_all(frame, "\n     ", " ");
  boost::replace_all(frame, "\n    ]", "]");
  constexpr std::string_view kOpening = "\n   \"rules\": [";
  std::string text;
  std::size_t done = 0;
  for (const Scorer& scorer : model.scorers) {
    const std::size_t end = frame.find(kOpening, done) + kOpening.size();
    text.append(frame, done, end - done);
    append_rules(scorer.rules, text);
    text += "\n   ";
    done = end;
  }
  text.append(frame, done) += '\n';
  return text;
}

}  // namespace

std::string to_json(const Model& model) {
  OrderedJson json{{"format", kFormatName},
                   {"format_version", kModelFormatVersion},
                   {"kind", model.kind->name},
                   {"max_gap", gap_to_json(model.max_gap)}};
  for_each_labelling_option(kModelFormatVersion, [&](const char* name, auto member) {
    json["reading"][name] = model.reading.*member;
  });
  if (!model.columns.empty()) json["columns"] = model.columns;
  for (const ModelPart& part : model.mix) {
    json["mix"].push_back({{"name", part.name},
                           {"kind", part.kind->name},
                           {"max_gap", gap_to_json(part.max_gap)},
                           {"label", fmt::format("{}", fmt::join(part.layers, ","))}});
  }
  json["learner"] = model.learner;
  json["target"] = target_names()[static_cast<std::size_t>(model.target)];
  json["softmax"] = model.softmax;
  json["usual_length"] = model.usual_length;
  for (const auto& [rules, fit] : model.sizes)
    json["sizes"].push_back({{"rules", rules}, {"fit", fit}});
  json["slope"] = model.slope;
  json["classes"] = model.classes;
  for (std::size_t i = 0; i < model.scorers.size(); ++i)
    json["scorers"].push_back(scorer_to_json(model.scorers[i], model.class_of_scorer(i)));
  return with_a_rule_to_a_line(json, model);
}

Model model_from_json(std::string_view text) try {
  return from_json(Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > kMaxDepth) throw Error("this is no Sentei model");
    return true;
  }));
} catch (const Json::parse_error& error) {
  throw Error(
      fmt::format("this is no model, or one that is damaged or cut short at byte {}", error.byte));
} catch (const Json::exception& error) {
  const std::string_view cause = error.what();
  throw Error(fmt::format("the model is damaged:{}", cause.substr(cause.find(']') + 1)));
}

Model read_model(const std::string& path, const std::string& bact_encoding) {
  if (path == "-") throw UsageError("a model is read from a file, not from standard input");
  try {
    TextSource source(path, "");
    Bytes bytes;
    bool more = source.append_to(bytes, 4096);
    std::string_view start = view(bytes);
    if (start.starts_with(kByteOrderMark)) start.remove_prefix(kByteOrderMark.size());
    if (!is_bact_rule_list(start)) {
      if (!trim_front(start).starts_with('{'))
        throw Error("this is neither a Sentei model nor a rule list of BACT's, in UTF-8");
      for (; more; more = source.append_to(bytes, 1 << 20)) {
        if (bytes.size() > kMaxModelBytes)
          throw Error("this is larger than a model's limit of 500 MB");
      }
      return model_from_json(view(bytes));
    }
  } catch (const Error& error) {
    throw Error(path + ": " + error.message());
  }
  return bact_model(read_bact_lines(path, bact_encoding));
}

}  // namespace sentei
