// The natives of StackWalker. The library asks for frames in batches, and gives a buffer to fill.
#include "jdk/Strings.h"
#include "jdk/Throwables.h"
#include "jdk/Upcalls.h"
#include "jdk/invoke/MemberNames.h"
#include "jdk/natives/Natives.h"
#include "jdk/versions/Libraries.h"

namespace hunch::jdk {

namespace {

constexpr std::string_view kWalker = "java/lang/StackStreamFactory$AbstractStackWalker";
constexpr std::string_view kFrame = "java/lang/StackFrameInfo";
constexpr std::string_view kResolvedMethod = "java/lang/invoke/ResolvedMethodName";

// The bits of a walk's mode.
constexpr int32_t kClassesOnly = 0x2;
constexpr int32_t kFindsCaller = 0x4;
constexpr int32_t kShowsHidden = 0x20;
constexpr int32_t kWantsLocals = 0x100;

/// A MemberName, and from 25 on a class or a ResolvedMethodName.
ReferenceField frameMember;
PlainField<int32_t> frameBci;
PlainField<int32_t> frameFlags;
PlainField<Method*> resolvedMethod;
ReferenceField resolvedHolder;

/// The frames that one call hands out. The library holds its address as an "anchor". Most walks want only a few, so
/// they are read in ever longer runs.
class Walk {
public:
  /// Of the calling thread, unless there is a continuation.
  Walk(Thread& thread, int32_t mode, int32_t skip, Object* continuation)
      : stack_(continuation ? runtime::Stack::ofSuspended(thread, continuation) : thread),
        showsHidden_((mode & kShowsHidden) && !(mode & kFindsCaller)), next_(skip) {
    constexpr size_t kFirstRun = 12;
    if (mode & kWantsLocals) throwNew(thread, kUnsupportedOperation, "Hunch does not support LiveStackFrame");
    stack_.innermost = thread.anchor.fp;
    read(continuation ? SIZE_MAX : next_ + kFirstRun); // A continuation may move, or go on.
  }

  /// Null at the end.
  const StackTraceEntry* take() {
    constexpr size_t kGrowth = 8;
    if (next_ == limit_) read(kGrowth * limit_);
    return next_ < frames_.size() ? &frames_[next_++] : nullptr;
  }

private:
  void read(size_t limit) {
    limit_ = limit;
    frames_.clear();
    runtime::walkActivations(stack_, [&](const StackTraceEntry& entry) {
      const std::string_view holder = entry.method->holder->name;
      const bool isWalker =
          frames_.empty() && (holder == "java/lang/StackWalker" || holder.starts_with("java/lang/StackStreamFactory$"));
      if (!isWalker && (showsHidden_ || runtime::isShown(*entry.method))) frames_.push_back(entry);
      return frames_.size() < limit;
    });
  }

