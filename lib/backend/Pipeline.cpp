#include "backend/Pipeline.h"

#include "backend/CodeMapping.h"
#include "backend/LongBlocks.h"
#include "backend/References.h"
#include "ir/PassRunner.h"
#include "support/Check.h"
#include "support/Flags.h"
#include "support/Passes.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/BuiltinGCs.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/Scalar/RewriteStatepointsForGC.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <mutex>

namespace hunch::backend {

namespace {

enum class Needs : uint8_t { Nothing, Loops, Vectors };

struct Step {
  PassId pass;
  std::string_view text;
  Needs needs = Needs::Nothing;
  /// Neighbouring steps of this kind run as one: they all finish an inner loop before they start on the one around it.
  bool isOnEachLoop = false;
};

constexpr Step kSimplifyCfg = {PassId::SimplifyCfg, "simplifycfg"};
constexpr Step kCombine = {PassId::InstCombine, "instcombine<no-verify-fixpoint>"};

// Hunch's own passes have inlined and simplified already, so this is a small part of -O2, at well under its cost.
constexpr Step kSteps[] = {
    kSimplifyCfg,
    {PassId::EarlyCse, "early-cse<memssa>"},
    kCombine,
    {PassId::JumpThreading, "jump-threading"},
    {PassId::CorrelatedPropagation, "correlated-propagation"},
    kSimplifyCfg,
    {PassId::Licm, "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm<allowspeculation>)", Needs::Loops},
    {kCombine.pass, kCombine.text, Needs::Loops},
    {PassId::IndVars, "indvars,loop-deletion", Needs::Loops, true},
    {PassId::LoopUnroll, "loop-unroll-full", Needs::Loops, true},
    {PassId::Gvn, "gvn", Needs::Loops},
    {PassId::Dse, "dse"},
    {PassId::Adce, "adce"},
    {PassId::LoopVectorize, "loop-vectorize", Needs::Vectors},
    {PassId::LoopUnroll, "loop-unroll<O2>", Needs::Loops},
    kCombine,
    kSimplifyCfg,
};

/// In the syntax of `opt -passes`.
std::string spell(llvm::ArrayRef<Step> steps) {
  std::vector<std::string> parts;
  while (!steps.empty()) {
    const llvm::ArrayRef<Step> group = steps.take_while([](const Step& step) { return step.isOnEachLoop; });
    const auto texts = llvm::map_to_vector(group, [](const Step& step) { return step.text; });
    parts.push_back(group.empty() ? std::string(steps.front().text) : fmt::format("loop({})", fmt::join(texts, ",")));
    steps = steps.drop_front(std::max<size_t>(group.size(), 1));
  }
  return fmt::to_string(fmt::join(parts, ","));
}

/// A pass builder with its analyses.
struct Passes {
  explicit Passes(llvm::TargetMachine* target) : builder(target) {
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  }

  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraphs;
  llvm::ModuleAnalysisManager modules;
};

/// The vectorizer unrolls too, and calls that interleaving.
void keepLargeLoopsRolled(llvm::Function& function, size_t limit) {
  const llvm::LoopInfo loops{llvm::DominatorTree(function)};
  for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
    size_t instructions = 0;
    for (const llvm::BasicBlock* block : loop->blocks()) instructions += block->size();
    if (instructions < limit) continue;
    loop->setLoopAlreadyUnrolled();
    llvm::addStringMetadataToLoop(loop, "llvm.loop.interleave.count", 1);
  }
}

llvm::orc::JITTargetMachineBuilder configureHost(const Flags& flags) {
  llvm::orc::JITTargetMachineBuilder host = llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
  host.setCodeModel(llvm::CodeModel::Small).setRelocationModel(llvm::Reloc::PIC_);
  // The trap stub does not save APX's sixteen further registers. A gather's fault could not be stepped past.
  host.addFeatures({"-egpr", "+prefer-no-gather", "+prefer-no-scatter"});
  // Each takes with it the features that stand on it.
  constexpr const char* kFirstBeyondLevel[] = {"-avx", "-avx2", "-avx512f"};
  if (std::cmp_less(flags.UseAVX, std::size(kFirstBeyondLevel))) host.addFeatures({kFirstBeyondLevel[flags.UseAVX]});
  host.setCodeGenOptLevel(llvm::CodeGenOptLevel::Default);
  host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return host;
}

bool hasLoops(const llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  return !backEdges.empty();
}

} // namespace

/// Scheduling its two hundred passes costs as much as compiling a small method, so it serves many.
struct Pipeline::CodeGenerator {
  /// Some passes keep a little from every function that they have seen.
  static constexpr unsigned kMostUses = 64;

