#include "sentei/portions.h"

#include "lib/base/packing.h"
#include "lib/base/threads.h"
#include "lib/corpus/packed_forest.h"
#include "lib/distributed/cluster.h"
#include "lib/formats/pipeline/split_input.h"
#include "lib/requests/part_questions.h"
#include "lib/results/batch_builder.h"
#include "miners/kinds.h"

namespace sentei {
namespace {

template <class T>
std::vector<T> unpack_each(const std::vector<std::string>& packed) {
  std::vector<T> values;
  values.reserve(packed.size());
  for (const std::string& one : packed) values.push_back(unpack<T>(one));
  return values;
}

std::vector<std::string> pack_each(const std::vector<Portion>& portions) {
  std::vector<std::string> packed;
  packed.reserve(portions.size());
  for (const Portion& portion : portions) packed.push_back(pack(portion));
  return packed;
}

/// Its sum is bounded by the limit on groups, so the first shard takes all of it.
class RequestAnswer final : public Answer {
 public:
  explicit RequestAnswer(std::string_view question)
      : question_(RequestQuestion::unpacked(question)) {}

  void add_part(std::string_view part) override {
    with_threads(1, [&] { sum_.add_part(question_, part); });
  }
  [[nodiscard]] std::vector<std::string> shards(std::size_t count) const override {
    std::vector<std::string> all(count, pack(RequestFindings()));
    all.at(0) = conclude();
    return all;
  }
  void add_shard(std::string_view shard) override { sum_.add(unpack<RequestFindings>(shard)); }
  [[nodiscard]] std::string conclude() const override { return pack(sum_); }

 private:
  RequestQuestion question_;
  RequestFindings sum_;
};

}  // namespace

Portions::Portions(const std::vector<std::string>& files, std::string_view options,
                   bool holds_raw_text)
    : input_(std::make_shared<SplitInput>(files, unpack<ReadOptions>(options), holds_raw_text)) {}

std::uint64_t Portions::bytes() const { return input_->bytes(); }
bool Portions::needs_places() const { return input_->needs_places(); }

std::vector<std::string> Portions::cut(std::size_t count) const {
  return pack_each(input_->cut(count));
}

std::vector<std::string> Portions::place(const std::vector<std::string>& portions,
                                         const std::vector<std::string>& ends) const {
  std::vector<Portion> placed = unpack_each<Portion>(portions);
  input_->place(placed, unpack_each<ReadingPlace>(ends));
  return pack_each(placed);
}

std::pair<std::string, std::uint64_t> Portions::conclude(
    const std::vector<std::string>& reports) const {
  ReadingReport sum;
  for (const ReadingReport& report : unpack_each<ReadingReport>(reports)) sum.add(report);
  sum.check(input_->whole());
  return {pack(sum), sum.sizes.nodes};
}

std::string with_rows(std::string_view portion, const SpooledRows& rows) {
  auto filled = unpack<Portion>(portion);
  filled.ranges = {{.path = rows.path,
                    .name = rows.name,
                    .class_name = rows.class_name,
                    .begin = rows.begin,
                    .continues = rows.continues,
                    .has_lines = false}};
  filled.classes = rows.classes;
  return pack(filled);
}

std::vector<std::uint64_t> lines_of_records(std::string_view portion) {
  return record_lines(unpack<Portion>(portion));
}

std::uint64_t records_before(std::string_view portion) {
  return unpack<Portion>(portion).start.records;
}

std::string format_of_text(std::string_view kind, std::string_view text, const std::string& named) {
  const ReadOptions options{.view = kind_named(kind).view, .format = named};
  return std::string(choose_format("the text", text, options).name);
}

PortionReader::PortionReader(std::string_view portion, std::size_t most_nodes)
    : reader_(std::make_unique<PartReader>(unpack<Portion>(portion), most_nodes)) {}
PortionReader::~PortionReader() = default;

std::optional<std::string> PortionReader::next() {
  if (reader_->keeps_rows()) return reader_->next_stored();
  const std::optional<Forest> part = reader_->next();
  return part ? std::optional(pack_forest(*part)) : std::nullopt;
}

std::uint64_t PortionReader::records() const { return reader_->place().records; }
std::string PortionReader::place() const { return pack(reader_->place()); }
std::string PortionReader::report() const { return pack(reader_->report()); }

PartsAnswer::PartsAnswer(std::string_view question)
    : answer_(question.starts_with(kRequestTopic) ? std::make_unique<RequestAnswer>(question)
                                                  : start_answer(question, kind_named)) {}
PartsAnswer::~PartsAnswer() = default;

void PartsAnswer::add_part(std::string_view part) { answer_->add_part(part); }
std::vector<std::string> PartsAnswer::shards(std::size_t count) const {
  return answer_->shards(count);
}
void PartsAnswer::add_shard(std::string_view shard) { answer_->add_shard(shard); }
std::string PartsAnswer::conclude() const { return answer_->conclude(); }

PartListing::PartListing(std::string_view question, std::string_view part) {
  with_threads(1, [&] { lines_ = std::make_unique<PartLines>(question, part); });
}
PartListing::~PartListing() = default;

std::vector<std::pair<std::string, std::string>> PartListing::next() {
  const std::string lines = lines_->next();
  if (!lines_->sorts() && !lines.empty()) return {{"", lines}};
  const auto parted = Concordance::keys_and_rows(lines);
  return {parted.begin(), parted.end()};
}

Batch PartListing::batch_of(std::string_view rows) const {
  BatchBuilder builder;
  builder.add(lines_->header());
  builder.add(rows);
  return builder.take();
}

}  // namespace sentei
