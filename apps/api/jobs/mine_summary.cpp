#include "apps/api/jobs/mine_summary.h"

#include <fmt/format.h>

#include "lib/base/strings.h"
#include "lib/base/unicode.h"
#include "lib/corpus/label_text.h"
#include "lib/criteria/relations.h"

namespace sentei::api {
namespace {

std::string both(Total first, Total second) {
  return grouped(std::to_string(first)) + " and " + grouped(std::to_string(second));
}

std::string describe_limits(const MineOptions& options, const Corpus& corpus,
                            const MiningResult& result) {
  const MiningJob& job = options.job;
  const std::string& order = job.sort_by.empty() ? job.by : job.sort_by;
  std::string limits;
  if (options.first_look) {
    limits = mention("the top {} of size {} or more by {}, as no threshold or `top` was given",
                     MineOptions::kFirstLook, job.min_size, order);
    if (options.hides_punctuation)
      limits += mention("; punctuation left out (`keep_punct` keeps it)");
    limits += "; summary gives a short list without near repeats";
  } else {
    limits = options.threshold ? options.threshold->describe(corpus.sizes.records) : "any support";
    if (job.min_score) limits += fmt::format(", {} at least {}", job.by, *job.min_score);
    if (job.significance) {
      limits += fmt::format(", p at most {:.6g} ({} / {})",
                            *job.significance / static_cast<double>(result.test.correction),
                            *job.significance, result.test.correction);
    }
    if (job.top) limits += fmt::format(", top {} by {}", *job.top, order);
    if (!job.top && !job.sort_by.empty()) limits += ", sorted by " + order;
  }
  if (job.min_documents > 1) limits += "; in at least " + counted(job.min_documents, "document");
  if (options.pairs_only || options.limits_extensions) {
    limits += mention("; size at most {}, as no `min_support` or `max_size` was given",
                      job.scope.max_size);
  }
  if (result.size_limit > 0) {
    limits += mention(
        "; size at most {}, as some records share too many larger patterns and no `max_size` was "
        "given",
        result.size_limit);
  }
  return limits;
}

std::string describe_contrast(const MineOptions& options, const MiningResult& result) {
  const MiningJob& job = options.job;
  if (!job.needs_classes()) return "";
  std::string text = fmt::format("; per {}", kPerNames[static_cast<std::size_t>(job.per)]);
  if (job.per == Per::kLengths) text += ", against what records as long would hold";
  if ((job.per == Per::kWords || job.per == Per::kDocuments) && result.class_sizes.size() == 2)
    text += fmt::format(" ({})", both(result.class_sizes[0], result.class_sizes[1]));
  if (!job.significance) return text;
  return text + (result.test.takes_documents
                     ? fmt::format("; tested by document ({})",
                                   both(result.test.units[0], result.test.units[1]))
                     : "; tested by record");
}

std::string why_empty(const MineOptions& options, const Corpus& corpus,
                      const MiningResult& result) {
  const MiningJob& job = options.job;
  if (corpus.sizes.records == 0) return "the input holds no records";
  for (const std::vector<std::string>* names : {&job.contains, &job.roots}) {
    for (const std::string& name : *names) {
      const bool is_relation =
          names == &job.contains &&
          !find_relations(corpus.forest, options.input.options.view, name).empty();
      if (!is_relation && find_labels(corpus.forest, name).empty())
        return "the input has no label " + excerpt(name);
    }
  }
  if (result.frequent_labels == 0) {
    return mention("the commonest label is in only {}; lower `min_support`",
                   counted(result.highest_support, "record"));
  }
  if (job.min_documents > corpus.sizes.documents ||
      (job.min_documents > 1 && !job.significance && !job.min_score)) {
    return fmt::format(
        "none within the limits is in {}; a document starts at each '# newdoc' and each file",
        counted(job.min_documents, "document"));
  }
  if (!result.test.can_conclude) {
    return fmt::format("{} {} are too few to conclude anything",
                       both(result.test.units[0], result.test.units[1]),
                       result.test.takes_documents ? "documents" : "records");
  }
  if (job.significance) return "none is significant";
  if (job.min_score) return mention("none scores so high; lower `min_score`");
  if (!options.extends.empty()) return "none within the limits contains that pattern";
  if (!job.contains.empty() || !job.roots.empty())
    return "none within the limits has the labels asked for";
  return mention("none reaches size {}; lower `min_size`{}", job.min_size,
                 job.scope.min_support > 1 ? mention(" or `min_support`") : "");
}

}  // namespace

std::string why_long(const MiningJob& job, const Forest& forest, const LargePattern& largest) {
  const bool lists_all = job.scope.condense == Condense::kAll && !job.top;
  if (largest.size == 0) {
    return fmt::format(
        "this search is long, as very many patterns are within its limits; {} would shorten it",
        job.scope.max_size == kAnySize ? mention("`max_size` or a higher `min_support`")
                                       : mention("a lower `max_size` or a higher `min_support`"));
  }
  const Count first = forest.number(largest.first_record);
  const Count last = forest.number(largest.last_record);
  return fmt::format(
      "this search {}: {} a pattern of size {}, and each part of that is a pattern too; "
      "{}",
      largest.size > 2 * LargePattern::kLeastSize ? "may not end" : "is long",
      largest.support == 1 ? fmt::format("record {} holds", first)
      : largest.support == 2
          ? fmt::format("records {} and {} share", first, last)
          : fmt::format("{} records, from {} to {}, share", largest.support, first, last),
      largest.size,
      mention("{}`max_size` would shorten it", lists_all ? mention("`closed` or ") : ""));
}

std::vector<std::string> doubts_about(const MiningJob& job, const Forest& forest) {
  std::vector<std::string> doubts;
  for (const std::string& name : job.excludes) {
    if (find_labels(forest, name).empty())
      doubts.push_back(mention("`exclude` ") + excerpt(name) + " is no label of the input");
  }
  return doubts;
}

std::string summarise(const MineOptions& options, const Corpus& corpus,
                      const MiningResult& result) {
  return fmt::format("{}{}; {}; {}{}", describe(corpus, options.job.needs_classes()),
                     describe_contrast(options, result), describe_limits(options, corpus, result),
                     result.patterns.empty() ? "the workers search when the rows are used"
                                             : counted(result.patterns, "pattern"),
                     result.patterns == "0" ? ": " + why_empty(options, corpus, result) : "");
}

}  // namespace sentei::api
