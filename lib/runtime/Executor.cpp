#include "runtime/Executor.h"

#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

void Executor::collectOnRequest(Thread& thread) {
  whileNotCompiling(thread, [&] { thread.engine().heap().collect(); });
}

// UBSan would look for a type ahead of the stub, which is generated code and has none.
__attribute__((no_sanitize("function"))) Value call(Thread& thread, Method& method, std::span<const Value> arguments) {
  HUNCH_CHECK(arguments.size() == method.argumentCount, "wrong number of arguments for " + method.qualifiedName());
  Value* firstSlot = &thread.interpreterArguments[Thread::kMaxArguments - 1];
  for (size_t i = 0; i < arguments.size(); ++i) *(firstSlot - method.slotOfArgument[i]) = arguments[i];
  const Stubs& stubs = thread.engine().codeCache().stubs();
  if (thread.spareStack && !thread.anchor.fp) [[unlikely]] {
    const SpareStack::Use use(*thread.spareStack);
    return Value::fromBits(stubs.enterOnStack(&method.main, firstSlot, thread.spareStack->top()));
  }
  return Value::fromBits(stubs.enter(&method.main, firstSlot));
}

} // namespace hunch::runtime
