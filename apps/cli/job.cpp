#include "apps/cli/job.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "lib/base/strings.h"
#include "lib/base/threads.h"
#include "lib/base/unicode.h"
#include "lib/corpus/classes.h"
#include "lib/formats/chunk_reader.h"
#include "lib/similarity/saved_index.h"

namespace sentei::cli {
namespace {

constexpr std::size_t kMaxThreads = 1024;
constexpr std::string_view kClearLine = "\r\033[K";

std::atomic<bool> bar_is_shown = false;

void clear_bar() {
  if (!bar_is_shown.exchange(false)) return;
  [[maybe_unused]] const ssize_t written =
      ::write(STDERR_FILENO, kClearLine.data(), kClearLine.size());
}

/// A message that cannot be written is no reason to fail.
void say(const std::string& message) { std::fwrite(message.data(), 1, message.size(), stderr); }

void end_by(int signal) {
  OutputFile::discard_drafts();
  clear_bar();
  // Dying of the signal itself lets a shell loop stop too.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string describe_classes(const Forest& forest) {
  constexpr std::size_t kMostListed = 6;
  const Classes classes(forest);
  if (classes.count() > kMostListed) return fmt::format(" ({} classes)", classes.count());
  std::vector<std::string> sizes;
  for (ClassId id = 0; id < classes.count(); ++id) {
    sizes.push_back(excerpt(classes.names()[id]) + " " + grouped(std::to_string(classes.size(id))));
  }
  return fmt::format(" ({})", fmt::join(sizes, ", "));
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, end_by) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::string JobArguments::format() const {
  if (!to.empty()) return to;
  for (const std::string& format : formats_) {
    if (output.ends_with('.' + format)) return format;
  }
  return formats_.empty() ? std::string() : formats_.front();
}

void JobArguments::declare(Arguments& arguments, const std::vector<std::string>& formats) {
  formats_ = formats;
  if (!formats.empty())
    arguments.choice("--to", to, formats, "The format (default: " + formats.front() + ")");
  arguments.text("-o,--output", output, "FILE", "Write here; the file appears whole or not at all");
  arguments.whole_number("-j,--threads", threads, 1, "N",
                         "Threads to use (default: all cores); the output never depends on it");
  arguments.flag(short_quiet ? "-q,--quiet" : "--quiet", quiet,
                 "Show no progress bar and no summary");
}

Job::Job(const JobArguments& arguments)
    : arguments_(arguments),
      output_(arguments.output),
      output_paths_{arguments.output},
      results_on_terminal_(output_.is_terminal()),
      may_show_progress_(!arguments.quiet && ::isatty(STDERR_FILENO) != 0) {}

Job::~Job() { clear_bar(); }

void Job::run(const JobArguments& arguments, const std::function<std::string(Job&)>& body) {
  if (arguments.threads > kMaxThreads) {
    throw UsageError(fmt::format("--threads is at most {}", kMaxThreads));
  }
  if (arguments.output.ends_with(".csv") && arguments.to.empty() && !arguments.format().empty())
    note("the results are not CSV but " + arguments.format());
  if (uncompressed_name(arguments.output) != arguments.output) {
    throw UsageError("-o does not compress; pipe the results to a compressor instead");
  }
  Job job(arguments);
  std::string summary;
  with_threads(arguments.threads.value_or(0), [&] { summary = body(job); });
  clear_bar();
  for (OutputFile& output : job.more_outputs_) output.commit();
  job.output_.commit();
  if (!arguments.quiet) say(fmt::format("{}; {:.2f} s\n", summary, job.seconds()));
}

Corpus Job::read(const std::vector<std::string>& files, const ReadOptions& options) {
  for (const std::string& file : list_files(files)) {
    protect(file);
    if (SavedIndex::is_one(file))
      throw UsageError(file +
                       " is an index, which can only be the whole corpus of a similarity command");
  }
  for (const std::string& file : list_files(options.against)) protect(file);
  protect(options.classes);
  const auto show_records = [&](std::size_t records) {
    show(counted(records, "record") + " read");
  };
  Corpus corpus = read_corpus(files, options, show_records);

  if (corpus.skipped > 0) {
    note(fmt::format("skipped {}; the first: {}", counted(corpus.skipped, "invalid record"),
                     corpus.first_skipped));
  }
  for (const std::string& value : corpus.values_not_met)
    note("--where: no record has the " + value);
  if (!options.ignore.empty() && !corpus.ignored_words)
    note("--ignore matches no word; its values are compared exactly");
  const Vocabulary& labels = corpus.forest.labels();
  std::vector<bool> filled(corpus.forest.layer_count(), labels.size() == 0);
  for (LabelId label = 0; label < labels.size(); ++label) {
    if (labels.text(label) != "_") filled[labels.tag(label)] = true;
  }
  for (std::size_t layer = 0; layer < filled.size(); ++layer) {
    if (!filled[layer])
      note(fmt::format("no word has a {}, so each is labelled _", corpus.forest.layer_name(layer)));
  }
  return corpus;
}

void Job::note(const std::string& message) {
  clear_bar();
  say(fmt::format("sentei: {}\n", message));
}

PatternList Job::read_patterns(const std::string& path,
                               const std::vector<std::string>& inputs) const {
  if (path == "-" && std::ranges::count(inputs, "-") > 0)
    throw UsageError("standard input (-) is named twice");
  protect(path);
  return read_pattern_list(path);
}

OutputFile& Job::add_output(const std::string& path) {
  output_paths_.push_back(path);
  return more_outputs_.emplace_back(path);
}

void Job::protect(const std::string& input) const {
  for (const std::string& output : output_paths_) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(output, absent) &&
        std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, absent)) {
      throw UsageError(fmt::format("writing {} would replace one of the inputs", output));
    }
  }
}

