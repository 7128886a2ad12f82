// A host's mistakes, and its unusual threads and stacks. Each works or throws UsageError.
#include "ApiFixture.h"

#include <future>
#include <pthread.h>
#include <thread>
#include <ucontext.h>

namespace hunch {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kGuest = R"(
.class public Guest
.method public <init>()V
    aload this
    invokespecial java/lang/Object.<init>()V
    return
.end
.method static <clinit>()V
    return
.end
.method static native host()I
.end
.method static callHost()I
    invokestatic host()I
    ireturn
.end
.method static callHostForever()V
again:
    invokestatic host()I
    pop
    goto again
.end
.method static depth(I)I
    iload 0
    ifeq done
    iload 0
    iconst_1
    isub
    invokestatic depth(I)I
    iconst_1
    iadd
    ireturn
done:
    iconst_0
    ireturn
.end
)";

Engine withGuest(Engine engine = eagerEngine()) {
  engine.define(assemble(kGuest, "guest.hasm"));
  return engine;
}

void runInFiber(std::span<char> stack, const std::function<void()>& body) {
  static const std::function<void()>* current;
  current = &body;
  ucontext_t caller;
  ucontext_t fiber;
  getcontext(&fiber);
  fiber.uc_stack = {.ss_sp = stack.data(), .ss_size = stack.size()};
  fiber.uc_link = &caller;
  makecontext(&fiber, [] { (*current)(); }, 0);
  swapcontext(&caller, &fiber);
}

void runWithStack(size_t bytes, std::function<void()> body) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &body), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

// NOLINTBEGIN(bugprone-use-after-move,performance-move-const-arg): that is the mistake under test.
TEST(Misuse, AMethodBuilderFollowsItsClassAndEndsWithIt) {
  ClassBuilder first("Moved");
  MethodBuilder code = first.method("run", Type::Int, {}, Static);
  ClassBuilder second = std::move(first);
  MethodBuilder same = std::move(code);
  code.push(7);
  same.ret();
  Engine engine;
  engine.define(second);
  EXPECT_EQ(engine.call<int>(code.ref()), 7);

  EXPECT_EQ(failureOf([&] { engine.define(first); }), "The ClassBuilder has been moved from");
  EXPECT_THROW(first.type(), UsageError);
  EXPECT_THROW(first.field("x", Type::Int), UsageError);
  EXPECT_THROW(first.constructor(), UsageError);

  second = ClassBuilder("Another");
  EXPECT_EQ(failureOf([&] { code.push(1); }), "The MethodBuilder has outlived its ClassBuilder");
  EXPECT_THROW(code.ref(), UsageError);
  EXPECT_THROW(ClassBuilder("Other").initializer().jump(code.label()), UsageError);
}

TEST(Misuse, MovedFromHandlesWorkOrThrow) {
  Engine engine = withGuest();
  Function function = engine.function("Guest", "depth");
  Ref text = engine.newString("text");
  Type type = Type::string();
  GuestException failure(text, "Failure", "message", {});
  const auto taken =
      std::tuple(std::move(engine), std::move(function), std::move(text), std::move(type), std::move(failure));
  EXPECT_THAT(failureOf([&] { engine.collect(); }), HasSubstr("moved from"));
  engine.interrupt();
  EXPECT_THROW(function.call(1), UsageError);
  EXPECT_THROW(text.text(), UsageError);
  EXPECT_EQ(type, Type::string());
  EXPECT_EQ(failure.message(), "message");
  EXPECT_EQ(std::get<Function>(taken).call<int>(3), 3);
}
// NOLINTEND(bugprone-use-after-move,performance-move-const-arg)

TEST(Misuse, LabelsAndLocalsOfAnEndedBuilderSuitNoLaterOne) {
  Label label;
  Local local;
  for (int i = 0; i < 10; ++i) {
    ClassBuilder holder("Holder");
    MethodBuilder code = holder.initializer();
    EXPECT_THAT(failureOf([&] { code.jump(label); }), HasSubstr("not made by this method"));
    EXPECT_THAT(failureOf([&] { code.load(local); }), HasSubstr("not made by this method"));
    label = code.label();
    local = code.local("x", Type::Int);
  }
}

TEST(Misuse, AnEngineMayEndInsideItsOwnCall) {
  std::optional<Engine> engine = withGuest();
  const Function callHost = engine->function("Guest", "callHost");
  const Ref object = engine->construct("Guest");
  engine->bind("Guest", "host", [&] {
    engine.reset();
    return 5;
  });
  EXPECT_EQ(callHost.call<int>(), 5);
  EXPECT_THAT(failureOf([&] { callHost.call(); }), HasSubstr("destroyed"));
  EXPECT_THAT(failureOf([&] { object.className(); }), HasSubstr("destroyed"));
}

TEST(Misuse, OddArguments) {
  Engine engine = withGuest();
  const Ref object = engine.construct("Guest");
  EXPECT_THAT(failureOf([&] { object.call("<init>"); }), HasSubstr("only by Engine::construct"));
  EXPECT_THAT(failureOf([&] { engine.call("Guest", "<clinit>"); }), HasSubstr("only once"));
  EXPECT_EQ(engine.call<std::string>("java.lang.String", "valueOf", static_cast<const char*>(nullptr)), "null");
  EXPECT_THROW(engine.construct("java.lang.String", {nullptr, true}), UsageError);
  const Ref error = engine.construct("java.lang.Error", {"message"});
  EXPECT_EQ(error.get("message").as<std::string>(), "message");
  EXPECT_THAT(failureOf([&] { error.get("trace"); }), HasSubstr("private to the platform"));
  EXPECT_THAT(failureOf([&] { error.set("trace", nullptr); }), HasSubstr("private to the platform"));
  Engine other;
  EXPECT_NE(object, other.newString("foreign"));
}

