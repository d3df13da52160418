#include "lib/distributed/inquiry.h"

#include <algorithm>
#include <iterator>

#include "lib/base/packing.h"
#include "lib/mining/examples.h"
#include "lib/query/phrase.h"

namespace sentei {
namespace {

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

/// Turns a pattern's support in each part into the places that `usual_phrase` samples.
std::vector<InPart> sample_of(const std::vector<InPart>& spread) {
  Count support = 0;
  for (const auto& [part, own] : spread) support += own;
  std::vector<InPart> sample;
  auto part = spread.begin();
  Count passed = 0;
  for (const Count place : phrase_sample(support)) {
    while (place >= passed + part->second) passed += part++->second;
    sample.emplace_back(part->first, place - passed);
  }
  return sample;
}

/// Works out a pattern's details in one part.
class DetailFinder {
 public:
  DetailFinder(const Forest& part, const RoundSetup& setup, unsigned wishes)
      : part_(part), class_places_(setup.class_places(part)), wishes_(wishes) {}

  [[nodiscard]] Details find(const Inquiry::Subject& asked, const RowSubject& subject) const {
    Details details;
    if (wishes_ == Inquiry::kRelabellings) return details;
    std::vector<LabelId> labels;
    if (wants(Inquiry::kPhrases)) labels = subject.evidence.labels(subject.candidate);
    const std::span<const RecordId> records = subject.evidence.records();
    if (wants(Inquiry::kNumbers)) {
      for (const RecordId record : records) details.numbers.push_back(part_.number(record));
    }
    if (wants(Inquiry::kIds)) {
      for (const RecordId record : records) details.ids.push_back(part_.id(record));
    }
    if (wants(Inquiry::kFirstText)) details.first_text = part_.text(records.front());
    if (wants(Inquiry::kMarkedText)) {
      const auto awkwardness = [&](RecordId record) {
        const bool is_favoured =
            asked.favoured.empty() || asked.favoured[class_places_[part_.class_of(record)]];
        return std::pair{!is_favoured, awkwardness_of(part_.text(record))};
      };
      const RecordId best = std::ranges::min(records, {}, awkwardness);
      details.awkwardness = awkwardness(best);
      details.marked_text = marked_example(part_, subject, best);
    }
    if (wants(Inquiry::kSample)) details.spread = {{part_.number(0), subject.candidate.support}};
    for (const auto& [part, place] : asked.sample) {
      if (part != part_.number(0)) continue;
      const RecordId record = records[place];
      const Match match = subject.locator->locate(subject.candidate.steps, record).front();
      details.phrases.push_back(phrase_at(part_, labels, record, match));
    }
    return details;
  }

 private:
  [[nodiscard]] bool wants(Inquiry::Wish wish) const { return (wishes_ & wish) != 0; }

  const Forest& part_;
  std::vector<std::size_t> class_places_;
  unsigned wishes_;
};

class InquiryAnswer final : public Answer {
 public:
  InquiryAnswer(Inquiry inquiry, RoundSetup setup, PartSearch search_part)
      : inquiry_(std::move(inquiry)),
        setup_(std::move(setup)),
        search_part_(search_part),
        subject_at_(inquiry_.frontier.size()),
        found_(inquiry_.subjects.size()) {
    for (std::size_t i = 0; i < found_.size(); ++i) subject_at_[inquiry_.subjects[i].node] = i;
  }

  void add_part(std::string_view packed) override {
    const Frontier& frontier = inquiry_.frontier;
    while (trie_.size() < frontier.size()) trie_.add(frontier.links[trie_.size()]);
    constexpr unsigned kOfText = Inquiry::kFirstText | Inquiry::kMarkedText | Inquiry::kPhrases;
    const Forest part = setup_.lexicon.unpack(packed, (inquiry_.wishes & kOfText) != 0);
    PatternLimits scope = setup_.scope_in(part, kAnySize);
    scope.short_cuts = false;
    scope.locates = true;
    std::vector<CommonKeys::Key> keys;
    if ((inquiry_.wishes & Inquiry::kRelabellings) != 0)
      scope.on_relabellings = [&](auto own) { keys.assign(own.begin(), own.end()); };

    const DetailFinder finder(part, setup_, inquiry_.wishes);
    PartWalk walk(frontier, trie_);
    walk.count([&] { search_part_(part, scope, walk); },
               [&](StepTrie::Node node, const RowSubject& subject) {
                 Details details = finder.find(inquiry_.subjects[subject_at_[node]], subject);
                 details.relabellings = std::exchange(keys, {});
                 add(subject_at_[node], std::move(details));
               });
  }

  [[nodiscard]] std::vector<std::string> shards(std::size_t count) const override {
    std::vector<Packer> packers(count);
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (const std::optional<Details>& details = found_[i]) packers[i % count](i, *details);
    }
    std::vector<std::string> packed(count);
    std::ranges::transform(packers, packed.begin(), &Packer::take);
    return packed;
  }

  void add_shard(std::string_view shard) override {
    for (Unpacker in(shard); !in.empty();) {
      const auto subject = in.take<std::size_t>();
      add(subject, in.take<Details>());
    }
  }

  [[nodiscard]] std::string conclude() const override {
    Packer out;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (std::optional<Details> details = found_[i]) {
        details->spread = sample_of(details->spread);
        out(i, *details);
      }
    }
    return out.take();
  }

 private:
  void add(std::size_t subject, Details details) {
    std::optional<Details>& known = found_[subject];
    known ? known->add(std::move(details)) : static_cast<void>(known = std::move(details));
  }

  Inquiry inquiry_;
  RoundSetup setup_;
  PartSearch search_part_;
  StepTrie trie_;
  std::vector<std::size_t> subject_at_;  // By node.
  std::vector<std::optional<Details>> found_;
};

}  // namespace

void Details::add(Details later) {
  std::erase_if(relabellings, [&](CommonKeys::Key key) {
    return !std::ranges::binary_search(later.relabellings, key);
  });
  move_to_end(later.numbers, numbers);
  move_to_end(later.ids, ids);
  move_to_end(later.spread, spread);
  move_to_end(later.phrases, phrases);
  if (later.awkwardness < awkwardness) {
    awkwardness = later.awkwardness;
    marked_text = std::move(later.marked_text);
  }
}

Inquiry::Subject& Inquiry::add(std::span<const Step> steps) {
  StepTrie::Node node = 0;
  for (const Step& step : steps) {
    node = paths_.add({node, step});
    if (node < frontier.size()) continue;
    frontier.links.push_back(paths_.link(node));
    frontier.wishes.push_back(0);
  }
  frontier.wish_for(Frontier::kCount, node);
  return subjects.emplace_back(Subject{node});
}

std::vector<Details> Inquiry::put_to(Cluster& cluster, const RoundSetup& setup) const {
  std::vector<Details> details(subjects.size());
  if (subjects.empty()) return details;
  for (const std::string& shard : cluster.ask(pack(Topic::kDetails, setup, *this))) {
    for (Unpacker in(shard); !in.empty();) {
      const auto subject = in.take<std::size_t>();
      in(details[subject]);
    }
  }
  return details;
}

std::unique_ptr<Answer> answer_to(Inquiry inquiry, RoundSetup setup, PartSearch search_part) {
  return std::make_unique<InquiryAnswer>(std::move(inquiry), std::move(setup), search_part);
}

}  // namespace sentei
