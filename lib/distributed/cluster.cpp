#include "lib/distributed/cluster.h"

#include "lib/base/packing.h"
#include "lib/distributed/inquiry.h"
#include "lib/distributed/label_survey.h"
#include "lib/distributed/round.h"

namespace sentei {

std::unique_ptr<Answer> start_answer(std::string_view question, KindLookup kind_named) {
  Unpacker in(question);
  const auto topic = in.take<Topic>();
  if (topic == Topic::kLabels) return answer_to(in.take<LabelQuestion>());
  auto setup = in.take<RoundSetup>();
  const PartSearch search_part = kind_named(setup.kind).search_part;
  return topic == Topic::kPatterns ? answer_to(in.take<Frontier>(), std::move(setup), search_part)
                                   : answer_to(in.take<Inquiry>(), std::move(setup), search_part);
}

}  // namespace sentei
