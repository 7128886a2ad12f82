#include "jdk/classes/RawWrites.h"

#include "runtime/classes/FieldWrites.h"
#include "runtime/frames/StackTrace.h"

namespace hunch::jdk {

namespace {

/// The bulk operations are left out, since they refuse any object but an array of numbers.
bool writesIntoObjects(const Method* method) {
  constexpr std::string_view kPrefixes[] = {"put", "compareAnd", "weakCompareAnd", "getAnd"};
  return method->holder->name == "jdk/internal/misc/Unsafe" && method->descriptor.starts_with("(Ljava/lang/Object;J") &&
         std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return method->name.starts_with(prefix); });
}

/// The library resolves these methods itself, for its handles on fields. A program has to go through a Lookup.
bool isAskedByLookup(Thread& thread) {
  std::string_view asker;
  runtime::walkActivations(thread, [&](const runtime::StackTraceEntry& entry) {
    asker = entry.method->holder->name;
    return asker == "java/lang/invoke/MethodHandleNatives" || asker == "java/lang/invoke/MemberName$Factory";
  });
  return asker == "java/lang/invoke/MethodHandles$Lookup";
}

} // namespace

void watchCall(Thread& thread, const Class& from, const Method& target) {
  // Each method of sun.misc.Unsafe passes its call on, and is linked when a program first uses it.
  const bool actsForProgram = !from.isTrusted || from.name == "sun/misc/Unsafe";
  if (actsForProgram && writesIntoObjects(&target)) runtime::announceUnseenWrites(thread);
}

void watchHandle(Thread& thread, const Method& target) {
  if (writesIntoObjects(&target) && isAskedByLookup(thread)) runtime::announceUnseenWrites(thread);
}

void watchLookup(Thread& thread, std::span<const Method* const> methods) {
  if (std::ranges::any_of(methods, writesIntoObjects)) runtime::announceUnseenWrites(thread);
}

} // namespace hunch::jdk
