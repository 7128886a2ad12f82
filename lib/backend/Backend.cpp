#include "backend/Backend.h"

#include "backend/Linker.h"
#include "backend/Pipeline.h"
#include "backend/StackMaps.h"
#include "backend/WholeStores.h"
#include "backend/translate/Translation.h"
#include "ir/Graph.h"
#include "ir/Listings.h"
#include "ir/PassRunner.h"
#include "support/Flags.h"
#include "support/Log.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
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

/// Hunch's name for it is not in the object file, since a hidden class's name differs from run to run.
constexpr llvm::StringLiteral kFunctionName = "code";

std::unique_ptr<runtime::CompiledCode> startCode(const ir::Graph& graph) {
  auto code = std::make_unique<runtime::CompiledCode>();
  code->version = &graph.version;
  code->osrBci = graph.osrBci;
  code->dependencies = graph.dependencies;
  code->speculations = graph.speculations;
  code->callees = graph.callees;
  code->roots = graph.roots;
  code->map.origins = graph.origins;
  return code;
}

void printObject(const ir::Graph& graph, llvm::StringRef object, const SymbolTable& symbols) {
  constexpr size_t kBytesInLine = 48;
  std::string text = fmt::format("object {}: {} bytes", ir::nameOf(graph.method, true), object.size());
  for (const Definition& definition : symbols.definitions()) text += "\n  symbol " + definition.name;
  for (size_t start = 0; start < object.size(); start += kBytesInLine)
    text += "\n  " + llvm::toHex(object.substr(start, kBytesInLine), true);
  printLine(text);
}

} // namespace

struct Backend::Parts {
  Parts(runtime::CodeCache& cache, const Flags& flags) : flags(flags), pipeline(flags), linker(cache) {}

  const Flags& flags;
  Pipeline pipeline;
  Linker linker;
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

codegen::Outcome<std::unique_ptr<runtime::CompiledCode>> Backend::compile(const ir::Graph& graph) {
  if (!graph.isLowered) return codegen::Bailout::refused("the graph has not been lowered");
  const Flags& flags = parts_->flags;
  Pipeline& pipeline = parts_->pipeline;
  std::unique_ptr<runtime::CompiledCode> code = startCode(graph);
  std::optional<ir::StepTimer> step(std::in_place, graph, "llvm: translation");

  llvm::LLVMContext context;
  llvm::Module module(kFunctionName, context);
  pipeline.prepare(module);
  SymbolTable symbols(module);
  Translation translation(graph, module, symbols);
  llvm::Function& function = translateGraph(translation, graph, kFunctionName, *code);
  if (flags.VerifyIR) verify(module);

  step.emplace(graph, "llvm: passes");
  pipeline.optimize(function, graph);
  ir::showListing(graph.method, graph.compileId, "llvm", flags.PrintLLVM,
                  [&] { return fmt::format("; {}\n{}", graph.method.qualifiedName(), print(module)); });

  step.emplace(graph, "llvm: statepoints");
  SymbolTable::narrowComparisons(function);
  if (translation.compression) pinReferences(function);
  keepStoresWhole(function);
  pipeline.rewriteStatepoints(module);
  expandPlaceholders(module, translation.compression.value_or(Compression()));
  if (flags.VerifyIR) verify(module);

  step.emplace(graph, "llvm: code generation");
  std::unique_ptr<llvm::MemoryBuffer> object = pipeline.emitObject(module);
  if (flags.PrintObjectCode.matches(graph.method.holder->name, graph.method.name, graph.method.descriptor))
    printObject(graph, object->getBuffer(), symbols);

  step.emplace(graph, "llvm: linking");
  if (Expected<void> read = readStackMaps(object->getMemBufferRef(), *code); !read)
    return codegen::Bailout::refused(read.error().message);
  if (auto linked = parts_->linker.link(std::move(object), kFunctionName, symbols.definitions(), *code); !linked)
    return linked.error();
  for (runtime::StackMap& map : code->stackMaps) map.returnAddress += reinterpret_cast<uintptr_t>(code->entry);
  return code;
}

} // namespace hunch::backend
