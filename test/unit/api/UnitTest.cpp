#include "ApiFixture.h"

namespace hunch {
namespace {

MethodRef functionOf(const std::string& name) { return {MethodRef::Static, Type::named(name), "run", Type::Int}; }

ClassFile returning(const std::string& name, int value) {
  ClassBuilder holder(name);
  holder.method("run", Type::Int, {}, Static).push(value).ret();
  return holder.build();
}

/// Its `run` adds one to that of `callee`.
ClassFile calling(const std::string& name, const std::string& callee) {
  ClassBuilder holder(name);
  holder.method("run", Type::Int, {}, Static).call(functionOf(callee)).push(1).op("iadd").ret();
  return holder.build();
}

ClassFile shape(int sides) {
  ClassBuilder type("Shape");
  type.constructor().ret();
  type.method("sides", Type::Int).push(sides).ret();
  return type.build();
}

int runOften(Engine& engine, const std::string& name) {
  const Function function = engine.function(functionOf(name));
  const int first = function.call<int>();
  for (int i = 0; i < 500; ++i) EXPECT_EQ(function.call<int>(), first);
  return first;
}

double unloadedAfterCollection(Engine& engine) {
  engine.collect();
  return engine.statistics().at("classes.unloaded");
}

class UnitInEachTier : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Tiers, UnitInEachTier,
                         testing::Values("-Xint", "-XX:TieredStopAtLevel=1", "-XX:-TieredCompilation", "-Xcomp",
                                         "-XX:CollectEvery=1"));

TEST_P(UnitInEachTier, CallersFollowARedefinitionAndTheOldClassIsCollected) {
  Engine engine = eagerEngine({GetParam(), "-XX:+StressUnloading"});
  engine.define(calling("Lasting", "F"));
  ClassUnit caller = engine.newUnit();
  caller.define(calling("Caller", "F"));
  ClassUnit callee = engine.newUnit();
  for (int round = 0; round < 5; ++round) {
    callee.define(returning("F", round * 10));
    EXPECT_EQ(runOften(engine, "Lasting"), (round * 10) + 1);
    EXPECT_EQ(runOften(engine, "Caller"), (round * 10) + 1);
    EXPECT_EQ(unloadedAfterCollection(engine), round);
  }
}

TEST_P(UnitInEachTier, ACallOfAMissingFunctionWorksOnceThatIsDefined) {
  Engine engine = eagerEngine({GetParam()});
  engine.define({calling("EarlyA", "InUnit"), calling("EarlyB", "ForGood")});
  const auto fails = [&](const std::string& name) {
    return failureOf<GuestException>([&] { engine.call(functionOf(name)); });
  };
  for (int i = 0; i < 300; ++i)
    ASSERT_THAT(fails("EarlyA") + fails("EarlyB"), AllOf(HasSubstr("Error: InUnit"), HasSubstr("Error: ForGood")));

  ClassUnit unit = engine.newUnit();
  unit.define(returning("InUnit", 1));
  engine.define(returning("ForGood", 2));
  EXPECT_EQ(runOften(engine, "EarlyA"), 2);
  EXPECT_EQ(runOften(engine, "EarlyB"), 3);

  unit.drop();
  EXPECT_THAT(fails("EarlyA"), HasSubstr("NoClassDefFoundError: InUnit"));
  unit.define(ClassBuilder("InUnit"));
  EXPECT_THAT(fails("EarlyA"), HasSubstr("NoSuchMethodError"));
  unit.define(returning("InUnit", 5));
  EXPECT_EQ(runOften(engine, "EarlyA"), 6);
}

TEST_P(UnitInEachTier, AFunctionMayBeReplacedUnderItsOwnFrameAndItsCallers) {
  Engine engine = eagerEngine({GetParam(), "-XX:+VerifyHeap"});
  ClassUnit unit = engine.newUnit();
  bool replaces = false;
  const MethodRef pause = engine.bind("pause", [&] {
    if (!std::exchange(replaces, false)) return;
    unit.define(returning("F", 100));
    EXPECT_EQ(unloadedAfterCollection(engine), 0);
  });
  ClassBuilder first("F");
  first.method("run", Type::Int, {}, Static).call(pause).push(1).ret();
  unit.define(first);
  ClassBuilder twice("Twice");
  twice.method("run", Type::Int, {}, Static).call(functionOf("F")).call(functionOf("F")).op("iadd").ret();
  engine.define(twice);

  EXPECT_EQ(runOften(engine, "Twice"), 2);
  replaces = true;
  EXPECT_EQ(engine.call<int>(functionOf("Twice")), 101);
  EXPECT_EQ(unloadedAfterCollection(engine), 1);
}

TEST(Unit, RedefinitionsDoNotStopTheCallerFromInlining) {
  Engine engine = eagerEngine({"-XX:-TieredCompilation", "-XX:PerMethodRecompilationCutoff=2"});
  engine.define(calling("Caller", "F"));
  ClassUnit unit = engine.newUnit();
  for (int round = 0; round < 5; ++round) {
    unit.define(returning("F", round));
    runOften(engine, "Caller");
    const std::vector<Event> events = engine.takeEvents();
    const auto count = [&](const std::string& kind) {
      return std::ranges::count_if(
          events, [&](const Event& event) { return event.at("event") == kind && event.at("method") == "Caller::run"; });
    };
    EXPECT_EQ(count("inline"), 1);
    EXPECT_EQ(count("discard"), round == 0 ? 0 : 1);
  }
}

TEST(Unit, ObjectsAndFunctionsKeepTheirDefinition) {
  Engine engine;
  ClassUnit unit = engine.newUnit();
  unit.define({shape(3), returning("F", 1)});
  Ref triangle = engine.construct("Shape");
  Function first = engine.function(functionOf("F"));
  unit.define({shape(4), returning("F", 2)});

  EXPECT_EQ(engine.construct("Shape").call<int>("sides"), 4);
  EXPECT_EQ(unloadedAfterCollection(engine), 0);
  EXPECT_EQ(triangle.call<int>("sides"), 3);
  EXPECT_FALSE(triangle.isInstanceOf(Type::named("Shape")));
  triangle = nullptr;
  EXPECT_EQ(unloadedAfterCollection(engine), 0);
  EXPECT_EQ(first.call<int>(), 1);
  first = {};
  EXPECT_EQ(unloadedAfterCollection(engine), 2);
}

TEST(Unit, AnyUseButAStaticCallTiesTheUser) {
  Engine engine;
  ClassUnit shapes = engine.newUnit();
  shapes.define(shape(3));
  const Type type = Type::named("Shape");
  ClassBuilder maker("Maker");
  maker.method("run", Type::Int, {}, Static)
      .op("new", type)
      .op("dup")
      .call({MethodRef::Exact, type, "<init>"})
      .call({MethodRef::Virtual, type, "sides", Type::Int})
      .ret();
  const ClassFile makerFile = maker.build();
  ClassUnit user = engine.newUnit();
  user.define(makerFile);
  EXPECT_EQ(engine.call<int>(functionOf("Maker")), 3);

  shapes.define(shape(4));
  EXPECT_EQ(unloadedAfterCollection(engine), 0);
  EXPECT_EQ(engine.call<int>(functionOf("Maker")), 3);
  user.define(makerFile);
  EXPECT_EQ(engine.call<int>(functionOf("Maker")), 4);
  EXPECT_EQ(unloadedAfterCollection(engine), 2);
}

TEST(Unit, AMistakeLeavesItAsItWas) {
  Engine engine;
  engine.define(returning("Lasting", 0));
  ClassUnit unit = engine.newUnit();
  ClassUnit other = engine.newUnit();
  unit.define({returning("F", 1), shape(3)});
  other.define(returning("G", 2));

  EXPECT_THAT(failureOf([&] { unit.define({returning("F", 3), returning("G", 3)}); }),
              HasSubstr("G is already defined"));
  EXPECT_THAT(failureOf([&] { unit.define(returning("Lasting", 3)); }), HasSubstr("Lasting is already defined"));
  EXPECT_THAT(failureOf([&] { engine.define(returning("F", 3)); }), HasSubstr("F is already defined"));
  // Its superclass would go with the definition that it replaces.
  EXPECT_THAT(failureOf([&] { unit.define(ClassBuilder("Square", Type::named("Shape"))); }),
              HasSubstr("Shape, which is not defined"));
  EXPECT_EQ(engine.call<int>(functionOf("F")), 1);
  EXPECT_THAT(failureOf([] { ClassUnit().drop(); }), HasSubstr("no engine"));
}

TEST(Unit, ItsEndFreesItsNamesAndItsHostFunctions) {
  Engine engine = eagerEngine();
  const auto token = std::make_shared<int>(7);
  {
    ClassBuilder holder("F");
    holder.method("run", Type::Int, {}, Static | Native);
    ClassUnit unit = engine.newUnit();
    unit.define(holder);
    engine.bindLeaf("F", "run", [token] { return *token; });
    engine.define(calling("Caller", "F"));
    EXPECT_EQ(runOften(engine, "Caller"), 8);
  }
  EXPECT_THAT(failureOf([&] { engine.call(functionOf("F")); }), HasSubstr("There is no class F"));
  EXPECT_EQ(unloadedAfterCollection(engine), 1);
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Unit, MayOutliveItsEngine) {
  ClassUnit unit = Engine().newUnit();
  EXPECT_THAT(failureOf([&] { unit.define(returning("F", 1)); }), HasSubstr("destroyed"));
}

TEST(Unit, AnExceptionKeepsTheClassesOfItsTrace) {
  Engine engine({.flags = {"-XX:+StressUnloading"}});
  ClassUnit unit = engine.newUnit();
  ClassBuilder holder("F");
  holder.method("run", Type::Int, {}, Static).push(1).push(0).op("idiv").ret();
  unit.define(holder);
  try {
    engine.call(functionOf("F"));
    ADD_FAILURE() << "it did not throw";
  } catch (const GuestException&) {
    unit.drop();
    EXPECT_EQ(unloadedAfterCollection(engine), 0);
  }
  EXPECT_EQ(unloadedAfterCollection(engine), 1);
}

} // namespace
} // namespace hunch
