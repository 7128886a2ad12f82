#pragma once

#include "optimizer/view/ProfileView.h"
#include "tiering/aot/CacheUse.h"
#include "tiering/aot/Script.h"
#include <functional>
#include <llvm/ADT/DenseMap.h>

namespace hunch::optimizer {
struct Compilation;
}

namespace hunch::tiering {

class ClassIndex;
class LoadedCache;

/// Gives a compilation the answers of a script, so that it builds a graph whose object is in the cache. It never runs
/// LLVM.
class Replay final : public CacheUse {
public:
  enum class Result : uint8_t {
    Hit,
    TooEarly,   ///< Something that the script relies on is not so yet.
    OtherGraph, ///< The graph has no object.
  };

  /// `report` gets the result.
  Replay(optimizer::Compilation& compilation, Script script, const LoadedCache& cache, const ClassIndex& classes,
         std::function<void(Result)> report);

  bool admits(const codegen::Question& question, bool holds) override;
  uint64_t choose(const codegen::Question& question, uint64_t live) override;

  std::optional<std::string> find(const backend::GraphKey& key) override;
  bool takesNewObjects() const override { return false; }
  void add(const backend::GraphKey&, std::string_view) override {}

  bool hasHit() const override { return hasHit_; }
  void finish(bool isInstalled) override;

private:
  std::optional<optimizer::ProfileView::Reading> recall(runtime::MethodVersion& version);

  runtime::Class& holder_;
  Script script_;
  const LoadedCache& cache_;
  const ClassIndex& classes_;
  std::function<void(Result)> report_;
  llvm::DenseMap<uint64_t, uint64_t> answers_; ///< By Script::keyOf.
  bool isTooEarly_ = false;
  bool hasHit_ = false;
};

} // namespace hunch::tiering
