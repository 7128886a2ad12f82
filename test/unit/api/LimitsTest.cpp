// What a class file cannot hold as it is, and the builder takes all the same.

#include "ApiFixture.h"

#include <random>

namespace hunch {
namespace {

template <class Action>
std::vector<StackFrame> traceOf(Action action) {
  try {
    action();
  } catch (const GuestException& thrown) {
    return thrown.trace();
  }
  return {};
}

/// Enough code for several parts, which leaves the stack empty and adds one to the local for each statement.
void pad(MethodBuilder& code, Local counter, int statements = 9000) {
  for (int i = 0; i < statements; ++i) code.load(counter).push(1000).op("iadd").push(999).op("isub").store(counter);
}

TEST(Limits, AnyNameAndAnyPosition) {
  for (const std::string name : {"list->string", "a.b/c;[", "", "<", "\\=x\\#1", "λ>"}) {
    ClassBuilder type("Names");
    const FieldRef field = type.field(name, Type::Int, Static);
    MethodBuilder code = type.sourceFile("big.txt").method(name, Type::Int, {{name, Type::Int}}, Static);
    code.line(3).get(field).load(name).line(2'000'000'000, 70'000).op("idiv").ret();

    Engine engine;
    engine.define(assemble(disassemble({type.build()}), "names.hasm"));
    engine.setStatic("Names", name, 6);
    EXPECT_EQ(engine.call<int>("Names", name, 2), 3);
    EXPECT_THAT(failureOf<GuestException>([&] { engine.call(code.ref(), 0); }),
                HasSubstr("at Names." + name + "(big.txt:2000000000:70000)"));
  }
}

template <class T>
void checkTable(size_t count) {
  std::mt19937_64 random(count);
  const auto given = std::make_unique<T[]>(count);
  for (size_t i = 0; i < count; ++i) given[i] = static_cast<T>(static_cast<int64_t>(random()) >> (i % 64));
  ClassBuilder type("Table");
  type.method("get", Type::object(), {}, Static)
      .pushArray(given.get(), count)
      .op("pop")
      .pushArray(given.get(), count)
      .ret();
  Engine engine;
  engine.define(type);
  const Ref array = engine.call<Ref>("Table", "get");
  const auto found = std::make_unique<T[]>(count);
  ASSERT_EQ(array.length(), static_cast<int32_t>(count));
  array.copyTo(found.get(), 0, count);
  EXPECT_TRUE(std::equal(given.get(), given.get() + count, found.get()));
}

TEST(Limits, LargeTablesAndTexts) {
  checkTable<bool>(100);
  checkTable<uint8_t>(100'000);
  checkTable<int16_t>(0);
  checkTable<int32_t>(100'000);
  checkTable<int64_t>(20'000);
  checkTable<float>(1000);
  checkTable<double>(1000);

  std::string text;
  std::vector<std::string> words = {""};
  while (words.size() < 70'000) text += words.emplace_back("😀" + std::to_string(words.size()));
  ClassBuilder type("Texts");
  type.method("text", Type::string(), {}, Static).push(text).ret();
  type.method("words", Type::string().array(), {}, Static).pushArray(words).ret();
  Engine engine;
  engine.define(type);
  EXPECT_EQ(engine.call<std::string>("Texts", "text"), text);
  EXPECT_EQ(engine.call<Ref>("Texts", "text"), engine.call<Ref>("Texts", "text"));
  const Ref array = engine.call<Ref>("Texts", "words");
  for (const int index : {0, 1, 69'999}) EXPECT_EQ(array.at(index).as<std::string>(), words[index]);
}

TEST(Limits, ALongMethodKeepsItsLoopsHandlersAndLocals) {
  ClassBuilder type("Long");
  type.constructor().ret();
  MethodBuilder code =
      type.sourceFile("long.txt")
          .method("run", Type::string(),
                  {{"rounds", Type::Int}, {"wide", Type::Long}, {"real", Type::Double}, {"text", Type::string()}});
  const Local count = code.local("count", Type::Int);
  const Local small = code.local("small", Type::Float);
  const Label handler = code.label();
  const Label done = code.label();
  code.push(0).store(count).push(0.5F).store(small);

  // Each round but the last two runs it all, and those end in an exception and in a switch.
  const Label loop = code.here();
  const Label rest = code.label();
  code.increment(code.find("rounds"), -1).load("rounds").switchOn({{-1, done}}, rest).bind(rest);
  pad(code, count, 4000);
  code.load("wide").push(int64_t{3}).op("lmul").store("wide").load(small).op("dup").op("fadd").store(small);
  code.push(1).load("rounds").op("idiv").op("pop");
  pad(code, count, 5000);
  code.load("real").push(0.25).op("dadd").store("real").jump(loop);

  const Type arithmetic = Type::named("java/lang/ArithmeticException");
  code.bind(handler).handle(rest, handler, handler, arithmetic);
  code.call({MethodRef::Virtual, arithmetic, "getMessage", Type::string()}).store("text").jump(loop);

  code.bind(done).load("text");
  for (const auto& [name, number] : {std::pair<std::string, Type>{"count", Type::Int},
                                     {"wide", Type::Long},
                                     {"real", Type::Double},
                                     {"small", Type::Float}}) {
    const MethodRef concat{MethodRef::Virtual, Type::string(), "concat", Type::string(), {Type::string()}};
    code.push(" ")
        .call(concat)
        .load(name)
        .call({MethodRef::Static, Type::string(), "valueOf", Type::string(), {number}})
        .call(concat);
  }
  code.ret();

  Engine engine = eagerEngine({"-Xss256k", "-XX:TieredStopAtLevel=3"});
  engine.define(type);
  const Ref object = engine.construct("Long");
  EXPECT_EQ(object.call<std::string>("run", 3, 1, 1.0, "none"), "/ by zero 22000 27 1.5 4.0");
  EXPECT_THAT(object.call<std::string>("run", 500, 0, 0.0, "none"), testing::StartsWith("/ by zero 4495000 0 124.75 "));
}

TEST(Limits, ALongMethodIsOneFrameInATrace) {
  ClassBuilder type("Long");
  const MethodRef fail = type.method("fail", Type::Void, {}, Static).pushNull().op("athrow").ref();
  MethodBuilder code = type.method("a->b", Type::Void, {{"count", Type::Int}}, Static);
  pad(code.line(1), code.find("count"));
  code.line(2, 5).call(fail).ret();
  Engine engine;
  engine.define(type);
  const std::vector<StackFrame> trace = traceOf([&] { engine.call("Long", "a->b", 0); });
  ASSERT_EQ(trace.size(), 2U);
  EXPECT_EQ(std::tuple(trace[1].method, trace[1].line, trace[1].column), std::tuple("a->b", 2, 5));
}

TEST(Limits, LongInitializersSetFinalFields) {
  ClassBuilder type("Long");
  const FieldRef shared = type.field("shared", Type::Int, Static | Final);
  const FieldRef own = type.field("own", Type::Int, Final);
  MethodBuilder initializer = type.initializer();
  const Local count = initializer.local("count", Type::Int);
  pad(initializer.push(0).store(count), count);
  initializer.load(count).put(shared).ret();
  MethodBuilder constructor = type.constructor({{"count", Type::Int}});
  pad(constructor, constructor.find("count"));
  constructor.load("this").load("count").get(shared).op("iadd").put(own).ret();
  Engine engine;
  engine.define(type);
  EXPECT_EQ(engine.construct("Long", {1}).get("own").as<int>(), 18'001);
}

TEST(Limits, AMethodWhoseStackIsNeverEmptyIsRefused) {
  ClassBuilder type("Long");
  MethodBuilder code = type.method("run", Type::Int, {{"count", Type::Int}}, Static);
  pad(code.push(1), code.find("count"));
  code.ret();
  EXPECT_THAT(failureOf([&] { type.build(); }),
              AllOf(HasSubstr("Long.run(I)I"), HasSubstr("only where its stack is empty")));
}

} // namespace
} // namespace hunch
