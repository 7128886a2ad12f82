// A plugin that takes over tiers 3 and 4, and says so.
#include "support/Log.h"
#include "tiering/Plugins.h"

using namespace hunch;

HUNCH_PLUGIN(plugins) {
  plugins.setBaselineCompiler(3, [](baseline::Compiler& own, runtime::MethodVersion& version, int tier) {
    printLine("baseline: " + version.method->qualifiedName());
    return own.compile(version, tier);
  });
  plugins.setOptimizingCompiler([](optimizer::Compilation& compilation, backend::Backend& backend) {
    printLine("optimizer: " + compilation.graph.method.qualifiedName());
    // Only the passes that no compilation can do without.
    for (const optimizer::Pass& pass : optimizer::allPasses(compilation.extensions))
      if (pass.name == "build-graph" || pass.name == "lower") pass.run(compilation);
    return backend.compile(*compilation.lowered);
  });
}
