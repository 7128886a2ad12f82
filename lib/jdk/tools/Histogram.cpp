#include "jdk/tools/Histogram.h"

#include "bytecode/ModifiedUtf8.h"
#include "jdk/Jvm.h"
#include "jdk/threads/StoppedThreads.h"

#include <fmt/format.h>
#include <llvm/ADT/DenseMap.h>

namespace hunch::jdk {

namespace {

struct Row {
  size_t instances = 0;
  size_t bytes = 0;
  std::string name;
};

std::string nameWithModule(const Class& type) {
  const Module& module = moduleOf(type);
  if (!module.isNamed()) return type.externalName();
  return fmt::format("{} ({}{}{})", type.externalName(), module.name, module.version.empty() ? "" : "@",
                     module.version);
}

std::vector<Row> countObjects(Thread& thread) {
  const StoppedThreads world(thread);
  llvm::DenseMap<const Class*, Row> byClass;
  thread.engine().heap().forEachObject([&](Object* object) {
    Row& row = byClass[&classOf(object)];
    ++row.instances;
    row.bytes += object->size();
  });
  std::vector<Row> rows;
  for (const auto& [type, row] : byClass) rows.push_back({row.instances, row.bytes, nameWithModule(*type)});
  return rows;
}

} // namespace

std::string describeHeapByClass(Thread& thread, bool onlyLive) {
  if (onlyLive) jvm().tiers.collectOnRequest(thread);
  std::vector<Row> rows = countObjects(thread);
  std::ranges::sort(rows,
                    [](const Row& a, const Row& b) { return std::tie(b.bytes, a.name) < std::tie(a.bytes, b.name); });
  std::string text = " num     #instances         #bytes  class name (module)\n" + std::string(55, '-') + '\n';
  Row total;
  for (size_t rank = 0; const Row& row : rows) {
    text += fmt::format("{:4}: {:13} {:14}  {}\n", ++rank, row.instances, row.bytes, row.name);
    total.instances += row.instances;
    total.bytes += row.bytes;
  }
  return bytecode::toStandardUtf8(text) + fmt::format("Total {:13} {:14}\n", total.instances, total.bytes);
}

} // namespace hunch::jdk
