// The builders' part in docs/interpreters.md.
#include "ApiFixture.h"

namespace hunch {
namespace {

TEST(Guests, ADispatchLoopIsCompiledForItsFunction) {
  Engine engine = eagerEngine();
  ClassBuilder machine("Machine");
  MethodBuilder code = machine.method("run", Type::Int, {{"program", Type::string()}, {"total", Type::Int}}, Static);
  const Local pc = code.local("pc", Type::Int);
  const Label head = code.label();
  const Label end = code.label();
  code.specialize(code.find("program"), "program").push(0).store(pc);
  code.bind(head).load(pc).mergePoint("pc").store(pc);
  code.push("guest.txt").load(pc).push(1).op("iadd").position();
  code.load(pc).push(3).branch("if_icmpeq", end);
  code.push(100).load("total").op("idiv").load(pc).requireConstant(Type::Int, "pc").op("iadd").store("total");
  code.increment(pc, 1).jump(head);
  code.bind(end).load("total").ret();
  machine.method("start", Type::Int, {{"total", Type::Int}}, Static)
      .push("program")
      .load("total")
      .call(code.ref())
      .ret();
  engine.define(machine);

  for (int i = 0; i < 2000; ++i) ASSERT_EQ(engine.call<int>("Machine", "start", 10), 11);
  std::set<std::string> lines;
  for (Event event : engine.takeEvents())
    if (event["kind"] == "non_zero_divisor") lines.insert(event["file"] + ":" + event["line"]);
  EXPECT_THAT(lines, testing::IsSupersetOf({"guest.txt:1", "guest.txt:2", "guest.txt:3"}));
}

TEST(Guests, AMethodIsSpecializedOnOneObject) {
  const auto failureWith = [](unsigned modifiers, const std::vector<std::string>& names) {
    return failureOf([&] {
      ClassBuilder machine("Machine");
      MethodBuilder code =
          machine.method("run", Type::Void, {{"text", Type::string()}, {"number", Type::Int}}, modifiers);
      for (const std::string& name : names) code.specialize(code.find(name), name);
    });
  };
  EXPECT_EQ(failureWith(0, {"text"}), "no failure");
  EXPECT_THAT(failureWith(Static, {"number"}), HasSubstr("needs a parameter that is an object"));
  EXPECT_THAT(failureWith(Static, {"text", "text"}), HasSubstr("one argument only"));
  EXPECT_THAT(failureWith(Specialize, {"text"}), HasSubstr("one argument only"));
}

} // namespace
} // namespace hunch
