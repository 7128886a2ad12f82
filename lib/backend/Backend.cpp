#include "backend/Backend.h"

#include "backend/Barriers.h"
#include "backend/Linker.h"
#include "backend/LowerToLlvm.h"
#include "backend/Pipeline.h"
#include "backend/StackMaps.h"
#include "backend/WholeStores.h"
#include "ir/Graph.h"
#include "ir/Listings.h"
#include "runtime/Engine.h"
#include "support/Flags.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace hunch::backend {

namespace {

std::string print(const llvm::Module& module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, nullptr);
  return text;
}

/// Debian's LLVM has no assertions, and would miscompile bad IR in silence.
void verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) fatal("bad LLVM IR: " + problems + print(module));
}

} // namespace

struct Backend::Parts {
  Parts(runtime::CodeCache& cache, const Flags& flags) : flags(flags), pipeline(flags), linker(cache) {}

  const Flags& flags;
  Pipeline pipeline;
  Linker linker;
  uint64_t functions = 0;
};

Backend::Backend(runtime::CodeCache& cache, const Flags& flags) : parts_(std::make_unique<Parts>(cache, flags)) {}

Backend::~Backend() = default;

Expected<void> Backend::checkPipeline(const Flags& flags) {
  return flags.LLVMPasses.empty() ? Expected<void>() : Pipeline(flags).runCustomPasses(nullptr);
}

void Backend::rehearse(const Flags& flags) {
  llvm::LLVMContext context;
  llvm::Module module("rehearsal", context);
  Pipeline pipeline(flags);
  pipeline.prepare(module);
  llvm::IRBuilder<> builder(context);
  auto* type = llvm::FunctionType::get(builder.getInt32Ty(), {builder.getPtrTy()}, false);
  llvm::Function* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "rehearsal", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", function));
  builder.CreateRet(builder.CreateLoad(builder.getInt32Ty(), function->getArg(0)));
  pipeline.rewriteStatepoints(module);
  pipeline.emitObject(module);
}

Expected<std::unique_ptr<runtime::CompiledCode>> Backend::compile(const ir::Graph& graph) {
  const Flags& flags = parts_->flags;
  auto code = std::make_unique<runtime::CompiledCode>();
  code->version = &graph.version;
  code->osrBci = graph.osrBci;
  code->speculations = graph.speculations;
  code->roots = graph.roots;

  llvm::LLVMContext context;
  llvm::Module module(graph.method.qualifiedName(), context);
  const std::string symbol = "method." + std::to_string(++parts_->functions);
  parts_->pipeline.prepare(module);
  llvm::Function& function = lowerToLlvm(graph, flags, module, symbol, *code);
  if (flags.VerifyIR) verify(module);
  parts_->pipeline.optimize(function, graph);
  ir::showListing(graph.method, graph.compileId, "llvm", flags.PrintLLVM, [&] { return print(module); });
  keepStoresWhole(function);
  parts_->pipeline.rewriteStatepoints(module);
  expandBarriers(module, graph.method.holder->engine->heap().cardBase());
  if (flags.VerifyIR) verify(module);

  std::unique_ptr<llvm::MemoryBuffer> object = parts_->pipeline.emitObject(module);
  if (Expected<void> read = readStackMaps(object->getMemBufferRef(), *code); !read) return read.error();
  if (Expected<void> linked = parts_->linker.link(std::move(object), symbol, *code); !linked) return linked.error();
  for (runtime::StackMap& site : code->stackMaps) site.returnAddress += reinterpret_cast<uintptr_t>(code->entry);
  return code;
}

} // namespace hunch::backend
