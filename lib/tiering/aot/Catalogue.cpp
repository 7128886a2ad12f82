#include "tiering/aot/Catalogue.h"

#include "tiering/aot/Numbers.h"
#include <algorithm>

namespace hunch::tiering {

namespace {

/// So that one run always gives the same file.
template <class Map>
auto inOrder(const Map& map) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::ranges::sort(entries, {}, [](const auto* entry) { return entry->first; });
  return entries;
}

} // namespace

Catalogue Catalogue::decode(std::string_view bytes) {
  Catalogue catalogue;
  NumberReader reader(bytes);
  const auto getSmall = [&] { return static_cast<uint32_t>(reader.get()); };
  const auto getKey = [&] { return backend::GraphKey{reader.getHash(), reader.getHash()}; };
  for (size_t left = reader.getCount(); left != 0; --left) {
    Plan& plan = catalogue.plans[reader.getHash()];
    plan.events = reader.get();
    plan.isSharedLoop = reader.get() != 0;
    plan.recipes.resize(reader.getCount());
    for (Recipe& recipe : plan.recipes) {
      const uint64_t loop = reader.get();
      recipe = {loop != 0 ? std::optional<uint32_t>(loop - 1) : std::nullopt,
                getKey(),
                reader.getText(),
                getSmall(),
                reader.get() != 0,
                getSmall()};
    }
  }
  for (size_t left = reader.getCount(); left != 0; --left) {
    const backend::GraphKey key = getKey();
    catalogue.objects.emplace_hint(catalogue.objects.end(), key, reader.get());
  }
  for (size_t left = reader.getCount(); left != 0; --left) {
    const uint64_t identity = reader.getHash();
    catalogue.classNames[identity] = reader.getText();
  }
  return catalogue;
}

std::string Catalogue::encode() const {
  NumberWriter writer;
  const auto putKey = [&](const backend::GraphKey& key) {
    for (const uint64_t half : key) writer.putHash(half);
  };
  writer.put(plans.size());
  for (const auto* entry : inOrder(plans)) {
    const auto& [identity, plan] = *entry;
    writer.putHash(identity);
    writer.put(plan.events);
    writer.put(plan.isSharedLoop ? 1 : 0);
    writer.put(plan.recipes.size());
    for (const auto& [osrBci, key, script, cost, wasLost, age] : plan.recipes) {
      writer.put(osrBci ? *osrBci + 1 : 0);
      putKey(key);
      writer.putText(script);
      writer.put(cost);
      writer.put(wasLost ? 1 : 0);
      writer.put(age);
    }
  }
  writer.put(objects.size());
  for (const auto& [key, number] : objects) {
    putKey(key);
    writer.put(number);
  }
  writer.put(classNames.size());
  for (const auto* entry : inOrder(classNames)) {
    writer.putHash(entry->first);
    writer.putText(entry->second);
  }
  return std::move(writer.bytes);
}

} // namespace hunch::tiering
