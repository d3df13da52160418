#include "lib/distributed/record_columns.h"

#include <algorithm>

#include "lib/mining/measures.h"
#include "lib/query/phrase.h"

namespace sentei {
namespace {

void write_steps(const Measures& /*of*/, const RowSubject& subject, Table::Row& row) {
  std::vector<std::uint32_t> numbers;
  for (const auto [label, place, edge] : subject.candidate.steps)
    numbers.insert(numbers.end(), {label, place, edge});
  row.integers(numbers);
}

std::vector<Step> steps_in(std::span<const std::int64_t> numbers) {
  const std::vector<std::uint32_t> own(numbers.begin(), numbers.end());
  std::vector<Step> steps;
  for (std::size_t i = 0; i < own.size(); i += 3) steps.push_back({own[i], own[i + 1], own[i + 2]});
  return steps;
}

void write_favoured(const Measures& of, const RowSubject& subject, Table::Row& row) {
  const auto is_favoured = of.favoured(subject.candidate, subject.evidence);
  std::vector<std::uint32_t> flags(of.counter() != nullptr ? of.counter()->classes().count() : 0);
  for (ClassId id = 0; id < flags.size(); ++id) flags[id] = is_favoured(id) ? 1 : 0;
  row.integers(flags);
}

// These two end each row of the search, and tell what to ask the parts.
constexpr PatternColumn kSteps{"steps", ColumnType::kIntegers, 0, nullptr, write_steps};
constexpr PatternColumn kFavoured{"favoured", ColumnType::kIntegers, 0, nullptr, write_favoured};

std::span<const ResultColumn> shown_columns(const Batch& batch) {
  return std::span(batch.columns).first(batch.columns.size() - 2);
}

void copy_cell(const ResultColumn& column, std::size_t place, Table::Row& row) {
  switch (column.type()) {
    case ColumnType::kInteger: row.integer(static_cast<Total>(column.integer(place))); break;
    case ColumnType::kReal: row.real(column.real(place)); break;
    case ColumnType::kPattern: row.spelling(column.text(place)); break;
    default: row.text(column.text(place));
  }
}

void write_detail(unsigned wish, const Details& details, Table::Row& row) {
  switch (wish) {
    case Inquiry::kNumbers: row.integers(details.numbers); break;
    case Inquiry::kIds: row.texts(details.ids); break;
    case Inquiry::kFirstText: row.text(details.first_text); break;
    case Inquiry::kMarkedText: row.text(details.marked_text); break;
    default: row.text(usual_phrase(details.phrases));
  }
}

}  // namespace

MiningJob RecordColumns::with_blanks(MiningJob job) {
  job.format = "packed";
  job.own_columns = {&kSteps, &kFavoured};
  return job;
}

RecordColumns::RecordColumns(const MiningJob& job, Cluster& cluster, const RoundSetup& setup,
                             Write write)
    : format_(parse_table_format(job.format)),
      is_contrast_(job.needs_classes()),
      cluster_(cluster),
      setup_(setup),
      write_(std::move(write)) {}

unsigned RecordColumns::wish_of(const ResultColumn& column) const {
  const std::string& name = column.name();
  if (name == "records") return Inquiry::kNumbers;
  if (name == "ids") return Inquiry::kIds;
  if (name == "phrase") return Inquiry::kSample;
  if (name == "example") return is_contrast_ ? Inquiry::kMarkedText : Inquiry::kFirstText;
  return name == "marked-example" ? Inquiry::kMarkedText : 0;
}

void RecordColumns::add(std::string_view rows) {
  // A row's details take some ten times the room of the row.
  constexpr std::size_t kBytesForEachOfFrontier = 32;
  waiting_.add(rows);
  if (waiting_.bytes() >= kBytesForEachOfFrontier * setup_.tuning.frontier) flush();
}

void RecordColumns::flush() {
  const Batch batch = waiting_.take();
  if (!table_) start_table(batch);
  // Lists of records can be long, so they come a few at a time.
  const bool has_lists = (wishes_ & (Inquiry::kNumbers | Inquiry::kIds)) != 0;
  const auto most_listed = static_cast<std::int64_t>(16 * setup_.tuning.frontier);
  const ResultColumn& supports = batch["support"];
  for (std::size_t begin = 0, end = 0; begin < batch.size(); begin = end) {
    for (std::int64_t listed = 0; end < batch.size() && listed < most_listed; ++end)
      listed += has_lists ? supports.integer(end) : 0;
    write_rows(batch, begin, end);
  }
}

void RecordColumns::start_table(const Batch& batch) {
  std::vector<ColumnHeading> headings;
  for (const ResultColumn& column : shown_columns(batch)) {
    const unsigned wish = column_wishes_.emplace_back(wish_of(column));
    wishes_ |= wish;
    headings.push_back(
        {column.name(), wish != 0 ? pattern_column(column.name())->type : column.type()});
  }
  write_(table_.emplace(format_, headings).header());
}

void RecordColumns::write_rows(const Batch& batch, std::size_t begin, std::size_t end) {
  Inquiry inquiry;
  inquiry.wishes = wishes_;
  const ResultColumn& steps = batch[kSteps.name];
  const ResultColumn& flags = batch[kFavoured.name];
  for (std::size_t place = begin; place < end; ++place) {
    const std::span<const std::int64_t> favoured = flags.integers(place);
    inquiry.add(steps_in(steps.integers(place))).favoured.assign(favoured.begin(), favoured.end());
  }
  std::vector<Details> details = inquiry.put_to(cluster_, setup_);

  if ((wishes_ & Inquiry::kSample) != 0) {
    inquiry.wishes = Inquiry::kPhrases;
    for (std::size_t i = 0; i < details.size(); ++i)
      inquiry.subjects[i].sample = std::move(details[i].spread);
    for (std::size_t i = 0; Details & more : inquiry.put_to(cluster_, setup_))
      details[i++].phrases = std::move(more.phrases);
  }

  Bytes bytes;
  for (std::size_t place = begin; place < end; ++place) {
    bytes.clear();
    Table::Row row = table_.value().row(bytes);
    for (std::size_t column = 0; const unsigned wish : column_wishes_) {
      const ResultColumn& cells = batch.columns[column++];
      wish != 0 ? write_detail(wish, details[place - begin], row) : copy_cell(cells, place, row);
    }
    row.end();
    write_(view(bytes));
  }
}

}  // namespace sentei
