#include "ApiFixture.h"

#include <deque>
#include <fstream>
#include <set>
#include <thread>

namespace hunch {
namespace {

constexpr std::string_view kGuest = R"(
.class public Guest
.field public static kept Ljava/lang/Object;
.field public count I
.method public <init>(I)V
    aload this
    invokespecial java/lang/Object.<init>()V
    aload this
    iload 1
    putfield count I
    return
.end
.method public plus(D)D
    aload this
    getfield count I
    i2d
    dload 1
    dadd
    dreturn
.end
.method static native host(I)I
.end
.method static down(I)I
    iload 0
    invokestatic host(I)I
    iconst_1
    iadd
    ireturn
.end
.method static guarded(I)I
start:
    iload 0
    invokestatic host(I)I
    ireturn
caught:
    invokevirtual java/lang/Throwable.getMessage()Ljava/lang/String;
    invokevirtual java/lang/String.length()I
    ireturn
    .catch java/lang/RuntimeException from start to caught using caught
.end
.method static divide(I)I
    bipush 100
    iload 0
    .line 42
    idiv
    ireturn
.end
.method static spin(Ljava/lang/Object;)V
    aload 0
    monitorenter
again:
    invokestatic forever()V
    return
caught:
    pop
    goto again
    .catch any from again to caught using caught
.end
.method static forever()V
    iconst_0
    invokestatic host(I)I
again:
    goto again
.end
)";

Engine withGuest(const std::vector<std::string>& flags = {}) {
  Engine engine = eagerEngine(flags);
  engine.define(assemble(kGuest, "guest.hasm"));
  return engine;
}

TEST(Engine, RefusesAnUnknownFlag) {
  EXPECT_THAT(failureOf([] { Engine({.flags = {"-XX:+Speculat"}}); }), HasSubstr("Did you mean"));
}

TEST(Engine, ChecksArgumentsAndChoosesOverloads) {
  Engine engine = withGuest();
  EXPECT_EQ(engine.call<std::string>("java.lang.String", "valueOf", 5), "5");
  EXPECT_EQ(engine.call<std::string>("java.lang.String", "valueOf", int64_t{1} << 40), "1099511627776");
  EXPECT_EQ(engine.call<std::string>("java.lang.String", "valueOf", 2.5), "2.5");
  EXPECT_EQ(engine.call<std::string>("java.lang.String", "valueOf", "größe 😀"), "größe 😀");
  EXPECT_EQ(failureOf([&] { engine.call("Guest", "divide", "x"); }),
            "Argument 1 of int Guest.divide(int) needs int, but got text");
  EXPECT_THAT(failureOf([&] { engine.call("Guest", "divide", int64_t{1} << 40); }), HasSubstr("needs int"));
  EXPECT_THAT(failureOf([&] { engine.call("Guest", "divide"); }), HasSubstr("with 0 arguments"));
  EXPECT_THAT(failureOf([&] { engine.call<std::string>("Guest", "divide", 1); }), HasSubstr("Expected a string"));
  EXPECT_THAT(failureOf([&] { engine.call("Guest", "absent"); }), HasSubstr("no static method absent"));
  EXPECT_THAT(failureOf([&] { engine.call("Absent", "run"); }), HasSubstr("no class Absent"));
}

TEST(Engine, HandlesFollowTheirObjects) {
  Engine engine = withGuest({"-XX:+VerifyHeap"});
  const Ref object = engine.construct("Guest", {40});
  const Ref array = engine.newArray(Type::string(), 2);
  engine.collect();
  array.setAt(1, "late");
  engine.setStatic("Guest", "kept", object);
  object.set("count", 41);
  engine.collect();
  EXPECT_EQ(object.call<double>("plus", 0.5), 41.5);
  EXPECT_EQ(engine.getStatic("Guest", "kept").as<Ref>(), object);
  EXPECT_EQ(array.at(1).as<std::string>(), "late");
  EXPECT_FALSE(array.at(0).as<Ref>());
  EXPECT_TRUE(array.isInstanceOf(Type::object().array()));
  EXPECT_THAT(failureOf([&] { array.setAt(0, object); }), HasSubstr("needs java.lang.String, but got a Guest"));
  EXPECT_THAT(failureOf([&] { array.at(2); }), HasSubstr("out of bounds"));

  Engine other = withGuest();
  EXPECT_THAT(failureOf([&] { other.setStatic("Guest", "kept", object); }), HasSubstr("another engine"));
  engine = std::move(other);
  EXPECT_THAT(failureOf([&] { object.className(); }), HasSubstr("destroyed"));
}

TEST(Engine, GivesAGuestsExceptionWithItsLine) {
  Engine engine = withGuest();
  for (int i = 0; i < 1000; ++i) engine.call<int>("Guest", "divide", 5);
  EXPECT_EQ(failureOf<GuestException>([&] { engine.call("Guest", "divide", 0); }),
            "java.lang.ArithmeticException: / by zero\n\tat Guest.divide(guest.hasm:42)");
  EXPECT_EQ(engine.statistics()["deoptimizations.by_reason.div0_check"], 1);
  EXPECT_THAT(engine.takeEvents(), testing::Contains(AllOf(testing::Contains(testing::Pair("event", "deoptimize")),
                                                           testing::Contains(testing::Pair("line", "42")))));
  EXPECT_THAT(engine.takeEvents(), testing::IsEmpty());
}

TEST(HostFunctions, NestAcrossTrapsCollectionsAndExceptions) {
  Engine engine = withGuest({"-XX:FailGuardsEvery=50"});
  int divisor = 1;
  engine.bind("Guest", "host", [&](int depth) {
    const Ref mark = engine.newString(std::to_string(depth));
    if (depth == 0) engine.collect();
    const int result =
        depth == 0 ? engine.call<int>("Guest", "divide", divisor) : engine.call<int>("Guest", "down", depth - 1);
    EXPECT_EQ(mark.text(), std::to_string(depth));
    return result;
  });
  EXPECT_EQ(engine.call<int>("Guest", "down", 2000), 2101);
  EXPECT_GT(engine.statistics()["compilations.by_tier.4"], 0);
  divisor = 0;
  EXPECT_THAT(failureOf<GuestException>([&] { engine.call("Guest", "down", 2000); }), HasSubstr("/ by zero"));
  EXPECT_EQ(engine.call<int>("Guest", "guarded", 10), std::string("/ by zero").size());
  EXPECT_THAT(failureOf<GuestException>([&] { engine.call("Guest", "down", -1); }), HasSubstr("StackOverflowError"));
}

TEST(Engine, GivesTheGuestTheCallersStackUnlessXssSaysLess) {
  const auto depthWith = [](const std::vector<std::string>& flags) {
    Engine engine = withGuest(flags);
    int deepest = 0;
    engine.bind("Guest", "host", [&](int depth) { return engine.call<int>("Guest", "down", deepest = depth + 1); });
    EXPECT_THROW(engine.call("Guest", "down", 0), GuestException);
    return deepest;
  };
  const int unlimited = depthWith({"-Xint"});
  EXPECT_LT(depthWith({"-Xint", "-Xss1m"}), unlimited / 2);
  EXPECT_LT(depthWith({"-Xint", "-XX:ThreadStackSize=1024"}), unlimited / 2);
}

TEST(HostFunctions, ThrowToTheGuestOrThroughIt) {
  Engine engine = withGuest();
  EXPECT_THAT(failureOf([&] { engine.bind("Guest", "host", [](double) { return 1; }); }),
              HasSubstr("no native method host(D)I"));
  engine.bind("Guest", "host", [](int) -> int { throw std::out_of_range("four"); });
  EXPECT_EQ(engine.call<int>("Guest", "guarded", 0), 4);
  EXPECT_EQ(failureOf<std::out_of_range>([&] { engine.call("Guest", "down", 0); }), "four");
}

TEST(HostFunctions, MayDefineClassesWhileTheGuestRuns) {
  Engine engine;
  const MethodRef eval = engine.bind("eval", [&](const std::string& text) {
    ClassBuilder line("Line" + text);
    line.method("run", Type::string(), {}, Static).push(text + "!").ret();
    engine.define(line);
    return engine.call<std::string>("Line" + text, "run");
  });
  EXPECT_EQ(engine.call<std::string>(eval, "one") + engine.call<std::string>(eval, "two"), "one!two!");
}

TEST(HostFunctions, AreCalledDirectlyIfLeaves) {
  for (const char* tier : {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=4"}) {
    Engine engine = eagerEngine({tier});
    int calls = 0;
    const MethodRef count = engine.bindLeaf("count", [&] { ++calls; });
    const MethodRef isOdd = engine.bindLeaf("isOdd", [](int x) { return x % 2 != 0; });
    const MethodRef mix = engine.bindLeaf(
        "mix", [](bool flag, float a, int64_t b, double c) { return flag ? a : static_cast<float>(b + c); });
    ClassBuilder caller("Caller");
    MethodBuilder code = caller.method("run", Type::Float, {{"x", Type::Int}}, Static);
    code.call(count).load("x").call(isOdd).push(1.5F).push(int64_t{2}).push(0.25).call(mix).ret();
    engine.define(caller);
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(engine.call<float>(code.ref(), i), i % 2 != 0 ? 1.5F : 2.25F) << tier;
    EXPECT_EQ(calls, 1000);
    const auto isDirect = [](Event event) { return event["reason"] == "intrinsic"; };
    EXPECT_EQ(std::ranges::count_if(engine.takeEvents(), isDirect), std::string_view(tier).ends_with('4') ? 3 : 0);
  }
}

TEST(Engine, InterruptsPastHandlersInEveryTier) {
  for (const char* tier : {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=3", "-XX:TieredStopAtLevel=4"}) {
    Engine engine = withGuest({"-Xcomp", tier});
    const Ref lock = engine.newString("lock");
    std::jthread watchdog;
    engine.bind("Guest", "host", [&](int) {
      watchdog = std::jthread([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        engine.interrupt();
      });
      return 0;
    });
    EXPECT_THAT(failureOf<Interrupted>([&] { engine.call("Guest", "spin", lock); }), HasSubstr("at Guest.forever"))
        << tier;
    watchdog.join();
    EXPECT_FALSE(engine.call<bool>("java.lang.Thread", "holdsLock", lock));
    engine.interrupt();
    EXPECT_EQ(engine.call<int>("Guest", "divide", 4), 25);
  }
}

TEST(Engine, ServesThreadsInTurnAndCallsOtherEngines) {
  Engine outer = withGuest();
  Engine inner = withGuest();
  outer.bind("Guest", "host", [&](int x) { return inner.call<int>("Guest", "divide", x); });
  const auto work = [&] {
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(outer.call<int>("Guest", "down", 4), 26);
  };
  const std::jthread first(work);
  const std::jthread second(work);
  work();
}

/// `grow` puts a link in front of a list, by way of an array, and counts the links.
constexpr std::string_view kChain = R"(
.class public Chain
.field next LChain;
.field static head LChain;
.method public static grow()I
    iconst_1
    anewarray Chain
    dup
    iconst_0
    getstatic head LChain;
    aastore
    iconst_0
    aaload
    astore_0
    new Chain
    dup
    invokespecial <init>()V
    dup
    aload_0
    putfield next LChain;
    putstatic head LChain;
    iconst_0
walk:
    iconst_1
    iadd
    aload_0
    ifnull done
    aload_0
    getfield next LChain;
    astore_0
    goto walk
done:
    ireturn
.end
.method <init>()V
    aload_0
    invokespecial java/lang/Object.<init>()V
    return
.end)";

// Two large heaps cannot both lie where references need no base, and the third is too large to compress them at all.
TEST(Engine, EachHasItsOwnFormOfReference) {
  std::deque<Engine> engines;
  for (const char* size : {"-Xmx20g", "-Xmx20g", "-Xmx40g"}) {
    Engine& engine = engines.emplace_back(eagerEngine({size}));
    engine.define(assemble(kChain, "Chain.hasm"));
  }
  for (int length = 1; length <= 500; ++length) {
    for (Engine& engine : engines) {
      ASSERT_EQ(engine.call<int>("Chain", "grow"), length);
      if (length % 100 == 0) engine.collect();
    }
  }
}

TEST(Primitives, AreEmittedWithTheirLabels) {
  Engine engine = eagerEngine();
  ClassBuilder bets("Bets");
  const FieldRef calm = bets.field("calm", Type::assumption(), Static | Final);
  const FieldRef base = bets.field("base", Type::Int, Static | Stable, "base");
  bets.initializer().newAssumption("calm").put(calm).push(100).put(base).ret();
  const MethodRef twice = bets.method("twice", Type::Int, {{"x", Type::Int}}, Static | Pure, "twice")
                              .load("x")
                              .op("dup")
                              .op("iadd")
                              .ret()
                              .ref();
  bets.method("storm", Type::Void, {}, Static).get(calm).invalidate().ret();
  MethodBuilder code =
      bets.method("run", Type::Int, {{"flag", Type::Bool}, {"x", Type::Int}, {"text", Type::string()}}, Static);
  code.load("flag").speculate("flag").get(calm).isValid().op("iadd").get(base).op("iadd");
  code.load("x").promote(Type::Int, "x").call(twice).op("iadd");
  code.load("text").call({MethodRef::Virtual, Type::string(), "length", Type::Int}).checked("imul", "product").ret();
  engine.define(bets);

  for (int i = 0; i < 1000; ++i) ASSERT_EQ(engine.call<int>(code.ref(), true, 4, "ab"), 220);
  std::set<std::string> labels;
  for (Event event : engine.takeEvents()) labels.insert(event["label"]);
  EXPECT_THAT(labels, testing::IsSupersetOf({"flag", "calm", "base", "x", "twice", "product"}));
  engine.call("Bets", "storm");
  EXPECT_EQ(engine.statistics()["deoptimizations.invalidations"], 1);
  EXPECT_EQ(engine.call<int>(code.ref(), false, 5, "a"), 110);
}

// Memory that an engine kept would add up to far more than this allows, and so would mappings and threads.
TEST(Engine, LeavesNothingBehind) {
  const auto cycle = [](int times) {
    for (int i = 0; i < times; ++i) {
      Engine engine = withGuest();
      for (int call = 0; call < (i % 50 == 0 ? 200 : 1); ++call) engine.call<int>("Guest", "divide", 1);
    }
    size_t addressPages = 0;
    size_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> addressPages >> residentPages;
    return std::pair(addressPages, residentPages);
  };
  const auto [addressesBefore, residentBefore] = cycle(100);
  const auto [addresses, resident] = cycle(1000);
  EXPECT_LT(addresses, addressesBefore + 50'000);
  EXPECT_LT(resident, residentBefore + 500);
}

TEST(Engine, RunsOnTheJdk) {
  Engine engine({.platform = Platform::Jdk, .flags = {"-Dgreeting=hello"}});
  EXPECT_EQ(engine.call<std::string>("java.lang.System", "getProperty", "greeting"), "hello");
  const Ref list = engine.construct("java.util.ArrayList");
  list.call("add", "one");
  engine.define(assemble(kGuest, "guest.hasm"));
  engine.bind("Guest", "host", [&](int) {
    engine.collect();
    return list.call<int>("size");
  });
  EXPECT_EQ(engine.call<int>("Guest", "down", 0), 2);
  EXPECT_EQ(list.call<std::string>("toString"), "[one]");
  EXPECT_TRUE(engine.call<bool>("hunch.Speculation", "speculate", true, "label"));
  EXPECT_THAT(failureOf<GuestException>([&] { list.call("get", 3); }), HasSubstr("IndexOutOfBoundsException: Index 3"));

  const MethodRef seven = engine.bindLeaf("seven", [] { return 7; });
  ClassUnit unit = engine.newUnit();
  for (int factor = 1; factor <= 3; ++factor) {
    ClassBuilder holder("Scaled");
    holder.method("run", Type::Int, {}, Static).call(seven).push(factor).op("imul").ret();
    unit.define(holder);
    EXPECT_EQ(engine.call<int>("Scaled", "run"), 7 * factor);
  }
  engine.collect();
  EXPECT_EQ(engine.statistics().at("classes.unloaded"), 2);
  EXPECT_THAT(failureOf([] { Engine({.platform = Platform::Jdk}); }), HasSubstr("only once"));
}

} // namespace
} // namespace hunch
