#include "apps/api/session.h"

#include <fmt/format.h>

#include "lib/base/strings.h"
#include "lib/base/threads.h"

namespace sentei::api {

Session::Session(const OutputOptions& options) : options_(options), context_(*options.context) {
  if (options.takes_batches()) batches_.emplace();
  if (options.output.empty()) return;
  output_paths_.push_back(options.output);
  if (options.output != "-" || !context_.on_text) output_.emplace(options.output);
}

Result Session::run(const OutputOptions& options,
                    const std::function<std::string(Session&)>& body) {
  options.check();
  Session session(options);
  session.stop_if_asked();

  std::string summary;
  with_threads(options.threads.value_or(options.context->threads),
               [&] { summary = body(session); });
  session.finish(summary);
  return std::move(session.result_);
}

void Session::finish(const std::string& summary) {
  stop_if_asked();
  if (batches_ && context_.on_batch) {
    context_.on_batch(batches_->take());
  } else if (batches_) {
    result_.table = batches_->take();
  }
  for (OutputFile& output : more_outputs_) output.commit();
  if (output_) output_->commit();

  result_.obstacles = spell_options(result_.obstacles, context_.spell);
  result_.summary = spell_options(fmt::format("{}; {:.2f} s", summary, seconds()), context_.spell);
}

OutputFile& Session::add_output(const std::string& path) {
  refuse_to_replace_corpus(path);
  output_paths_.push_back(path);
  return more_outputs_.emplace_back(path);
}

void Session::write_row(const Table& table, const std::function<void(Table::Row&)>& fill) {
  row_.clear();
  Table::Row row = table.row(row_);
  fill(row);
  row.end();
  write(view(row_));
}

void Session::write(std::string_view bytes) {
  constexpr std::size_t kBatchBytes = 256 << 10;
  stop_if_asked();
  if (batches_) {
    batches_->add(bytes);
    if (context_.on_batch && batches_->bytes() >= kBatchBytes) context_.on_batch(batches_->take());
  } else if (output_) {
    output_->write(bytes);
  } else if (context_.on_text) {
    context_.on_text(bytes);
  } else {
    result_.text += bytes;
  }
}

SearchControl Session::search_control() {
  SearchControl control{.write = [this](std::string_view bytes) { write(bytes); }};
  control.progress = [this](const Progress& progress) {
    constexpr std::size_t kWidth = 20;
    const std::string bar(static_cast<std::size_t>(progress.share * kWidth), '#');
    show(fmt::format("[{:.<{}}] {} visited", bar, kWidth, counted(progress.visited, "pattern")),
         progress);
  };
  return control;
}

void Session::show(const std::string& news, const Progress& progress) {
  constexpr double kInterval = 0.09;
  stop_if_asked();
  const double now = seconds();
  if (const std::string advice = adviser_ ? adviser_(progress, now) : ""; !advice.empty()) {
    note(advice);
    adviser_ = nullptr;
  }
  if (options_.quiet || !context_.on_progress || now < next_news_) return;
  next_news_ = now + kInterval;
  context_.on_progress(fmt::format("{}, {:.0f} s", news, now));
}

void Session::note(const std::string& message) {
  result_.notes.push_back(spell_options(message, context_.spell));
  if (context_.on_note) context_.on_note(result_.notes.back());
}

void Session::stop_if_asked() const {
  if (context_.stop.stop_requested()) throw Stopped();
}

double Session::seconds() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

}  // namespace sentei::api
