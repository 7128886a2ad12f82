#include "api/Session.h"

#include "api/HostStack.h"
#include "api/Text.h"
#include "bare/EmbeddedClasses.h"
#include "bare/Machine.h"
#include "jdk/Jvm.h"
#include "jdk/classes/Loading.h"
#include "jdk/jni/Invocation.h"
#include "runtime/classes/Classes.h"
#include "runtime/threads/Threads.h"
#include "support/EventLog.h"
#include "support/FlagParser.h"

#include <thread>

namespace hunch::api {

namespace {

class BareSession final : public Session {
public:
  explicit BareSession(const EngineOptions& options)
      : Session(options), machine_(orRefuse(bare::Machine::create(orRefuse(parseFlags(options.flags)), noClasses_))) {
    if (options.keepsEvents) machine_->engine().events().keepEvents();
    runtime::Thread* outer = runtime::Thread::current();
    runtime::Thread& thread = machine_->engine().threads().attach();
    machine_->platform().boot(thread);
    adopt(thread, machine_->platform().programLoader(), outer);
    machine_->engine().heap().startStress();
  }

  ~BareSession() override {
    reclaim();
    machine_->platform().shutDown();
    machine_->engine().threads().detach(thread());
  }

  runtime::Class* defineClass(runtime::ClassLoader& loader, std::string_view name,
                              std::vector<uint8_t> bytes) override {
    return runtime::defineClass(thread(), loader, std::move(bytes), {.expectedName = name});
  }

  runtime::ClassLoader* newLoader() override {
    return &runtime::createClassLoader(machine_->engine(), nullptr, runtime::Lifetime::Mortal);
  }

  tiering::Tiers& tiers() override { return machine_->platform().tiers(); }
  bool reserves(std::string_view name) const override { return machine_->library().reserves(name); }
  bool guardsSecretsOf(const runtime::Class& type) const override { return type.loader->isBoot(); }

private:
  const bytecode::Assembly noClasses_;
  const std::unique_ptr<bare::Machine> machine_;
};

class JdkSession final : public Session {
public:
  explicit JdkSession(const EngineOptions& options) : Session(options) {
    jdk::Options parsed = orRefuse(jdk::parseOptions(options.flags, false));
    parsed.keepsEvents = options.keepsEvents;
    parsed.flags.ReduceSignalUsage = true; // They are the host's.
    parsed.flags.DisableAttachMechanism |= !parsed.flags.StartAttachListener;
    runtime::Thread* outer = runtime::Thread::current();
    runtime::Thread& thread = *orRefuse(jdk::jni::startVm(std::move(parsed)));
    const runtime::Value guest =
        jdk::callStatic(thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    runtime::ClassLoader& loader = jdk::jvm().modules.loaderOf(guest.asObject());
    for (auto& [name, bytes] : bare::speculationClasses())
      // A system class loader of the program's own may have loaded them from the jar.
      HUNCH_CHECK(runtime::findLoadedClass(loader, name) ||
                      jdk::defineClass(thread, loader, std::move(bytes), {.name = name}),
                  "hunch.Speculation must load");
    adopt(thread, loader, outer);
  }

  ~JdkSession() override {
    // `System.exit` runs the host's static destructors with the world stopped.
    if (!jdk::jvm().acceptsNativeCalls) return;
    runtime::Thread* outer = runtime::Thread::current();
    reclaim();
    jdk::jni::endVm(thread());
    runtime::Threads::putDown(thread(), outer);
  }

  runtime::Class* defineClass(runtime::ClassLoader& loader, std::string_view name,
                              std::vector<uint8_t> bytes) override {
    return jdk::defineClass(thread(), loader, std::move(bytes), {.name = name});
  }

  runtime::ClassLoader* newLoader() override {
    const runtime::Handle parent(thread(), loader().guest());
    runtime::Object* guest =
        jdk::construct(thread(), "java/security/SecureClassLoader", "(Ljava/lang/ClassLoader;)V", {parent});
    return guest ? &jdk::jvm().modules.loaderOf(guest) : nullptr;
  }

  tiering::Tiers& tiers() override { return jdk::jvm().tiers; }
};

/// Ending runs guest code, and a destructor cannot refuse an unsuitable stack.
void endSession(Session* session) {
  if (faultOfStack().empty())
    delete session;
  else
    std::thread([session] { delete session; }).join();
}

} // namespace

std::shared_ptr<Session> Session::start(const EngineOptions& options) {
  requireUsableStack();
  if (options.platform == Platform::Jdk) return {new JdkSession(options), endSession};
  return {new BareSession(options), endSession};
}

void Session::adopt(runtime::Thread& thread, runtime::ClassLoader& loader, runtime::Thread* outer) {
  thread_ = &thread;
  loader_ = loader.base = &loader;
  runtime::Class* abort = runtime::loadClass(thread, thread.engine().bootLoader(), runtime::kAbortError);
  HUNCH_CHECK(abort && runtime::ensureInitialized(thread, *abort), "the error for an interruption must load");
  runtime::Threads::putDown(thread, outer);
}

void Session::defer(std::function<void()> work) {
  const std::lock_guard lock(deferredLock_);
  deferred_.push_back(std::move(work));
  hasDeferred_ = true;
}

void Session::runDeferred() {
  if (!hasDeferred_) return;
  std::unique_lock lock(deferredLock_);
  const std::vector<std::function<void()>> taken = std::exchange(deferred_, {});
  hasDeferred_ = false;
  lock.unlock();
  for (const auto& work : taken) work();
}

void Session::reclaim() {
  thread_->isAborted = false;
  runtime::Threads::pickUp(*thread_, thread_->engine().flags().ThreadStackSize);
}

Ref Session::hold(runtime::Object* object) {
  Ref ref;
  if (object) ref.root_ = std::make_shared<KeptObject>(*this, thread_->engine().strongRoots().add(object));
  return ref;
}

runtime::Object* Session::objectOf(const Ref& ref) const {
  if (ref && !owns(ref)) throw UsageError("The object belongs to another engine");
  return ref ? *ref.root_->slot : nullptr;
}

bool Session::owns(const Ref& ref) const { return ref && ref.root_->owner == this && !ref.root_->session.expired(); }

const std::weak_ptr<Session>& Session::of(const Ref& ref) {
  if (!ref) throw UsageError("The reference is null");
  return ref.root_->session;
}

KeptObject::~KeptObject() {
  if (const std::shared_ptr<Session> alive = session.lock()) alive->thread().engine().strongRoots().remove(slot);
}

} // namespace hunch::api
