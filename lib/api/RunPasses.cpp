#include "api/RunPasses.h"

#include "bare/BarePlatform.h"
#include "bare/RunProgram.h"
#include "bare/Throwables.h"
#include "bytecode/assembly/Lexer.h"
#include "codegen/Intrinsics.h"
#include "ir/Verifier.h"
#include "ir/text/Parser.h"
#include "ir/text/Printer.h"
#include "optimizer/Compilation.h"
#include "optimizer/Optimizer.h"
#include "runtime/Engine.h"
#include "support/FlagParser.h"
#include "support/Log.h"
#include "support/Passes.h"
#include "support/files/InputFile.h"
#include "tiering/Plugins.h"

#include <fmt/format.h>

namespace hunch::api {
namespace {

using optimizer::Compilation;
using optimizer::Pass;

constexpr int kWrongCall = 2;

int fail(const Error& failure, int status) {
  error(failure.message);
  return status;
}

Expected<std::vector<Pass>> findPasses(const char* const* names, const optimizer::Extensions& extensions) {
  const std::vector<Pass> known = optimizer::allPasses(extensions);
  std::vector<Pass> passes;
  for (; *names; ++names) {
    const auto found = std::ranges::find(known, std::string(*names), &Pass::name);
    if (found == known.end()) {
      Error failure{fmt::format("There is no pass '{}'. The passes are:", *names)};
      for (const Pass& pass : known) failure.message += fmt::format(" {}", pass.name);
      return failure;
    }
    passes.push_back(*found);
  }
  return passes;
}

Expected<void> runPasses(runtime::Thread& thread, Compilation& compilation, std::span<const Pass> passes) {
  const runtime::StoppedScope stopped(thread);
  const auto latest = [&]() -> const ir::Graph& {
    return compilation.lowered ? *compilation.lowered : compilation.graph;
  };
  const auto isEmpty = [&] { return latest().entry()->nodes.empty(); };
  for (const Pass& pass : passes) {
    if (isEmpty() != (pass.name == infoOf(PassId::BuildGraph).name))
      return Error{isEmpty() ? "it has no blocks, so the first pass must be build-graph"
                             : "it has blocks already, so build-graph cannot run"};
    if (latest().isLowered) return Error{fmt::format("it has been lowered, so {} cannot run", pass.name)};
    pass.run(compilation);
    if (const Expected<void> verdict = ir::verify(latest()); !verdict)
      return Error{fmt::format("bad IR after {}: {}", pass.name, verdict.error().message)};
  }
  if (isEmpty()) return Error{"it has no blocks: give it some, or run build-graph"};
  printLine(ir::print(latest()));
  return {};
}

Expected<int> optimizeGraphs(runtime::Thread& thread, std::string_view path, std::span<const bytecode::Token> tokens,
                             const char* const* passNames) {
  const Flags& flags = thread.engine().flags();
  const optimizer::Extensions& extensions = bare::BarePlatform::of(thread).tiers().plugins().extensions();
  const Expected<std::vector<Pass>> passes = findPasses(passNames, extensions);
  if (!passes) return fail(passes.error(), kWrongCall);
  codegen::Intrinsics intrinsics;
  codegen::addRootClassIntrinsics(intrinsics);
  std::vector<std::unique_ptr<Compilation>> compilations;
  const auto newGraph = [&](runtime::MethodVersion& version, std::optional<uint32_t> osrBci) -> ir::Graph& {
    return compilations
        .emplace_back(std::make_unique<Compilation>(thread, flags, intrinsics, extensions, version, osrBci))
        ->graph;
  };
  if (auto parsed = ir::parse(thread, bare::BarePlatform::of(thread).programLoader(), tokens, newGraph); !parsed) {
    error(fmt::format("{}:{}", path, parsed.error().message));
    if (thread.hasException()) bare::printStackTrace(thread, thread.takeException());
    return 1;
  }
  for (const auto& compilation : compilations)
    if (auto done = runPasses(thread, *compilation, *passes); !done)
      return Error{
          fmt::format("{}: graph {}: {}", path, compilation->graph.method.qualifiedName(), done.error().message)};
  return 0;
}

Expected<int> optimizeFile(const std::string& path, Flags flags, const char* const* passes) {
  const Expected<std::string> text = readFile(path);
  if (!text) return text.error();
  const auto tokens = bytecode::tokenize(*text);
  if (!tokens) return Error{fmt::format("{}:{}", path, tokens.error().message)};
  // Graphs may name the platform's own classes alone, and then the text starts with one.
  const bool hasClasses = !tokens->front().is("graph");
  const Expected<bytecode::Assembly> classes =
      hasClasses ? bytecode::assemble(ir::classesOf(*text, *tokens), path) : bytecode::Assembly();
  if (!classes) return classes.error();
  flags.mode = ExecutionMode::Interpret;
  return bare::runOnPlatform(flags, *classes,
                             [&](runtime::Thread& thread) { return optimizeGraphs(thread, path, *tokens, passes); });
}

} // namespace
} // namespace hunch::api

int hunchRunPasses(const char* path, const char* const* passes, const char* const* options) {
  using namespace hunch::api;
  std::vector<std::string> words;
  while (*options) words.emplace_back(*options++);
  const hunch::Expected<hunch::Flags> flags = hunch::parseFlags(words);
  if (!flags) return fail(flags.error(), kWrongCall);
  const hunch::Expected<int> status = optimizeFile(path, *flags, passes);
  return status ? hunch::statusAfterPrinting(*status) : fail(status.error(), 1);
}
