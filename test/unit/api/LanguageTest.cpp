// What the API has for a language's control flow and its library.

#include "ApiFixture.h"

#include <numeric>

namespace hunch {
namespace {

const Type kObject = Type::object();

/// A coroutine whose body is left to the test.
MethodBuilder startCoroutine(ClassBuilder& type) {
  type.constructor().ret();
  return type.method("run", kObject, {{"value", kObject}});
}

/// depth(n) recurses n deep, and adds what `atBottom` returns.
ClassBuilder buildRecursion(const MethodRef& atBottom) {
  ClassBuilder type("Deep");
  MethodBuilder code = type.method("depth", Type::Long, {{"n", Type::Int}}, Static);
  const Label more = code.label();
  code.load("n").branch("ifne", more).call(atBottom).ret();
  code.bind(more).load("n").push(1).op("isub").call(code.ref()).push(int64_t{1}).op("ladd").ret();
  return type;
}

TEST(Language, TailCallsFollowAUnitThatIsDefinedAgain) {
  Engine engine = eagerEngine({"-Xss256k"});
  const auto build = [](std::string_view name, std::string_view next, int last) {
    ClassBuilder type(name);
    MethodBuilder code = type.method("go", Type::Int, {{"n", Type::Int}}, Static | TailCalls);
    const Label more = code.label();
    code.load("n").branch("ifne", more).push(last).ret().bind(more).load("n").push(1).op("isub");
    code.call({MethodRef::Static, Type::named(next), "go", Type::Int, {Type::Int}}).ret();
    return type.build();
  };
  ClassUnit ping = engine.newUnit();
  ClassUnit pong = engine.newUnit();
  ping.define(build("Ping", "Pong", 1));
  for (const int last : {2, 3}) {
    pong.define(build("Pong", "Ping", last));
    EXPECT_EQ(engine.call<int>("Ping", "go", 1'000'001), last);
  }
}

TEST(Language, CheckedArithmeticBranchesWithItsOperands) {
  ClassBuilder type("Checked");
  for (const auto& [number, prefix] : {std::pair<Type, std::string>{Type::Int, "i"}, {Type::Long, "l"}}) {
    MethodBuilder code = type.method(prefix, number, {{"a", number}, {"b", number}}, Static);
    const Label overflow = code.label();
    code.load("a").load("b").checked(prefix + "mul", overflow).ret().bind(overflow).op(prefix + "sub").ret();
  }
  Engine engine = eagerEngine();
  engine.define(type);
  for (int64_t i = 0; i < 300; ++i) {
    ASSERT_EQ(engine.call<int64_t>("Checked", "i", i, 7), 7 * i);
    ASSERT_EQ(engine.call<int64_t>("Checked", "l", i, INT32_MAX), INT32_MAX * i);
  }
  EXPECT_EQ(engine.call<int>("Checked", "i", INT32_MAX, 2), INT32_MAX - 2);
  EXPECT_EQ(engine.call<int64_t>("Checked", "l", INT64_MAX, 2), INT64_MAX - 2);
}

TEST(Language, TheHostResumesACoroutine) {
  ClassBuilder echo("Echo", Type::coroutine());
  MethodBuilder code = startCoroutine(echo);
  code.load("value").yield().store("value").load("this").load("value").suspend().ret();
  Engine engine;
  engine.define(echo);
  const Ref coroutine = engine.construct("Echo");
  for (const std::string word : {"one", "two", "three"}) {
    EXPECT_FALSE(coroutine.call<bool>("isDone"));
    EXPECT_EQ(coroutine.call<std::string>("resume", word), word);
    engine.collect();
  }
  EXPECT_TRUE(coroutine.call<bool>("isDone"));
  EXPECT_THAT(failureOf([&] { coroutine.set("state", 1); }), HasSubstr("private to the platform"));
}

TEST(Language, YieldingAcrossAHostFunctionIsAnError) {
  Engine engine;
  const MethodRef callBack =
      engine.bind("callBack", [&] { return engine.call<Ref>("hunch/Coroutine", "yield", nullptr); });
  ClassBuilder body("Body", Type::coroutine());
  startCoroutine(body).call(callBack).ret();
  engine.define(body);
  EXPECT_THAT(failureOf<GuestException>([&] { engine.construct("Body").call("resume", nullptr); }),
              HasSubstr("Cannot yield across a host frame"));
}

TEST(Language, AnInterruptionEndsTheRunningCoroutines) {
  Engine engine;
  const MethodRef stop = engine.bind("stop", [&] { engine.interrupt(); });
  ClassBuilder body("Body", Type::coroutine());
  MethodBuilder code = startCoroutine(body);
  code.call(stop).jump(code.here());
  engine.define(body);
  const Ref coroutine = engine.construct("Body");
  EXPECT_THROW(coroutine.call("resume", nullptr), Interrupted);
  EXPECT_TRUE(coroutine.call<bool>("isDone"));
  EXPECT_FALSE(engine.call<Ref>("hunch/Coroutine", "current"));
}

TEST(Language, DeepRecursionIsLimitedByTheHeapsSize) {
  Engine engine({.flags = {"-XX:+DeepRecursion", "-Xmx256m"}});
  int callsLeft = 2;
  engine.define(buildRecursion(engine.bind("atBottom", [&]() -> int64_t {
    engine.collect();
    return --callsLeft > 0 ? engine.call<int64_t>("Deep", "depth", 1'000'000) : 0;
  })));
  EXPECT_EQ(engine.call<int64_t>("Deep", "depth", 1'000'000), 2'000'000);
  EXPECT_THAT(failureOf<GuestException>([&] { engine.call("Deep", "depth", INT32_MAX); }),
              HasSubstr("StackOverflowError"));
  engine.collect();
  EXPECT_EQ(engine.call<int64_t>("Deep", "depth", 10), 10);
}

TEST(Language, AnEngineOnADeepStackMayCallAnother) {
  Engine deep({.flags = {"-XX:+DeepRecursion"}});
  Engine plain;
  plain.define(buildRecursion(plain.bind("atBottom", [&] { return deep.call<int64_t>("java/lang/Math", "abs", -5); })));
  deep.define(buildRecursion(deep.bind("atBottom", [&] { return plain.call<int64_t>("Deep", "depth", 100); })));
  EXPECT_EQ(deep.call<int64_t>("Deep", "depth", 1000), 1105);
}

TEST(Language, ArraysAreCopiedInBulk) {
  Engine engine;
  const Ref array = engine.newArray(Type::Short, 100);
  std::vector<uint16_t> numbers(50);
  std::iota(numbers.begin(), numbers.end(), 1);
  array.copyFrom(numbers.data(), 50, numbers.size());
  EXPECT_EQ(array.at(99).as<int>(), 50);
  array.copyTo(numbers.data(), 49, 2);
  EXPECT_THAT(std::span(numbers).first(3), testing::ElementsAre(0, 1, 3));

  EXPECT_THAT(failureOf([&] { array.copyTo(numbers.data(), 51, 50); }), HasSubstr("out of bounds for length 100"));
  EXPECT_THAT(failureOf([&] { array.copyTo(numbers.data(), -1, 1); }), HasSubstr("out of bounds"));
  EXPECT_THAT(failureOf([&] { array.copyTo(numbers.data(), 1, SIZE_MAX); }), HasSubstr("out of bounds"));
  const int32_t word = 0;
  EXPECT_THAT(failureOf([&] { array.copyFrom(&word, 0, 1); }), HasSubstr("an array of integers of 32 bits"));
  for (const Type& element : {Type(Type::Float), kObject})
    EXPECT_THAT(failureOf([&] { engine.newArray(element, 1).copyFrom(&word, 0, 1); }), HasSubstr("Expected an array"));
}

TEST(Language, EachCleanupRunsOnce) {
  std::vector<std::string> released;
  {
    Engine engine;
    const Ref kept = engine.newString("kept");
    kept.whenCollected([&] { released.emplace_back("kept"); });
    engine.newString("dropped").whenCollected([&] { released.emplace_back("dropped"); });
    engine.collect();
    engine.collect();
    EXPECT_THAT(released, testing::ElementsAre("dropped"));
  }
  EXPECT_THAT(released, testing::ElementsAre("dropped", "kept"));
}

TEST(Language, CleanupsRunWhileOneCallGoesOn) {
  int open = 0;
  Engine engine;
  const MethodRef acquire = engine.bind("acquire", [&] {
    Ref handle = engine.newString("file");
    handle.whenCollected([&] { --open; });
    ++open;
    return handle;
  });
  const MethodRef count = engine.bind("count", [&] { return open; });
  ClassBuilder type("Files");
  MethodBuilder code = type.method("run", Type::Int, {}, Static);
  code.call(acquire).op("pop").call({MethodRef::Static, Type::named("java/lang/System"), "gc"}).call(count).ret();
  engine.define(type);
  EXPECT_EQ(engine.call<int>("Files", "run"), 0);
}

TEST(Language, AProgramsOwnClassComesBeforeTheLibrarys) {
  ClassBuilder own("java/util/ArrayList");
  own.method("answer", Type::Int, {}, Static).push(42).ret();
  Engine engine;
  engine.define(own);
  EXPECT_EQ(engine.call<int>("java/util/ArrayList", "answer"), 42);

  const Ref number = engine.construct("java/math/BigInteger", {"18446744073709551616"});
  EXPECT_EQ(number.call<Ref>("sqrt").call<int64_t>("longValue"), int64_t{1} << 32);
  EXPECT_THAT(failureOf([&] { number.get("limbs"); }), HasSubstr("private to the platform"));
}

TEST(Language, AFunctionChecksItsArgumentsAtEveryCall) {
  ClassBuilder type("Lengths");
  type.method("of", Type::Int, {{"text", Type::string()}}, Static)
      .load("text")
      .call({MethodRef::Virtual, Type::string(), "length", Type::Int})
      .ret();
  Engine engine;
  engine.define(type);
  const Function length = engine.function("Lengths", "of");
  for (const std::string text : {"a", "bc"}) EXPECT_EQ(length.call<size_t>(engine.newString(text)), text.size());
  EXPECT_THAT(failureOf([&] { length.call(engine.newArray(Type::Int, 1)); }), HasSubstr("needs java.lang.String"));
  EXPECT_THAT(failureOf([&] { length.call(1); }), HasSubstr("needs java.lang.String"));
}

} // namespace
} // namespace hunch
