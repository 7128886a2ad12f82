#pragma once

#include "tiering/aot/CacheUse.h"
#include "tiering/aot/Script.h"
#include <llvm/ADT/DenseMap.h>

namespace hunch::optimizer {
struct Compilation;
}

namespace hunch::tiering {

class CacheWriter;
class LoadedCache;

/// Writes down what a compilation asks, and gives the writer its script and its object.
class Recording final : public CacheUse {
public:
  /// `earlier` may be null.
  Recording(optimizer::Compilation& compilation, CacheWriter& writer, const LoadedCache* earlier);

  bool admits(const codegen::Question& question, bool holds) override;
  uint64_t choose(const codegen::Question& question, uint64_t live) override;

  std::optional<std::string> find(const backend::GraphKey& key) override;
  bool takesNewObjects() const override { return true; }
  void add(const backend::GraphKey& key, std::string_view object) override { object_ = object; }

  bool hasHit() const override { return hasHit_; }
  void finish(bool isInstalled) override;

private:
  uint32_t numberOf(const runtime::Class& type);

  const optimizer::Compilation& compilation_;
  CacheWriter& writer_;
  const LoadedCache* earlier_;
  Script script_;
  std::vector<const runtime::Class*> classes_;
  llvm::DenseMap<uint64_t, uint32_t> numberOfClass_; ///< By identity.
  llvm::DenseMap<uint64_t, uint64_t> answers_;       ///< By Script::keyOf.
  backend::GraphKey key_ = {};
  std::string object_;
  bool hasHit_ = false;
};

} // namespace hunch::tiering
