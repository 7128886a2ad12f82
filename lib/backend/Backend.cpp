#include "backend/Backend.h"

#include "backend/GraphDigest.h"
#include "backend/Linker.h"
#include "backend/Pipeline.h"
#include "backend/StackMaps.h"
#include "backend/Traps.h"
#include "backend/WholeStores.h"
#include "backend/translate/Translation.h"
#include "ir/Graph.h"
#include "ir/Listings.h"
#include "ir/PassRunner.h"
#include "support/Flags.h"
#include "support/Log.h"

#include "backend/SingleDivisions.h"
#include "ir/StateEncoder.h"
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
  struct Object {
    std::unique_ptr<llvm::MemoryBuffer> file;
    std::vector<Definition> definitions;
  };

  Parts(runtime::CodeCache& cache, const Flags& flags) : flags(flags), linker(cache) {}

  /// Both add the graph's states to `code`.
  Object generate(const ir::Graph& graph, runtime::CompiledCode& code, llvm::ArrayRef<Definition> names = {});
  std::optional<Object> obtain(const ir::Graph& graph, runtime::CompiledCode& code);

  const Flags& flags;
  std::optional<Pipeline> pipeline; ///< A thread that finds all its objects in a store never needs it.
  Linker linker;
  ObjectStore* store = nullptr;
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

void Backend::useStore(ObjectStore* store) { parts_->store = store; }

std::string Backend::describeProcessor(const Flags& flags) { return Pipeline::describeHost(flags); }

Backend::Parts::Object Backend::Parts::generate(const ir::Graph& graph, runtime::CompiledCode& code,
                                                llvm::ArrayRef<Definition> names) {
  if (!pipeline) pipeline.emplace(flags);
  std::optional<ir::StepTimer> step(std::in_place, graph, "llvm: translation");

  llvm::LLVMContext context;
  llvm::Module module(kFunctionName, context);
  pipeline->prepare(module);
  SymbolTable symbols(module, names);
  Translation translation(graph, module, symbols);
  llvm::Function& function = translateGraph(translation, graph, kFunctionName, code);
  if (flags.VerifyIR) verify(module);

  step.emplace(graph, "llvm: passes");
  pipeline->optimize(function, graph);
  ir::showListing(graph.method, graph.compileId, "llvm", flags.PrintLLVM,
                  [&] { return fmt::format("; {}\n{}", graph.method.qualifiedName(), print(module)); });

  step.emplace(graph, "llvm: statepoints");
  SymbolTable::narrowComparisons(function);
  if (translation.compression) pinReferences(function);
  keepStoresWhole(function);
  keepDivisionsSingle(function);
  pipeline->rewriteStatepoints(module);
  expandTraps(function);
  expandPlaceholders(module, translation.compression.value_or(Compression()));
  if (flags.VerifyIR) verify(module);

  step.emplace(graph, "llvm: code generation");
  std::unique_ptr<llvm::MemoryBuffer> object = pipeline->emitObject(module);
  if (flags.PrintObjectCode.matches(graph.method.holder->name, graph.method.name, graph.method.descriptor))
    printObject(graph, object->getBuffer(), symbols);
  return {std::move(object), symbols.definitions()};
}

std::optional<Backend::Parts::Object> Backend::Parts::obtain(const ir::Graph& graph, runtime::CompiledCode& code) {
  const ir::StepTimer timer(graph, "cache: finding the object");
  const GraphDigest digest = digestGraph(graph, code);
  Object object;
  for (const auto [index, symbol] : llvm::enumerate(digest.symbols))
    object.definitions.push_back({fmt::format("s{}", index), symbol.address()});

  const std::optional<std::string> found = store->find(digest.key);
  if (!found && !store->takesNewObjects()) return std::nullopt;
  const bool showsSteps =
      ir::wantsListing(graph.method, flags.PrintLLVM) || ir::wantsListing(graph.method, flags.PrintObjectCode);
  if (!found || flags.VerifyIR || showsSteps) {
    runtime::CompiledCode unused;
    object.file = generate(graph, unused, object.definitions).file;
  }
  if (!found)
    store->add(digest.key, object.file->getBuffer());
  else if (flags.VerifyIR && object.file->getBuffer() != *found)
    fatal(fmt::format("the cached code of {} is not what its graph compiles to", graph.method.qualifiedName()));
  else
    object.file = llvm::MemoryBuffer::getMemBufferCopy(*found);
  return object;
}

codegen::Outcome<std::unique_ptr<runtime::CompiledCode>> Backend::compile(const ir::Graph& graph) {
  if (!graph.isLowered) return codegen::Bailout::refused("the graph has not been lowered");
  std::unique_ptr<runtime::CompiledCode> code = ir::startCode(graph);
  std::optional<Parts::Object> object = parts_->store ? parts_->obtain(graph, *code) : parts_->generate(graph, *code);
  if (!object) return codegen::Bailout{codegen::Bailout::Kind::Premature};

  const ir::StepTimer timer(graph, "llvm: linking");
  if (Expected<void> read = readStackMaps(object->file->getMemBufferRef(), *code); !read)
    return codegen::Bailout::refused(read.error().message);
  if (auto linked = parts_->linker.link(std::move(object->file), kFunctionName, object->definitions, *code); !linked)
    return linked.error();
  for (runtime::StackMap& map : code->stackMaps) map.returnAddress += reinterpret_cast<uintptr_t>(code->entry);
  return code;
}

} // namespace hunch::backend
