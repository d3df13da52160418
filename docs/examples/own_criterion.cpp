// Usage: own_criterion KIND FILE. Lists the patterns that keep to short records.

#include <iostream>

#include "lib/formats/read_corpus.h"
#include "miners/kinds.h"

/// At least three records of at most seven words, and more of those than of longer ones.
struct InShortRecords {
  struct Totals {
    int short_records = 0;
    int long_records = 0;
  };

  const sentei::Forest* forest;

  void add(Totals& totals, sentei::RecordId record) const {
    const auto words = forest->first_node(record + 1) - forest->first_node(record);
    ++(words <= 7 ? totals.short_records : totals.long_records);
  }

  sentei::Verdict judge(const sentei::Candidate& /*pattern*/, const Totals& totals) const {
    // A larger pattern only loses records, so it can shed long ones but never gain a short one.
    const bool enough = totals.short_records >= 3;
    return sentei::verdict_of(enough && totals.short_records > totals.long_records, enough);
  }
};

int main(int argc, char** argv) try {
  if (argc != 3) throw sentei::UsageError("usage: own_criterion KIND FILE");
  const sentei::Kind& kind = sentei::kind_named(argv[1]);
  const sentei::Corpus corpus =
      sentei::read_corpus({argv[2]}, {.view = kind.view, .label = "upos"});

  sentei::MiningJob job;
  job.criteria.add(InShortRecords{&corpus.forest});
  kind.mine(corpus.forest, job, {.write = [](std::string_view rows) { std::cout << rows; }});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
