// A plugin that keeps tiers 3 and 4 from compiling until a file exists, so that a test can fill their queues.
#include "tiering/Plugins.h"

#include <filesystem>
#include <thread>

using namespace hunch;

HUNCH_PLUGIN(plugins) {
  const auto hold = [path = plugins.addText("HoldUntil")] {
    do std::this_thread::sleep_for(std::chrono::milliseconds(10));
    while (!std::filesystem::exists(path));
  };
  plugins.setBaselineCompiler(3, [hold](baseline::Compiler& own, runtime::MethodVersion& version, int tier) {
    hold();
    return own.compile(version, tier);
  });
  plugins.setOptimizingCompiler(
      [hold](optimizer::Compilation& compilation,
             backend::Backend& backend) -> codegen::Outcome<std::unique_ptr<runtime::CompiledCode>> {
        hold();
        if (const auto optimized = optimizer::optimize(compilation); !optimized) return optimized.error();
        return backend.compile(*compilation.lowered);
      });
}