  explicit CodeGenerator(llvm::TargetMachine& target) {
    llvm::MCContext* context = nullptr;
    if (target.addPassesToEmitMC(passes, context, stream)) fatal("LLVM cannot emit code for this machine");
  }

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream{object};
  /// LLVM makes the printer itself, so the only chance to get at it is as it is added.
  struct : llvm::legacy::PassManager {
    void add(llvm::Pass* pass) override {
      // There are no debug variables to follow, but it would analyze each function that has origins all the same.
      if (pass->getPassID() == &llvm::LiveDebugValuesID) return delete pass;
      if (pass->getPassName().ends_with("Assembly Printer")) addCodeMapWriter(*static_cast<llvm::AsmPrinter*>(pass));
      // That pass would join the pieces again.
      const bool preparesBlocks = pass->getPassName() == "CodeGen Prepare";
      PassManager::add(pass);
      if (preparesBlocks) PassManager::add(createLongBlockSplitter());
    }
  } passes;
  unsigned uses = 0;
};

Pipeline::Pipeline(const Flags& flags) : flags_(flags) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::linkAllBuiltinGCs();
    const char* options[] = {
        "hunch",
        "-enable-implicit-null-checks",
        "-disable-post-ra",                 // The processor reorders instructions anyway.
        "-enable-tail-merge=false",         // Most blocks end in a trap, and no two of those are alike.
        "-disable-x86-domain-reassignment", // It looks for vector masks, which only vectorized loops have.
        "-memdep-block-number-limit=40",    // Hunch has removed the loads that a longer search would find.
        "-instcombine-code-sinking=false",  // It moves a chain of values anew for each guard that folds: quadratic.
        "-unroll-runtime-multi-exit",       // Each guard is a way out, so few loops have only one.
    };
    llvm::cl::ParseCommandLineOptions(std::size(options), options);
  });
  target_ = llvm::cantFail(configureHost(flags).createTargetMachine());
}

Pipeline::~Pipeline() = default;

std::string Pipeline::describeHost(const Flags& flags) {
  const llvm::orc::JITTargetMachineBuilder host = configureHost(flags);
  std::vector<std::string> features = host.getFeatures().getFeatures();
  std::ranges::sort(features);
  return fmt::format("{} {}", host.getCPU(), fmt::join(features, ","));
}

void Pipeline::prepare(llvm::Module& module) const {
  module.setTargetTriple(target_->getTargetTriple());
  // As non-integral pointers, references are never turned into numbers that a collection would leave stale.
  module.setDataLayout(
      fmt::format("{}-ni:{}:{}", target_->createDataLayout().getStringRepresentation(), kHeapSpace, kCompressedSpace));
}

Expected<void> Pipeline::runCustomPasses(llvm::Module* module) const {
  Passes passes(target_.get());
  llvm::ModulePassManager manager;
  if (llvm::Error failure = passes.builder.parsePassPipeline(manager, flags_.LLVMPasses))
    return Error{"Improperly specified VM option 'LLVMPasses': " + llvm::toString(std::move(failure))};
  if (module) manager.run(*module, passes.modules);
  return {};
}

void Pipeline::optimize(llvm::Function& function, const ir::Graph& source) const {
  if (!flags_.LLVMPasses.empty()) {
    if (ir::admitsPass(source, infoOf(PassId::CustomPipeline).name) && !runCustomPasses(function.getParent()))
      fatal("LLVMPasses was not checked");
    return;
  }
  const bool loops = hasLoops(function);
  if (loops && flags_.LoopUnrollLimit != kMaxIntFlag) keepLargeLoopsRolled(function, flags_.LoopUnrollLimit);
  llvm::SmallVector<Step, std::size(kSteps)> steps;
  for (const Step& step : kSteps) {
    if ((step.needs != Needs::Nothing && !loops) || (step.needs == Needs::Vectors && !flags_.UseSuperWord)) continue;
    if (ir::admitsPass(source, infoOf(step.pass).name)) steps.push_back(step);
  }
  if (steps.empty()) return;

  Passes passes(target_.get());
  llvm::FunctionPassManager manager;
  llvm::cantFail(passes.builder.parsePassPipeline(manager, spell(steps)));
  manager.run(function, passes.functions);
}

void Pipeline::rewriteStatepoints(llvm::Module& module) const {
  Passes passes(target_.get());
  llvm::RewriteStatepointsForGC().run(module, passes.modules);
}

std::unique_ptr<llvm::MemoryBuffer> Pipeline::emitObject(llvm::Module& module) {
  if (!generator_ || generator_->uses == CodeGenerator::kMostUses)
    generator_ = std::make_unique<CodeGenerator>(*target_);
  ++generator_->uses;
  generator_->object.clear();
  module.setDataLayout(target_->createDataLayout());
  generator_->passes.run(module);
  return llvm::MemoryBuffer::getMemBufferCopy(generator_->object);
}

} // namespace hunch::backend
