#include "backend/Linker.h"

#include "runtime/code/CodeCache.h"
#include "runtime/code/CompiledCode.h"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/Core.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <cmath>

namespace hunch::backend {

namespace {

namespace jitlink = llvm::jitlink;
namespace orc = llvm::orc;

/// Puts all of a link's sections side by side in the code cache, which needs no change of protection.
class CacheMemory : public jitlink::JITLinkMemoryManager {
public:
  explicit CacheMemory(runtime::CodeCache& cache) : cache_(cache) {}

  /// Of the latest link. Empty if it has no memory.
  std::span<uint8_t> latest;
  bool ranOut = false;

  void allocate(const jitlink::JITLinkDylib*, jitlink::LinkGraph& graph, OnAllocatedFunction onAllocated) override {
    jitlink::BasicLayout layout(graph);
    const auto place = [&](uint8_t* start) {
      size_t offset = 0;
      for (auto& [group, segment] : layout.segments()) {
        offset = llvm::alignTo(offset, segment.Alignment);
        segment.Addr = orc::ExecutorAddr(reinterpret_cast<uintptr_t>(start) + offset);
        segment.WorkingMem = segment.Addr.toPtr<char*>();
        offset += segment.ContentSize + segment.ZeroFillSize;
      }
      return offset;
    };
    const size_t bytes = place(nullptr);
    uint8_t* start = cache_.allocate(bytes);
    latest = {start, start ? bytes : 0};
    ranOut = !start;
    if (ranOut) return onAllocated(llvm::createStringError("the code cache is full"));
    std::ranges::fill(latest, 0);
    place(start);
    if (llvm::Error problem = layout.apply()) return onAllocated(std::move(problem));
    onAllocated(std::make_unique<Allocation>(start));
  }

  /// The memory belongs to the cache from here on.
  void deallocate(std::vector<FinalizedAlloc> allocations, OnDeallocatedFunction onDeallocated) override {
    for (FinalizedAlloc& allocation : allocations) allocation.release();
    onDeallocated(llvm::Error::success());
  }

private:
  class Allocation : public InFlightAlloc {
  public:
    explicit Allocation(uint8_t* start) : start_(start) {}
    void abandon(OnAbandonedFunction onAbandoned) override { onAbandoned(llvm::Error::success()); }
    void finalize(OnFinalizedFunction onFinalized) override {
      onFinalized(FinalizedAlloc(orc::ExecutorAddr::fromPtr(start_)));
    }

  private:
    uint8_t* start_;
  };

  runtime::CodeCache& cache_;
};

} // namespace

struct Linker::Session {
  explicit Session(runtime::CodeCache& cache)
      : cache(cache), memory(cache), session(llvm::cantFail(orc::SelfExecutorProcessControl::Create())),
        layer(session, memory), library(session.createBareJITDylib("code")) {}

  runtime::CodeCache& cache;
  CacheMemory memory;
  orc::ExecutionSession session;
  orc::ObjectLinkingLayer layer;
  orc::JITDylib& library;
  std::string problem;
};

Linker::Linker(runtime::CodeCache& cache) : session_(std::make_unique<Session>(cache)) {
  session_->session.setErrorReporter(
      [this](llvm::Error problem) { session_->problem = llvm::toString(std::move(problem)); });
  orc::SymbolMap symbols;
  const auto define = [&](const char* name, auto* address) {
    symbols[session_->session.intern(name)] = {orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
  };
  // What LLVM calls on a processor that lacks the instruction.
  using Unary = double (*)(double);
  define("floor", static_cast<Unary>(::floor));
  define("ceil", static_cast<Unary>(::ceil));
  define("roundeven", ::roundeven);
  define("fma", static_cast<double (*)(double, double, double)>(::fma));
  define("fmaf", ::fmaf);
  llvm::cantFail(session_->library.define(orc::absoluteSymbols(std::move(symbols))));
}

Linker::~Linker() { llvm::cantFail(session_->session.endSession()); }

codegen::Outcome<> Linker::link(std::unique_ptr<llvm::MemoryBuffer> object, llvm::StringRef entryName,
                                llvm::ArrayRef<Definition> definitions, runtime::CompiledCode& code) {
  session_->memory.latest = {};
  session_->memory.ranOut = false;
  // ORC is needed only to link: the cache keeps the code, so its symbols are removed again.
  const orc::ResourceTrackerSP tracker = session_->library.createResourceTracker();
  orc::SymbolMap symbols;
  for (const auto& [name, address] : definitions)
    symbols[session_->session.intern(name)] = {orc::ExecutorAddr(address), llvm::JITSymbolFlags::Exported};
  llvm::cantFail(session_->library.define(orc::absoluteSymbols(std::move(symbols)), tracker));
  llvm::cantFail(session_->layer.add(tracker, std::move(object)));
  llvm::Expected<orc::ExecutorSymbolDef> entry = session_->session.lookup({&session_->library}, entryName);
  llvm::cantFail(tracker->remove());
  session_->session.getSymbolStringPool()->clearDeadEntries();
  if (!entry) {
    if (!session_->memory.latest.empty()) session_->cache.release(session_->memory.latest);
    llvm::consumeError(entry.takeError());
    if (session_->memory.ranOut) return codegen::Bailout{codegen::Bailout::Kind::CodeCacheFull};
    return codegen::Bailout::refused(session_->problem);
  }
  code.entry = entry->getAddress().toPtr<const void*>();
  code.memory = session_->memory.latest;
  return {};
}

} // namespace hunch::backend
