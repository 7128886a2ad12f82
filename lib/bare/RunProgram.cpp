#include "bare/RunProgram.h"

#include "bare/Machine.h"
#include "bare/TerminationWatch.h"
#include "bare/Throwables.h"
#include "runtime/Engine.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"
#include "runtime/threads/Threads.h"

#include <fmt/core.h>

#include <future>

namespace hunch::bare {

using namespace runtime;

namespace {

Array* newArguments(Thread& thread, std::span<const std::string> arguments) {
  BarePlatform& platform = BarePlatform::of(thread);
  Class* arrayClass = arrayClassOf(thread, platform.stringClass());
  if (!arrayClass) return nullptr;
  const Handle array(thread, newArray(thread, *arrayClass, static_cast<int32_t>(arguments.size())));
  if (!array) return nullptr;
  for (size_t i = 0; i < arguments.size(); ++i) {
    Object* text = platform.newString(thread, bytecode::fromStandardUtf8(arguments[i]).value_or(arguments[i]));
    if (!text) return nullptr;
    thread.engine().heap().storeReference(array.array()->slotOf(static_cast<int32_t>(i)), text);
  }
  return array.array();
}

/// Leaves pending whatever the program throws.
Expected<void> callMain(Thread& thread, std::string_view mainClass, std::span<const std::string> arguments) {
  Class* type = loadClass(thread, BarePlatform::of(thread).programLoader(), mainClass);
  if (!type) return {};
  Method* main = type->findMethod("main", "([Ljava/lang/String;)V");
  if (!main) main = type->findMethod("main", "()V");
  if (!main || !main->isStatic())
    return Error{fmt::format("{} has no static method main([Ljava/lang/String;)V or main()V", mainClass)};

  thread.engine().heap().startStress();
  if (!ensureInitialized(thread, *type)) return {};
  if (main->argumentCount == 0)
    call(thread, *main, {});
  else if (Array* array = newArguments(thread, arguments))
    call(thread, *main, {array});
  return {};
}

} // namespace

Expected<int> runOnPlatform(const Flags& flags, const bytecode::Assembly& classes,
                            const std::function<Expected<int>(Thread&)>& body) {
  // Declared before the machine, whose destructor waits for the thread that uses it.
  std::promise<Expected<int>> status;
  const Expected<std::unique_ptr<Machine>> machine = Machine::create(flags, classes);
  if (!machine) return machine.error();
  BarePlatform& platform = (*machine)->platform();
  std::optional<TerminationWatch> watch;
  if (!flags.StatsFile.empty() || !flags.AOTCacheOutput.empty()) watch.emplace([&] { platform.shutDown(); });

  // On a thread of its own, so that -Xss holds whatever the caller's stack is.
  std::future<Expected<int>> finished = status.get_future();
  const auto run = [&](Thread& thread) {
    platform.boot(thread);
    Expected<int> result = body(thread);
    platform.shutDown();
    status.set_value(std::move(result));
  };
  if (!(*machine)->engine().threads().start(0, run)) return Error{"Cannot start the program's thread"};
  return finished.get();
}

Expected<int> runProgram(const Flags& flags, const bytecode::Assembly& program,
                         std::span<const std::string> arguments) {
  if (program.mainClass.empty()) return Error{"No class of the program has a static method main"};
  return runOnPlatform(flags, program, [&](Thread& thread) -> Expected<int> {
    if (auto called = callMain(thread, program.mainClass, arguments); !called) return called.error();
    if (!thread.hasException()) return 0;
    reportUncaughtException(thread);
    return 1;
  });
}

} // namespace hunch::bare
