#include "bare/RunProgram.h"

#include <gmock/gmock.h>

namespace hunch::bare {
namespace {

using testing::HasSubstr;

struct Outcome {
  int status;
  std::string output;
  std::string errors; ///< Or why the program was refused, with status -1.
};

Outcome run(std::string_view text, const std::vector<std::string>& arguments = {}) {
  const Expected<bytecode::Assembly> program = bytecode::assemble(text, "Test.hasm");
  if (!program) return {-1, "", program.error().message};
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const Expected<int> status = runProgram(Flags(), *program, arguments);
  const std::string output = testing::internal::GetCapturedStdout();
  const std::string errors = testing::internal::GetCapturedStderr();
  return status ? Outcome{*status, output, errors} : Outcome{-1, output, status.error().message};
}

TEST(RunProgram, PassesArgumentsToMain) {
  const Outcome outcome = run(R"(.class Echo
    .method static main([Ljava/lang/String;)V
      getstatic java/lang/System.out Ljava/io/PrintStream;
      aload_0
      iconst_1
      aaload
      invokevirtual java/io/PrintStream.println(Ljava/lang/Object;)V
      return
    .end)",
                              {"first", "\u00e9\U0001F600"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "\u00e9\U0001F600\n");
  EXPECT_EQ(outcome.errors, "");
}

TEST(RunProgram, ReportsAnUncaughtExceptionWithItsCause) {
  const Outcome outcome = run(R"(.class Main
    .method static main()V
      invokestatic Doomed.run()V
      return
    .end
    .class Doomed
    .method static <clinit>()V
      iconst_1
      iconst_0
      idiv
      return
    .end
    .method static run()V
      return
    .end)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.errors, "Exception in thread \"main\" java.lang.ExceptionInInitializerError\n"
                            "\tat Main.main(Test.hasm:3)\n"
                            "Caused by: java.lang.ArithmeticException: / by zero\n"
                            "\tat Doomed.<clinit>(Test.hasm:10)\n"
                            "\t... 1 more\n");
}

TEST(RunProgram, NamesWhatThePlatformLacks) {
  const Outcome outcome = run(".class Main\n.method static main()V\nnew java/util/TreeMap\nreturn\n.end");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("NoClassDefFoundError: java/util/TreeMap"));
}

TEST(RunProgram, RefusesAProgramThatCannotStart) {
  EXPECT_THAT(run(".class Main").errors, HasSubstr("static method main"));
  EXPECT_THAT(run(".class Main\n.method static main(I)V\nreturn\n.end").errors, HasSubstr("no static method main"));
  EXPECT_THAT(run(".class java/lang/Math\n.method static main()V\nreturn\n.end").errors,
              HasSubstr("java/lang/Math, which is a class of the bare platform"));
}

} // namespace
} // namespace hunch::bare
