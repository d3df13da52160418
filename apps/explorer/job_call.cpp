#include "apps/explorer/job_call.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sentei/output.h"

namespace sentei::explorer {
namespace {

struct OfferedJob {
  std::string_view name;
  std::string_view options;  ///< Each stands between spaces.
  /// The option that bounds what the job holds in memory, and its greatest value.
  std::string_view limit;
  std::size_t most;
};

constexpr std::array<OfferedJob, 8> kOfferedJobs{{
    {"mine",
     " kind max_gap label no_punct where min_support min_size max_size min_documents closed "
     "contains extends by significant class_key class_from class_group sort_by columns ",
     "top", 2500},
    {"summary", " kind max_gap label where min_size max_size keep_punct ", "top", 2500},
    {"find", " kind max_gap label no_punct where pattern context sort_by columns ", "sample", 5000},
    {"query", " request max_gap label where context sort_by group_by columns ", "sample", 5000},
    {"sketch", " word label pos min_count where ", "top", 100},
    {"nearest", " label no_punct measure ", "top", 200},
    {"show", " contains of_class ", "top", ResultTable::kMostRows},
    {"predict", " explain from columns ", "top", 100},
}};

const OfferedJob& offered_job(const std::string& name) {
  const auto* const found = std::ranges::find(kOfferedJobs, name, &OfferedJob::name);
  if (found == kOfferedJobs.end()) throw UsageError("the explorer has no job " + excerpt(name));
  return *found;
}

/// Adds the options that the corpus was read with. The conditions of `where` add up.
Options with_reading(Options options, const Options& reading) {
  for (const auto& [id, value] : reading) {
    const auto [own, is_new] = options.emplace(id, value);
    if (is_new || id != "where") continue;
    auto both = std::get<Value::Texts>(value.held());
    std::ranges::copy(std::get<Value::Texts>(own->second.held()), std::back_inserter(both));
    own->second = both;
  }
  return options;
}

/// The end of a command that gives it this text as its input.
std::string here_document(const std::string& text) {
  std::string mark = "END";
  while (text.find(mark) != std::string::npos) mark += "_END";
  return fmt::format(" <<'{0}'\n{1}\n{0}", mark, text);
}

/// The end of a pipeline that keeps the header, and the rows that start with this number.
std::string rows_of_record(std::int64_t number) {
  return fmt::format(" | awk 'NR == 1 || $1 == {}'", number);
}

}  // namespace

JobCall::JobCall(Workspace& workspace, const Json& question)
    : workspace_(workspace),
      job_(question.at("job")),
      options_(question.at("options").get<Json::object_t>()),
      record_(question.value("record", std::int64_t{0})),
      sentence_(question.value("sentence", "")) {
  const OfferedJob& offered = offered_job(job_);
  for (const auto& [id, value] : options_.items()) {
    if (id != offered.limit && offered.options.find(' ' + id + ' ') == std::string_view::npos)
      throw UsageError("the explorer has no option " + excerpt(id));
  }
  // Groups and tallies are of all the matches, and hold none of them.
  const bool only_counts =
      options_.contains("group_by") || (job_ == "find" && question.contains("tally"));
  const bool lists_no_rules = job_ == "predict" && !options_.contains("explain");
  if (!only_counts && !lists_no_rules) limit(std::string(offered.limit), offered.most);

  // Other formats, such as XML, can name files.
  const std::string format = option("from");
  if (job_ == "predict" && record_ == 0 && format != "lines" && format != "conllu" &&
      format != "brackets")
    throw UsageError("a typed sentence is read as lines, conllu or brackets");
}

void JobCall::limit(const std::string& id, std::size_t most) {
  options_[id] = std::min(options_.value(id, most), most);
}

std::string JobCall::key() const { return Json{job_, options_, record_, sentence_}.dump(); }

Options JobCall::arguments(const Context& context) const {
  Options options = options_from_json(job_, options_.dump());
  const HeldCorpus& corpus = workspace_.corpus;
  const auto one_record = [&] { return Data(corpus.select({{place_of_record(corpus, record_)}})); };

  if (job_ == "show" || job_ == "predict") options.emplace("model", workspace_.model());
  if (job_ == "predict") {
    options.emplace("files", record_ == 0 ? named_text("the sentence", sentence_) : one_record());
  } else if (job_ == "nearest") {
    options.emplace("queries", one_record());
    Json reading = options_;
    reading.erase("top");
    const std::string key = reading.dump();
    options.emplace("corpus",
                    Data(workspace_.index(options_from_json("index", key), key, context)));
  } else if (job_ != "show") {
    options.emplace("files", corpus);
  }
  return options;
}

std::string JobCall::command(std::size_t rows) const {
  const Origins& origins = workspace_.origins;
  Options options = options_from_json(job_, options_.dump());
  // A limit that cut nothing off would only puzzle the reader.
  if (rows < options_.value("sample", std::size_t{0})) options.erase("sample");
  if (job_ == "show" && rows < options_.value("top", std::size_t{0})) options.erase("top");

  if (job_ == "nearest") return nearest_command(std::move(options));
  if (job_ == "show" || job_ == "predict") options.emplace("model", origins.model);
  if (job_ == "show") return shell_command(job_, options);
  if (job_ == "predict" && record_ == 0) {
    options.emplace("files", "-");
    return shell_command(job_, options) + here_document(sentence_);
  }
  options.emplace("files", origins.files);
  return shell_command(job_, with_reading(std::move(options), origins.reading)) +
         (job_ == "predict" ? rows_of_record(record_) : "");
}

std::string JobCall::nearest_command(Options options) const {
  // The job takes one path for its corpus, and one for its queries.
  const Origins& origins = workspace_.origins;
  const bool is_one_file = origins.files.size() == 1 && origins.reading.empty();
  const std::string path = is_one_file ? origins.files[0] : "corpus.sentei";
  const Options saving =
      with_reading({{"files", origins.files}, {"output", path}}, origins.reading);
  const std::string start = is_one_file ? "" : shell_command("save", saving) + " && ";
  options.emplace("corpus", path);

  if (workspace_.profile.formats != std::vector<std::string>{"conllu"}) {
    options.emplace("queries", path);
    return start + shell_command(job_, options) + rows_of_record(record_);
  }
  const HeldCorpus& corpus = workspace_.corpus;
  const Json id = corpus.record(place_of_record(corpus, record_)).id;
  const std::string request = fmt::format("pattern {{ meta.sent_id = {} }}", id.dump());
  options.emplace("queries", "-");
  return start + shell_command("query", {{"request", request}, {"files", path}, {"to", "conllu"}}) +
         " | " + shell_command(job_, options);
}

}  // namespace sentei::explorer
