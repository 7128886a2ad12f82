#include "tiering/aot/Replay.h"

#include "optimizer/Compilation.h"
#include "tiering/aot/ClassIndex.h"
#include "tiering/aot/LoadedCache.h"
#include "tiering/aot/Numbers.h"

namespace hunch::tiering {

Replay::Replay(optimizer::Compilation& compilation, Script script, const LoadedCache& cache, const ClassIndex& classes,
               std::function<void(Result)> report)
    : holder_(*compilation.graph.method.holder), script_(std::move(script)), cache_(cache), classes_(classes),
      report_(std::move(report)), answers_(script_.answers.size()) {
  for (const Script::Answer& answer : script_.answers) answers_[script_.keyOf(answer)] = answer.value;
  compilation.retirements = script_.retirements;
  compilation.speculates = script_.speculates;
  compilation.view.links.transcript = this;
  compilation.view.profiles.recall = [this](runtime::MethodVersion& version) { return recall(version); };
  compilation.isPremature = [this] { return isTooEarly_; };
}

bool Replay::admits(const codegen::Question& question, bool holds) {
  const auto found = answers_.find(Script::keyOf(question));
  if (found == answers_.end()) return holds;
  if (found->second != 0 && !holds) isTooEarly_ = true;
  return found->second != 0 && holds;
}

uint64_t Replay::choose(const codegen::Question& question, uint64_t) {
  return answers_.lookup(Script::keyOf(question));
}

std::optional<optimizer::ProfileView::Reading> Replay::recall(runtime::MethodVersion& version) {
  const auto saved = std::ranges::find(script_.profiles, codegen::identityOf(version), &Script::Profile::version);
  if (saved == script_.profiles.end()) return std::nullopt;
  saved->version = 0; // A method of the same bytes gets the next one.

  std::vector<uint64_t> numbers;
  numbers.reserve(saved->numbers.size());
  for (NumberReader reader(saved->numbers); !reader.isAtEnd();) numbers.push_back(reader.get());
  std::optional<profile::ProfileSnapshot> snapshot =
      profile::ProfileSnapshot::unflatten(profile::MethodProfile::of(version), numbers, [&](uint32_t type) {
        return classes_.find(script_.identityOf(type), holder_);
      });
  if (!snapshot) return std::nullopt;
  const uint64_t invocations = snapshot->invocations();
  return optimizer::ProfileView::Reading{std::move(*snapshot),
                                         {invocations, saved->backEdges, saved->machineCodeBytes}};
}

std::optional<std::string> Replay::find(const backend::GraphKey& key) {
  std::optional<std::string> object = cache_.readObject(key);
  hasHit_ = object.has_value();
  return object;
}

void Replay::finish(bool isInstalled) {
  if (isInstalled) return report_(Result::Hit);
  report_(isTooEarly_ || hasHit_ ? Result::TooEarly : Result::OtherGraph);
}

} // namespace hunch::tiering