void Job::write_row(const Table& table, const std::function<void(Table::Row&)>& fill) {
  row_.clear();
  Table::Row row = table.row(row_);
  fill(row);
  row.end();
  write(view(row_));
}

void Job::write(std::string_view bytes) {
  // Rows that scroll by show progress well enough, and a bar would be drawn among them.
  if (results_on_terminal_ && written_ > 0) {
    may_show_progress_ = false;
    clear_bar();
  }
  written_ += bytes.size();
  output_.write(bytes);
}

SearchControl Job::search_control() {
  SearchControl control{.write = [this](std::string_view bytes) { write(bytes); }};
  if (arguments_.quiet) return control;
  control.progress = [this](const Progress& progress) {
    constexpr std::size_t kWidth = 20;
    const std::string bar(static_cast<std::size_t>(progress.share * kWidth), '#');
    show(fmt::format("[{:.<{}}] {} visited", bar, kWidth, counted(progress.visited, "pattern")));
  };
  return control;
}

void Job::advise(std::string advice, double after) {
  advice_ = std::move(advice);
  advice_after_ = after;
}

void Job::show(const std::string& news) {
  constexpr double kInterval = 0.09;
  const double now = seconds();
  if (arguments_.quiet || now < next_news_) return;
  next_news_ = now + kInterval;
  if (!advice_.empty() && now > advice_after_) note(std::exchange(advice_, {}));
  if (!may_show_progress_) return;
  bar_is_shown = true;
  say(fmt::format("{}{}, {:.0f} s", kClearLine, news, now));
}

double Job::seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

std::string describe(const Corpus& corpus, bool with_classes) {
  return fmt::format(
      "{} read{} as {}{}{}{}", counted(corpus.forest.record_count(), "record"),
      corpus.files > 1 ? " from " + counted(corpus.files, "file") : "",
      fmt::join(corpus.formats, " and "), with_classes ? describe_classes(corpus.forest) : "",
      corpus.passed_over == 0
          ? ""
          : ", " + grouped(std::to_string(corpus.passed_over)) + " left out by --where",
      corpus.skipped == 0 ? "" : ", " + grouped(std::to_string(corpus.skipped)) + " skipped");
}

std::string short_name(const std::string& path) {
  const std::filesystem::path whole = std::filesystem::absolute(path).lexically_normal();
  return path == "-" ? "standard input"
                     : (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

}  // namespace sentei::cli
