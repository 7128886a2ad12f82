#include "runtime/faults/CrashReport.h"

#include "RuntimeFixture.h"

#include <csignal>

namespace hunch::runtime {
namespace {

using testing::KilledBySignal;

class CrashReportDeathTest : public RuntimeTest {
protected:
  void crashIn(NativeFunction function) {
    boot(R"(.class p/A
            .method static native crash()V
            .end
            .method static run()V
                invokestatic crash()V
                return
            .end)");
    std::signal(SIGSEGV, SIG_DFL); // A sanitizer's handler would be asked first.
    installCrashReport();
    load("p/A").findMethod("crash", "()V")->native = function;
    call(thread(), *load("p/A").findMethod("run", "()V"), {});
  }
};

Value failCheck(Thread&, Method&, Arguments) { fatal("broken"); }

Value failWithBrokenFrames(Thread& thread, Method&, Arguments) {
  thread.anchor.fp = reinterpret_cast<uintptr_t*>(256);
  fatal("broken");
}

Value recurse(Thread& thread, Method& method, Arguments arguments) {
  volatile NativeFunction self = recurse;
  return self(thread, method, arguments).asInt() + 1;
}

TEST_F(CrashReportDeathTest, ShowsTheJavaFrames) {
  EXPECT_EXIT(crashIn(failCheck), KilledBySignal(SIGABRT),
              "crashed with SIGABRT.*p.A.crash\\(Native Method\\).*p.A.run\\(test.hasm:5\\) bci 0, tier 0");
}

TEST_F(CrashReportDeathTest, SurvivesFramesThatCannotBeRead) {
  EXPECT_EXIT(crashIn(failWithBrokenFrames), KilledBySignal(SIGABRT), "cannot be read.*Native frames");
}

TEST_F(CrashReportDeathTest, ReportsAnOverflowInNativeCode) {
  EXPECT_EXIT(crashIn(recurse), KilledBySignal(SIGSEGV), "crashed with SIGSEGV.*p.A.run");
}

} // namespace
} // namespace hunch::runtime