  runtime::Stack stack_;
  const bool showsHidden_;
  std::vector<StackTraceEntry> frames_;
  size_t next_;
  size_t limit_ = 0;
};

using Fill = void (*)(Thread& thread, const Handle& buffer, int32_t index, const StackTraceEntry& entry, int32_t mode);

/// Fills the buffer from `start` up to at most `end`, and returns the index after the last frame.
int32_t fetch(Thread& thread, Walk& walk, int32_t mode, const Handle& buffer, int32_t start, int32_t end, Fill fill) {
  int32_t index = start;
  for (; index < std::min(end, buffer.array()->length()) && !thread.hasException(); ++index) {
    const StackTraceEntry* entry = walk.take();
    if (!entry) break;
    fill(thread, buffer, index, *entry, mode);
  }
  return index;
}

/// `count` is whatever the release means by it.
Object* consume(Thread& thread, const Handle& walker, Walk& walk, int32_t skip, int32_t count, int32_t start,
                int32_t end) {
  return callVirtual(thread, "doStackWalk", "(JIIII)Ljava/lang/Object;",
                     {walker, reinterpret_cast<int64_t>(&walk), skip, count, start, end})
      .asObject();
}

void fillMemberName(Thread&, const Handle& buffer, int32_t index, const StackTraceEntry& entry, int32_t mode) {
  if (mode & kClassesOnly) return storeElement(buffer.array(), index, entry.method->holder->mirror());
  Object* frame = buffer.array()->referenceAt(index);
  initializeMemberName(frameMember.get(frame), *entry.method);
  frameBci.set(frame, static_cast<int32_t>(entry.bci));
}

int32_t fetchMemberNames(Thread& thread, Object*, int32_t mode, Walk* walk, int32_t count, int32_t start,
                         const Handle& buffer) {
  return fetch(thread, *walk, mode, buffer, start, start + count, fillMemberName);
}

Object* walk21(Thread& thread, const Handle& walker, int32_t mode, int32_t skip, Object*, Object* continuation,
               int32_t count, int32_t start, const Handle& buffer) {
  Walk walk(thread, mode, skip, continuation);
  const int32_t end = fetchMemberNames(thread, walker, mode, &walk, count, start, buffer);
  return consume(thread, walker, walk, skip, count, start, end);
}

Object* walk17(Thread& thread, const Handle& walker, int32_t mode, int32_t skip, int32_t count, int32_t start,
               const Handle& buffer) {
  return walk21(thread, walker, mode, skip, nullptr, nullptr, count, start, buffer);
}

void fillResolvedMethod(Thread& thread, const Handle& buffer, int32_t index, const StackTraceEntry& entry,
                        int32_t mode) {
  constexpr int32_t kIsCallerSensitive = 0x100000;
  constexpr int32_t kIsHidden = 0x400000;
  constexpr int32_t kMemberBits = 0xFFFFFF;
  Method& method = *entry.method;
  Object* member = mode & kClassesOnly ? method.holder->mirror() : allocate(thread, kResolvedMethod);
  if (!member) return;
  Object* frame = buffer.array()->referenceAt(index);
  frameMember.set(frame, member);
  frameFlags.set(frame, (frameFlags.get(frame) & ~kMemberBits) | method.flags.bits |
                            (method.isCallerSensitive ? kIsCallerSensitive : 0) | (method.isHidden ? kIsHidden : 0));
  if (mode & kClassesOnly) return;
  resolvedMethod.set(member, &method);
  resolvedHolder.set(member, method.holder->mirror());
  frameBci.set(frame, static_cast<int32_t>(entry.bci));
}

int32_t fetchResolvedMethods(Thread& thread, Object*, int32_t mode, Walk* walk, int32_t, int32_t end, int32_t start,
                             const Handle& buffer) {
  return fetch(thread, *walk, mode, buffer, start, end, fillResolvedMethod) - start;
}

Object* walk25(Thread& thread, const Handle& walker, int32_t mode, int32_t skip, Object*, Object* continuation,
               int32_t end, int32_t start, const Handle& buffer) {
  Walk walk(thread, mode, skip, continuation);
  const int32_t count = fetchResolvedMethods(thread, walker, mode, &walk, 0, end, start, buffer);
  return consume(thread, walker, walk, skip, count, start, start + count);
}

void expandFrame(Thread& thread, const Handle& frame) {
  const Method& method = *resolvedMethod.get(frameMember.get(frame));
  for (const auto& [field, text] : {std::pair{"name", method.name}, {"type", method.descriptor}}) {
    if (requireField(classOf(frame), field).load(frame).asObject()) continue;
    Object* string = newInternedString(thread, text);
    setField(frame, field, string);
  }
}

template <const PlainField<Method*>& MethodField>
void fillElement(Thread& thread, const Handle& element, Object& frame) {
  fillStackTraceElement(thread, element,
                        {MethodField.get(frameMember.get(&frame)), static_cast<uint32_t>(frameBci.get(&frame))});
}

} // namespace

void Library17::addFieldsOfStackFrames(FieldTable& fields) {
  fields.add(kFrame, "memberName", frameMember).add(kFrame, "bci", frameBci);
}

void addFieldsOfStackWalker25(FieldTable& fields) {
  fields.add("java/lang/ClassFrameInfo", "classOrMemberName", frameMember)
      .add("java/lang/ClassFrameInfo", "flags", frameFlags)
      .add(kFrame, "bci", frameBci)
      .inject(kResolvedMethod, "vmMethod", resolvedMethod)
      .add(kResolvedMethod, "vmholder", resolvedHolder);
}

void addStackWalker17(Natives& natives) {
  natives.of(kWalker).add<walk17>("callStackWalk").add<fetchMemberNames>("fetchStackFrames");
  natives.of("java/lang/StackTraceElement").add<fillElement<known::memberMethod>>("initStackTraceElement");
}

void addStackWalker21(Natives& natives) {
  addStackWalker17(natives);
  // A walk crosses continuations by itself.
  natives.of(kWalker).add<walk21>("callStackWalk").ignore("setContinuation");
}

void addStackWalker25(Natives& natives) {
  natives.of(kWalker).add<walk25>("callStackWalk").add<fetchResolvedMethods>("fetchStackFrames");
  natives.of(kFrame).add<expandFrame>("expandStackFrameInfo");
  natives.of("java/lang/StackTraceElement").add<fillElement<resolvedMethod>>("initStackTraceElement");
}

} // namespace hunch::jdk
