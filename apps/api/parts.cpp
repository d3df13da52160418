#include "sentei/parts.h"
#include "apps/api/origin.h"
#include "lib/base/packing.h"
#include "lib/corpus/forest_builder.h"
#include "lib/corpus/packed_forest.h"
#include "lib/formats/pipeline/chunk_reader.h"
#include "lib/formats/pipeline/file_list.h"

namespace sentei {
namespace {

class PartsCluster final : public Cluster {
 public:
  explicit PartsCluster(PartedCorpus& corpus) : corpus_(corpus) {}

  std::vector<std::string> ask(const std::string& question) override {
    return corpus_.ask(question);
  }

 private:
  PartedCorpus& corpus_;
};

/// It gives the report on the whole input, with no records.
class DriverOrigin final : public api::Origin {
 public:
  DriverOrigin(std::shared_ptr<PartedCorpus> corpus, const std::vector<std::string>& files)
      : Origin(Input::of_paths(files).sources), corpus_(std::move(corpus)), cluster_(*corpus_) {}

  [[nodiscard]] Corpus read(Input input, const ReadOptions& options,
                            const ReadProgress& /*progress*/) const override {
    if (!input.against.empty() || !input.classes.empty())
      throw UsageError(
          mention("with a corpus in parts, `against` and `classes` cannot be in memory"));
    const auto whole = unpack<ReadingReport>(corpus_->read(list_files(paths()), pack(options)));
    return {whole, ForestBuilder(whole.layers).finish()};
  }

  [[nodiscard]] Cluster* cluster() const override { return &cluster_; }
  [[nodiscard]] PartedCorpus* parts() const override { return corpus_.get(); }
  [[nodiscard]] std::optional<BandShard> shard() const override { return BandShard{}; }

 private:
  std::shared_ptr<PartedCorpus> corpus_;
  mutable PartsCluster cluster_;
};

class WorkerOrigin final : public api::Origin {
 public:
  WorkerOrigin(std::vector<std::string> parts, BandShard shard, std::string report)
      : parts_(std::move(parts)), shard_(shard), report_(std::move(report)) {}

  [[nodiscard]] Corpus read(Input /*input*/, const ReadOptions& /*options*/,
                            const ReadProgress& /*progress*/) const override {
    if (parts_.empty()) throw UsageError("a worker needs at least one part");
    return {report_.empty() ? ReadingReport() : unpack<ReadingReport>(report_),
            unpack_forest(parts_)};
  }

  [[nodiscard]] std::optional<BandShard> shard() const override { return shard_; }

 private:
  std::vector<std::string> parts_;
  BandShard shard_;
  std::string report_;
};

}  // namespace

Data in_parts(std::shared_ptr<PartedCorpus> corpus, const std::vector<std::string>& files) {
  if (!corpus) throw UsageError("the corpus in parts is null");
  return Data(std::make_shared<const DriverOrigin>(std::move(corpus), files));
}

Data packed_parts(std::vector<std::string> parts, std::uint32_t shard, std::uint32_t shards,
                  std::string report) {
  if (shard >= shards) throw UsageError("a shard's number must be below the number of shards");
  return Data(std::make_shared<const WorkerOrigin>(std::move(parts), BandShard{shard, shards},
                                                   std::move(report)));
}

}  // namespace sentei
