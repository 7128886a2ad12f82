#include "api/Entry.h"

#include "api/HostStack.h"
#include "api/Text.h"
#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/Units.h"
#include "runtime/linking/Members.h"
#include "runtime/threads/Monitors.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

#include <fmt/core.h>

namespace hunch {

namespace {

std::string describe(const std::string& className, const std::string& message, const std::vector<StackFrame>& trace) {
  std::string text = className + (message.empty() ? "" : ": ") + message;
  for (const StackFrame& frame : trace)
    text += fmt::format(
        "\n\tat {}.{}({}{}{})", frame.className, frame.method, frame.file.empty() ? "Unknown Source" : frame.file,
        frame.line < 0 ? "" : fmt::format(":{}", frame.line), frame.column < 0 ? "" : fmt::format(":{}", frame.column));
  return text;
}

} // namespace

GuestException::GuestException(Ref object, std::string className, std::string message, std::vector<StackFrame> trace)
    : Exception(describe(className, message, trace)),
      details_(std::make_shared<Details>(
          Details{std::move(object), std::move(className), std::move(message), std::move(trace)})) {}

namespace api {

namespace {

/// Unless -Xss says otherwise, the guest may use all of the caller's stack, up to this.
constexpr size_t kMostStackBytes = 256 * kMiB;

thread_local const Entry* innermostEntry = nullptr;

std::shared_ptr<Session> requireEnterable(std::shared_ptr<Session> session) {
  if (!session) throw UsageError("The engine has been destroyed, or moved from");
  // Any other host function leaves its thread stopped.
  if (const runtime::Thread* caller = runtime::Thread::current();
      caller && caller->state == runtime::ThreadState::Running && &caller->engine() == &session->thread().engine())
    throw UsageError("A leaf cannot use the engine: bind it with bind, not bindLeaf");
  requireUsableStack();
  return session;
}

std::vector<StackFrame> traceOf(const runtime::Platform& platform, const runtime::Object* throwable) {
  using bytecode::toStandardUtf8;
  std::vector<StackFrame> frames;
  for (const runtime::StackTraceEntry& entry : platform.traceOf(throwable)) {
    const runtime::Method& method = *entry.method;
    const bytecode::LineNumber* at = method.code() ? method.code()->positionAt(entry.bci) : nullptr;
    frames.push_back({toStandardUtf8(method.holder->externalName()), toStandardUtf8(method.displayName()),
                      toStandardUtf8(method.revision->file->sourceFile), at ? static_cast<int>(at->line) : -1,
                      at && at->column != 0 ? static_cast<int>(at->column) : -1});
  }
  return frames;
}

} // namespace

Entry::Entry(std::shared_ptr<Session> session)
    : session_(requireEnterable(std::move(session))), turn_(session_->turn()), enclosing_(innermostEntry) {
  // The frames of one thread must lie on one stack, and another engine may have switched to a stack of its own.
  if (session_->depth_ != 0 && thread().anchor.fp && !runtime::currentStack().contains(thread().anchor.fp))
    throw UsageError("The engine cannot be called back from another engine that has -XX:+DeepRecursion");
  session_->runDeferred();
  innermostEntry = this;

  size_t stackBytes = 0;
  if (session_->depth_++ == 0) {
    stackBytes = engine().flags().isStackSizeGiven ? engine().flags().ThreadStackSize : kMostStackBytes;
    thread().isAborted = false;
  }
  outer_ = runtime::Threads::pickUp(thread(), stackBytes);
  locksBefore_ = std::ranges::distance(thread().heldLocks);
  session_->cleanups().runDue(engine());
}

Entry::Entry(const std::weak_ptr<Session>& session) : Entry(session.lock()) {}

Entry::Entry(const Ref& object) : Entry(Session::of(object)) {}

Entry::~Entry() {
  // An interruption passes the handlers that would have released these.
  while (thread().isAborted && std::ranges::distance(thread().heldLocks) > locksBefore_)
    runtime::tryExitMonitor(thread(), thread().heldLocks.back());
  if (--session_->depth_ == 0) {
    session_->hostFailure = nullptr;
    session_->hostFailureInGuest = nullptr;
    session_->leafFailure = nullptr;
  }
  runtime::Threads::putDown(thread(), outer_);
  innermostEntry = enclosing_;
}

const Entry* Entry::innermost() { return innermostEntry; }

void Entry::rethrow() const {
  const Ref thrown = hold(thread().takeException());
  if (session_->leafFailure) std::rethrow_exception(session_->leafFailure);
  if (objectOf(thrown) == objectOf(session_->hostFailureInGuest)) std::rethrow_exception(session_->hostFailure);
  const runtime::Platform& platform = engine().platform();
  const runtime::Class& type = runtime::classOf(objectOf(thrown));
  std::vector<StackFrame> trace = traceOf(platform, objectOf(thrown));
  const std::string name = bytecode::toStandardUtf8(type.externalName());
  if (thread().isAborted) throw Interrupted(thrown, name, "interrupted by the host", std::move(trace));

  runtime::Method& getMessage = *runtime::lookupMethod(type, "getMessage", "()Ljava/lang/String;");
  const runtime::Object* message =
      getMessage.isStatic() ? nullptr : runtime::call(thread(), getMessage, {objectOf(thrown)}).asObject();
  const bool hasMessage = !thread().takeException() && message;
  throw GuestException(thrown, name, hasMessage ? platform.textOf(message) : "", std::move(trace));
}

runtime::Class& Entry::load(const Type& type) const {
  const std::string descriptor = toGuestText(type.descriptor());
  // Asking the base for a unit's class would tie it to this definition.
  const std::string_view element = std::string_view(descriptor).substr(descriptor.find_first_not_of('['));
  const runtime::Class* inUnit =
      element.starts_with('L') ? engine().units().find(bytecode::classNameOfDescriptor(element)) : nullptr;
  if (inUnit) loaded_.add(*inUnit);
  runtime::Class* loaded = runtime::loadType(thread(), inUnit ? *inUnit->loader : session_->loader(), descriptor);
  const bool wasDropped = loaded && !inUnit && loaded->loader->isUnit();
  if (wasDropped || runtime::hasExceptionOf(thread(), "java/lang/NoClassDefFoundError")) {
    thread().takeException();
    throw UsageError("There is no class " + bytecode::sourceTypeName(type.descriptor()));
  }
  check();
  return *loaded;
}

runtime::Class& Entry::initialize(runtime::Class& type) const {
  runtime::ensureInitialized(thread(), type);
  check();
  return type;
}

Ref Entry::newString(std::string_view text) const {
  runtime::Object* string = engine().platform().newString(thread(), toGuestText(text));
  check();
  return hold(string);
}

} // namespace api
} // namespace hunch
