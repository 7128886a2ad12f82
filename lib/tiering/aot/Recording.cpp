#include "tiering/aot/Recording.h"

#include "optimizer/Compilation.h"
#include "tiering/aot/CacheWriter.h"
#include "tiering/aot/LoadedCache.h"
#include "tiering/aot/Numbers.h"
#include <deque>

namespace hunch::tiering {

Recording::Recording(optimizer::Compilation& compilation, CacheWriter& writer, const LoadedCache* earlier)
    : compilation_(compilation), writer_(writer), earlier_(earlier) {
  compilation.view.links.transcript = this;
  numberOf(*compilation.graph.method.holder);
}

uint32_t Recording::numberOf(const runtime::Class& type) {
  const auto [entry, isNew] = numberOfClass_.try_emplace(type.identity, classes_.size() + 1);
  if (isNew) classes_.push_back(&type);
  return entry->second;
}

// The first answer stands, though the VM moves on: a script has one answer for each question.
uint64_t Recording::choose(const codegen::Question& question, uint64_t live) {
  const auto [entry, isNew] = answers_.try_emplace(Script::keyOf(question), live);
  if (isNew && (live != 0 || !codegen::Question::isChoice(question.kind)))
    script_.answers.push_back({question.kind, question.type ? numberOf(*question.type) : 0, question.member,
                               question.index, question.name, live});
  return entry->second;
}

bool Recording::admits(const codegen::Question& question, bool holds) {
  return choose(question, holds ? 1 : 0) != 0 && holds;
}

std::optional<std::string> Recording::find(const backend::GraphKey& key) {
  key_ = key;
  std::optional<std::string> object = earlier_ ? earlier_->readObject(key) : std::nullopt;
  hasHit_ = object.has_value();
  if (object) object_ = *object;
  return object;
}

void Recording::finish(bool isInstalled) {
  if (!isInstalled || object_.empty()) return;
  script_.retirements = compilation_.retirements;
  script_.speculates = compilation_.speculates;
  std::deque<NumberWriter> snapshots;
  for (const auto& [version, reading] : compilation_.view.profiles.all()) {
    NumberWriter& snapshot = snapshots.emplace_back();
    for (const uint64_t number : reading->snapshot.flatten([&](const runtime::Class& type) { return numberOf(type); }))
      snapshot.put(number);
    script_.profiles.push_back({codegen::identityOf(*version), reading->activity.backEdges,
                                reading->activity.machineCodeBytes, snapshot.bytes});
  }
  const std::vector<runtime::Dependency> dependencies = compilation_.view.links.dependencies();
  for (const runtime::Class* type : classes_)
    script_.classes.push_back(
        {type->identity, std::ranges::binary_search(dependencies, runtime::Dependency::onClass(*type))});
  const ir::Graph& graph = compilation_.graph;
  // A replay takes the time that tier-4 code saves in this many events, for each node of its graph.
  constexpr uint32_t kEventsForEachNode = 100;
  const uint32_t cost = graph.compileId == 0 ? kEventsForEachNode * graph.nodeCount() : 0;
  writer_.add({codegen::identityOf(graph.version), graph.osrBci, graph.compileId, key_, script_.encode(), cost},
              std::move(object_), classes_);
}

} // namespace hunch::tiering
