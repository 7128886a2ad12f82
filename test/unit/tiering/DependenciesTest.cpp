// Code of every tier lists what it was built on, and is thrown away, frames included, when one of those is to change.

#include "../runtime/RuntimeFixture.h"
#include "runtime/Executor.h"
#include "runtime/code/CompiledCode.h"
#include "support/FlagParser.h"

#include <gmock/gmock.h>

namespace hunch::tiering {
namespace {

using namespace runtime;

/// `run` gives 2 * step + 100, with a call of `interrupt` between its two readings of the step.
constexpr std::string_view kProgram = R"(
.class Limits
.field static final step I
.method static <clinit>()V
    iconst_1
    putstatic step I
    return
.end
.method static current()I
    getstatic step I
    ireturn
.end

.class Unrelated

.class Main
.method static native interrupt()I
.end
.method static run()I
    invokestatic Limits.current()I
    invokestatic interrupt()I
    iadd
    invokestatic Limits.current()I
    iadd
    ireturn
.end)";

std::function<void()> duringCall;

class Dependencies : public RuntimeTest, public testing::WithParamInterface<int> {
protected:
  void SetUp() override {
    flags = *parseFlags(
        std::vector<std::string>{"-Xmx64m", "-Xbatch", "-XX:TieredStopAtLevel=" + std::to_string(GetParam())});
    boot(kProgram);
    ASSERT_TRUE(ensureInitialized(thread(), load("Main")));
    load("Main").findMethod("interrupt", "()I")->native = [](Thread&, Method&, Arguments) -> Value {
      if (duringCall) std::exchange(duringCall, nullptr)();
      return int32_t{100};
    };
    warmUp();
  }

  Method& method() { return *load("Main").findMethod("run", "()I"); }
  const CompiledCode* code() { return method().main.compiledCode; }
  int32_t run() { return call(thread(), method(), {}).asInt(); }
  Field& step() { return *load("Limits").findField("step"); }

  void warmUp() {
    for (int i = 0; i < 100'000 && (!code() || code()->tier != GetParam()); ++i) run();
    ASSERT_TRUE(code() && code()->tier == GetParam());
  }

  /// Raises the step in the middle of a run. Only a frame that has left its code can see that.
  void expectInvalidationBy(Dependency dependency) {
    const int32_t before = step().load(nullptr).asInt();
    duringCall = [&] {
      engine().executor().invalidateDependents(thread(), dependency, "a test");
      step().store(nullptr, before + 1);
    };
    EXPECT_EQ(run(), before + 100 + before + 1);
    EXPECT_EQ(code(), nullptr);
    warmUp();
    EXPECT_EQ(run(), (2 * (before + 1)) + 100);
  }
};

TEST_P(Dependencies, AreListed) {
  std::vector<std::string> listed;
  for (const Dependency dependency : code()->dependencies) listed.push_back(dependency.describe(*code()));
  EXPECT_THAT(listed, testing::IsSupersetOf({"class Main", "class Limits", "initialized Limits", "value Limits.step",
                                             "body Main::run", "body Limits::current"}));
}

TEST_P(Dependencies, OnAValue) { expectInvalidationBy(Dependency::onValue(step())); }

TEST_P(Dependencies, OnAClass) { expectInvalidationBy(Dependency::onClass(load("Limits"))); }

TEST_P(Dependencies, OnAnInitialization) { expectInvalidationBy(Dependency::onInitialization(load("Limits"))); }

TEST_P(Dependencies, OnAnInlinedBody) {
  expectInvalidationBy(Dependency::onBody(*load("Limits").findMethod("current", "()I")->main.body));
}

TEST_P(Dependencies, OfOtherCodeDoNotMatter) {
  const CompiledCode* before = code();
  engine().executor().invalidateDependents(thread(), Dependency::onClass(load("Unrelated")), "a test");
  EXPECT_EQ(code(), before);
}

INSTANTIATE_TEST_SUITE_P(EachTier, Dependencies, testing::Range(1, 5));

} // namespace
} // namespace hunch::tiering