TEST(Misuse, AHierarchyTooDeepForTheStackIsRefused) {
  constexpr int kDepth = 20'000;
  std::vector<ClassFile> chain = {ClassBuilder("C" + std::to_string(2 * kDepth)).build()};
  for (int i = 2 * kDepth; i > kDepth; --i)
    chain.push_back(ClassBuilder("C" + std::to_string(i - 1), Type::named(chain.back().name)).build());
  Engine engine({.flags = {"-Xss256k"}});
  EXPECT_THAT(failureOf([&] { engine.define(chain); }), HasSubstr("too deep for the stack"));
}

TEST(Turns, ACallThatAHostFunctionWaitsForThrows) {
  Engine engine = withGuest(Engine({.longestHostWait = 100ms}));
  engine.bind("Guest", "host", [&] {
    return std::async(std::launch::async, [&] { return engine.call<int>("Guest", "depth", 1); }).get();
  });
  EXPECT_THAT(failureOf([&] { engine.call("Guest", "callHost"); }), HasSubstr("may be waiting for this call"));
  EXPECT_EQ(engine.call<int>("Guest", "depth", 2), 2);
}

TEST(Turns, ACallWaitsForAsLongAsTheGuestRuns) {
  Engine engine = withGuest(Engine({.longestHostWait = 100ms}));
  ClassBuilder spinner("Spinner");
  MethodBuilder code = spinner.method("spin", Type::Void, {}, Static);
  std::promise<void> started;
  code.call(engine.bind("start", [&] { started.set_value(); }));
  code.jump(code.here());
  engine.define(spinner);
  const std::jthread busy([&] { EXPECT_THROW(engine.call(code.ref()), Interrupted); });
  started.get_future().wait();
  const std::jthread watchdog([&] {
    std::this_thread::sleep_for(600ms);
    engine.interrupt();
  });
  std::this_thread::sleep_for(200ms);
  EXPECT_EQ(engine.call<int>("Guest", "depth", 2), 2);
}

TEST(Turns, NoCallComesBetweenASlowHostFunctionAndItsReturn) {
  Engine engine = withGuest(Engine({.longestHostWait = 1h}));
  std::future<int> other;
  engine.bind("Guest", "host", [&] {
    other = std::async(std::launch::async, [&] { return engine.call<int>("Guest", "depth", 3); });
    return int{other.wait_for(200ms) == std::future_status::timeout};
  });
  EXPECT_EQ(engine.call<int>("Guest", "callHost"), 1);
  EXPECT_EQ(other.get(), 3);
}

TEST(Stacks, AFiberIsRefusedWhereverItsStackLies) {
  std::vector<char> onHeap(256 << 10);
  char onStack[256 << 10];
  for (const std::span<char> stack : {std::span<char>(onHeap), std::span<char>(onStack)}) {
    std::optional<Engine> engine = withGuest();
    const auto attempt = [&] {
      runInFiber(stack, [&] {
        EXPECT_THAT(failureOf([&] { engine->call("Guest", "depth", -1); }), HasSubstr("not on a fiber's"));
        EXPECT_THAT(failureOf([] { Engine(); }), HasSubstr("not on a fiber's"));
      });
      return 1;
    };
    attempt();
    engine->bind("Guest", "host", attempt);
    EXPECT_EQ(engine->call<int>("Guest", "callHost"), 1);
    const Ref text = engine->newString("text");
    runInFiber(stack, [&] { engine.reset(); });
    EXPECT_THAT(failureOf([&] { text.text(); }), HasSubstr("destroyed"));
  }
}

TEST(Stacks, ASmallOneOverflowsInTheGuestOrIsRefused) {
  runWithStack(32 << 10, [] { EXPECT_THAT(failureOf([] { Engine(); }), HasSubstr("KiB of stack")); });
  for (const size_t kibibytes : {64, 128})
    runWithStack(kibibytes << 10, [] {
      Engine engine = withGuest();
      for (int i = 0; i < 200; ++i) ASSERT_EQ(engine.call<int>("Guest", "depth", 10), 10);
      EXPECT_THAT(failureOf<GuestException>([&] { engine.call("Guest", "depth", -1); }), HasSubstr("StackOverflow"));
    });
}

TEST(Leaves, ThatThrowOrUseTheEngineEndTheCall) {
  for (const char* tier : {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=4"}) {
    Engine engine = withGuest(eagerEngine({tier}));
    int calls = 0;
    std::function<void()> mistake = [] { throw std::out_of_range("from a leaf"); };
    engine.bindLeaf("Guest", "host", [&] {
      if (++calls >= 5000) mistake();
      return 1;
    });
    EXPECT_EQ(failureOf<std::out_of_range>([&] { engine.call("Guest", "callHostForever"); }), "from a leaf") << tier;
    EXPECT_EQ(failureOf<std::out_of_range>([&] { engine.call("Guest", "callHost"); }), "from a leaf") << tier;
    mistake = [&] { engine.collect(); };
    EXPECT_THAT(failureOf([&] { engine.call("Guest", "callHostForever"); }), HasSubstr("A leaf cannot use")) << tier;
    EXPECT_EQ(engine.call<int>("Guest", "depth", 2), 2);
  }
}

} // namespace
} // namespace hunch
