#include "runtime/frames/Backtrace.h"

#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/threads/Thread.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

// Methods live below 2 GiB, so the bci and this flag fit beside one.
constexpr uint64_t kBelowHiddenFrame = 1U << 16;

uint64_t pack(const StackTraceEntry& entry) { return (reinterpret_cast<uintptr_t>(entry.method) << 32) | entry.bci; }
StackTraceEntry unpack(uint64_t bits) { return {reinterpret_cast<Method*>(bits >> 32), static_cast<uint16_t>(bits)}; }

std::span<uint64_t> framesOf(const Object& backtrace) {
  Array* array = const_cast<Object&>(backtrace).asArray();
  return (keepsClassesAlive(backtrace) ? array->referenceAt(0)->asArray() : array)->elements<uint64_t>();
}

/// One class of each mortal owner in the trace.
std::vector<const Class*> mortalClassesIn(std::span<const StackTraceEntry> trace) {
  std::vector<const Class*> classes;
  for (const StackTraceEntry& entry : trace)
    if (const Class* holder = entry.method->holder;
        holder->isMortal() && std::ranges::find(classes, holder->owner, &Class::owner) == classes.end())
      classes.push_back(holder);
  return classes;
}

Object* newBacktrace(Thread& thread, std::span<const StackTraceEntry> trace, auto allocate) {
  const Engine& engine = thread.engine();
  Array* array = allocate(engine.arrayClass(BasicType::Long), static_cast<int32_t>(trace.size()));
  if (!array) return nullptr;
  std::ranges::transform(trace, array->data<uint64_t>(), pack);
  const std::vector<const Class*> mortal = mortalClassesIn(trace);
  if (mortal.empty()) return array;

  const Handle frames(thread, array);
  Array* parts = allocate(engine.arrayClass(BasicType::Reference), static_cast<int32_t>(mortal.size()) + 1);
  if (!parts) return nullptr;
  int32_t index = 0;
  engine.heap().storeReference(parts->slotOf(index++), frames);
  for (const Class* type : mortal) engine.heap().storeReference(parts->slotOf(index++), type->mirror());
  return parts;
}

} // namespace

Object* tryNewBacktrace(Thread& thread, std::span<const StackTraceEntry> trace, bool startsBelowHidden) {
  Object* backtrace = newBacktrace(thread, trace, [&](const Class& type, int32_t length) {
    return thread.engine().heap().allocateArray(thread.buffer, type, length);
  });
  if (backtrace && startsBelowHidden && !trace.empty()) framesOf(*backtrace).front() |= kBelowHiddenFrame;
  return backtrace;
}

Object* newBacktraceWithoutCollecting(Thread& thread, std::span<const StackTraceEntry> trace) {
  return newBacktrace(thread, trace, [&](const Class& type, int32_t length) {
    return thread.engine().heap().allocateWithoutCollecting(thread.buffer, type, length)->asArray();
  });
}

std::vector<StackTraceEntry> readBacktrace(const Object* backtrace) {
  std::vector<StackTraceEntry> trace;
  if (backtrace) std::ranges::transform(framesOf(*backtrace), std::back_inserter(trace), unpack);
  return trace;
}

bool startsBelowHiddenFrame(const Object& backtrace) {
  const std::span<uint64_t> frames = framesOf(backtrace);
  return !frames.empty() && (frames.front() & kBelowHiddenFrame) != 0;
}

bool keepsClassesAlive(const Object& backtrace) { return backtrace.shape()->kind == heap::ShapeKind::ReferenceArray; }

} // namespace hunch::runtime
