#include "tiering/aot/CacheWriter.h"

#include "runtime/classes/Class.h"
#include "runtime/code/Speculation.h"
#include "support/Flags.h"
#include "tiering/aot/LoadedCache.h"
#include <llvm/ADT/STLExtras.h>

namespace hunch::tiering {

namespace {

/// Of what one run adds. A program that generates code for ever must not fill the memory with it.
constexpr size_t kMostBytes = 512 * kMiB;
/// For one method or one loop.
constexpr size_t kMostRecipes = 4;

/// The recipes come newest first. Loops go before the method, since a frame that runs one cannot wait for the next
/// call.
void rank(Plan& plan) {
  std::vector<Recipe> ranked;
  for (const auto [isLoop, wasLost] : {std::pair(true, false), {true, true}, {false, false}, {false, true}}) {
    for (const Recipe& recipe : plan.recipes) {
      if (recipe.osrBci.has_value() != isLoop || recipe.wasLost != wasLost) continue;
      const bool isRepeated = llvm::any_of(
          ranked, [&](const Recipe& other) { return other.key == recipe.key && other.script == recipe.script; });
      if (!isRepeated && std::cmp_less(std::ranges::count(ranked, recipe.osrBci, &Recipe::osrBci), kMostRecipes))
        ranked.push_back(recipe);
    }
  }
  plan.recipes = std::move(ranked);
}

} // namespace

void CacheWriter::add(NewRecipe recipe, std::string object, std::span<const runtime::Class* const> classes) {
  const std::lock_guard lock(mutex_);
  if (bytes_ >= kMostBytes) return;
  bytes_ += recipe.script.size();
  if (std::string& kept = objects_[recipe.key]; kept.empty()) {
    bytes_ += object.size();
    kept = std::move(object);
  }
  recipes_.push_back(std::move(recipe));
  for (const runtime::Class* type : classes)
    if (!classNames_.contains(type->identity)) classNames_[type->identity] = runtime::stableNameOf(*type);
}

bool CacheWriter::isFull() {
  const std::lock_guard lock(mutex_);
  return bytes_ >= kMostBytes;
}

Catalogue CacheWriter::gatherPlans(const Ending& ending) const {
  Catalogue catalogue;
  catalogue.plans.insert(ending.plans.begin(), ending.plans.end());
  const auto wasLost = [&](uint32_t compileId) { return compileId != 0 && !ending.codeInUse.contains(compileId); };
  for (const NewRecipe& recipe : llvm::reverse(recipes_))
    catalogue.plans[recipe.version].recipes.push_back(
        {recipe.osrBci, recipe.key, recipe.script, recipe.cost, wasLost(recipe.compileId)});
  if (!ending.earlier) return catalogue;

  for (const auto& [version, plan] : ending.earlier->catalogue().plans) {
    for (const Recipe& earlier : plan.recipes) {
      Recipe recipe = earlier;
      ++recipe.age;
      if (const auto fate = ending.fates.find(&earlier); fate != ending.fates.end() && fate->second.compileId != 0) {
        recipe.wasLost = wasLost(fate->second.compileId);
        recipe.age = 0;
      } else if (fate != ending.fates.end() || recipe.age > kOldestAge) {
        continue;
      }
      catalogue.plans[version].recipes.push_back(recipe);
    }
    // A method counts little in a run that starts from its code.
    if (const auto kept = catalogue.plans.find(version); kept != catalogue.plans.end()) {
      kept->second.events = std::max(kept->second.events, plan.events);
      kept->second.isSharedLoop |= plan.isSharedLoop;
    }
  }
  return catalogue;
}

std::string CacheWriter::format(const Ending& ending) {
  const std::lock_guard lock(mutex_);
  Catalogue catalogue = gatherPlans(ending);
  const auto nameOf = [&](uint64_t type) -> std::string_view {
    if (const auto found = classNames_.find(type); found != classNames_.end()) return found->second;
    return ending.earlier->catalogue().classNames.at(type);
  };
  for (auto& [version, plan] : catalogue.plans) {
    rank(plan);
    for (const Recipe& recipe : plan.recipes) {
      catalogue.objects[recipe.key] = 0;
      for (const Script::NamedClass& type : Script::decode(recipe.script).classes)
        catalogue.classNames[type.identity] = nameOf(type.identity);
    }
  }

  std::vector<std::string_view> blocks(kFirstObjectBlock);
  for (auto at = catalogue.objects.begin(); at != catalogue.objects.end();) {
    auto& [key, number] = *at;
    if (!objects_.contains(key)) objects_[key] = ending.earlier->readObject(key).value_or("");
    if (objects_[key].empty()) {
      at = catalogue.objects.erase(at);
      continue;
    }
    number = blocks.size() - kFirstObjectBlock;
    blocks.push_back(objects_[key]);
    ++at;
  }
  const std::string index = catalogue.encode();
  blocks[kOriginBlock] = ending.origin;
  blocks[kProfileBlock] = ending.profiles;
  blocks[kCatalogueBlock] = index;
  blocks[kVerificationBlock] = ending.verifications;
  blocks[kPlatformBlock] = ending.platformNotes;
  return CacheFile::format(blocks);
}

} // namespace hunch::tiering
