#include "ApiFixture.h"

#include <csignal>
#include <filesystem>
#include <sys/resource.h>

namespace hunch {
namespace {

ClassBuilder buildSum() {
  ClassBuilder sum("demo.Sum");
  MethodBuilder code = sum.sourceFile("sum.toy").method("upTo", Type::Long, {{"n", Type::Int}}, Static);
  const Local total = code.local("total", Type::Long);
  const Label done = code.label();
  code.line(1).push(int64_t{0}).store(total);
  const Label head = code.here();
  code.line(2).load("n").branch("ifle", done).load(total).load("n").op("i2l").op("ladd").store(total);
  code.increment(code.find("n"), -1).jump(head).bind(done).load(total).ret();
  return sum;
}

TEST(Builder, BuildsLoopsWithNamedLocals) {
  Engine engine;
  engine.define(buildSum());
  EXPECT_EQ(engine.call<int64_t>("demo.Sum", "upTo", 100'000), 5'000'050'000);
}

TEST(Builder, GivesAnInstructionTheLastLineBeforeIt) {
  ClassBuilder lines("Lines");
  MethodBuilder code = lines.sourceFile("lines.toy").method("divide", Type::Int, {{"x", Type::Int}}, Static);
  const Label second = code.label();
  code.line(1).line(2).load("x").branch("ifne", second).push(1).push(0).line(3).line(4).line(2).op("idiv").ret();
  code.line(5).bind(second).line(6).push(1).push(0).op("idiv").ret().line(7);
  Engine engine;
  engine.define(lines);
  EXPECT_THAT(failureOf<GuestException>([&] { engine.call(code.ref(), 0); }), HasSubstr("(lines.toy:2)"));
  EXPECT_THAT(failureOf<GuestException>([&] { engine.call(code.ref(), 1); }), HasSubstr("(lines.toy:6)"));
}

TEST(Builder, SavesWhatReadsBack) {
  const std::string folder = testing::TempDir() + "hunch saved";
  saveClasses({buildSum().build()}, folder);
  const ClassFile saved = loadClassFile(folder + "/demo/Sum.class");
  saveAssembly({saved, ClassBuilder("Other").build()}, folder + "/all.hasm");
  EXPECT_GT(std::filesystem::file_size(folder + "/all.hasm"), 0U);
  std::filesystem::remove_all(folder);

  const std::string text = disassemble({saved, ClassBuilder("Other").build()});
  EXPECT_THAT(text, AllOf(HasSubstr(".platform bare"), HasSubstr("total J")));
  Engine engine;
  engine.define(assemble(text, "all.hasm"));
  EXPECT_EQ(engine.call<int>("demo/Sum", "upTo", 4), 10);
}

TEST(Builder, KeepsTheEarlierFilesIfASaveFails) {
  const std::string folder = testing::TempDir() + "hunch starved";
  const ClassFile earlier = ClassBuilder("demo.Sum").build();
  saveClasses({earlier}, folder);
  saveAssembly({earlier}, folder + "/all.hasm");

  rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tenBytes = {10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tenBytes);
  const std::string failures[] = {failureOf([&] { saveClasses({buildSum().build()}, folder); }),
                                  failureOf([&] { saveAssembly({buildSum().build()}, folder + "/all.hasm"); })};
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(failures, testing::Each(HasSubstr("File too large")));
  EXPECT_EQ(loadClassFile(folder + "/demo/Sum.class").bytes, earlier.bytes);
  EXPECT_EQ(std::filesystem::file_size(folder + "/all.hasm"), disassemble({earlier}).size());
  std::filesystem::remove_all(folder);
}

TEST(Builder, WidensFarBranchesAndChoosesSwitches) {
  ClassBuilder far("Far");
  MethodBuilder code = far.method("pick", Type::Int, {{"x", Type::Int}}, Static);
  const Label other = code.label();
  const Label near = code.label();
  const Label distant = code.label();
  code.load("x").branch("iflt", distant).load("x").switchOn({{1, near}, {1000, distant}}, other);
  code.bind(other).load("x").switchOn({{2, near}, {3, near}}, distant).bind(near);
  for (int i = 0; i < 40'000; ++i) code.op("nop");
  code.push(1).ret().bind(distant).push(100'000).ret();
  Engine engine;
  engine.define(far);
  for (const int x : {1, 3}) EXPECT_EQ(engine.call<int>("Far", "pick", x), 1);
  for (const int x : {-1, 4, 1000}) EXPECT_EQ(engine.call<int>("Far", "pick", x), 100'000);
}

TEST(Builder, NamesTheLimitThatIsExceeded) {
  ClassBuilder wide("Wide");
  wide.method("run", Type::Void, std::vector<Parameter>(128, {"x", Type::Long}), Static).ret();
  EXPECT_THAT(failureOf([&] { wide.build(); }), HasSubstr("at most 255 slots of parameters"));

  ClassBuilder crowded("Crowded");
  for (int i = 0; i < 65'535; ++i) crowded.field("f" + std::to_string(i), Type::Int);
  EXPECT_THAT(failureOf([&] { crowded.build(); }), HasSubstr("constant"));
}

TEST(Builder, RefusesMisuseWithItsLine) {
  ClassBuilder holder("Holder");
  MethodBuilder code = holder.sourceFile("a.toy").method("run", Type::Void, {}, Static).line(7);
  MethodBuilder other = holder.method("other", Type::Void, {}, Static).ret();
  EXPECT_EQ(failureOf([&] { code.op("iaddd"); }), "Holder.run()V (a.toy:7): there is no instruction 'iaddd'");
  EXPECT_THAT(failureOf([&] { code.op("goto"); }), HasSubstr("needs an operand"));
  EXPECT_THAT(failureOf([&] { code.load("x"); }), HasSubstr("no local 'x'"));
  EXPECT_THAT(failureOf([&] { code.jump(other.label()); }), HasSubstr("not made by this method"));
  EXPECT_THAT(failureOf([&] { code.bind(code.here()); }), HasSubstr("bound twice"));
  code.jump(code.label()).line(9).ret();
  EXPECT_THAT(failureOf([&] { holder.build(); }), HasSubstr("(a.toy:7): a label is used but never bound"));
}

TEST(Define, ExplainsIllTypedCodeAndLeavesTheNameFree) {
  const auto build = [](const auto& operand) {
    ClassBuilder line("Line");
    line.sourceFile("repl").method("run", Type::Int, {}, Static).line(3).push(1).push(operand).op("iadd").ret();
    return line.build();
  };
  Engine engine;
  EXPECT_THAT(failureOf([&] { engine.define(build(2.5F)); }),
              AllOf(HasSubstr("Line.run()I (repl:3)"), HasSubstr("iadd"), HasSubstr("int"), HasSubstr("float")));
  engine.define(build(2));
  EXPECT_EQ(engine.call<int>("Line", "run"), 3);
  EXPECT_THAT(failureOf([&] { engine.define(build(2)); }), HasSubstr("already defined"));
  EXPECT_THAT(failureOf([&] { engine.define(ClassBuilder("java.lang.Math")); }), HasSubstr("already defined"));
}

TEST(Define, TakesClassesInAnyOrderOrNone) {
  ClassBuilder base("Base");
  ClassBuilder derived("Derived", base.type());
  base.constructor().ret();
  const MethodRef constructor = derived.constructor().ret().ref();
  base.method("make", base.type(), {}, Static).op("new", derived.type()).op("dup").call(constructor).ret();
  Engine engine;
  EXPECT_THAT(failureOf([&] { engine.define(derived); }), HasSubstr("needs the class Base"));
  EXPECT_THAT(failureOf([&] { engine.define(base); }), HasSubstr("Derived"));
  engine.define({derived.build(), base.build()});
  EXPECT_EQ(engine.call<Ref>("Base", "make").className(), "Derived");
}

} // namespace
} // namespace hunch
