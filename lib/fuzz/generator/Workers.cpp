#include "fuzz/generator/Workers.h"

#include "fuzz/generator/AssemblyText.h"

namespace hunch::fuzz {

namespace {

constexpr std::string_view kPasses = "(Ljava/lang/Object;)Ljava/lang/Object;";

std::string callOf(std::string_view name) { return fmt::format("invokevirtual hunch/Coroutine.{}{}", name, kPasses); }

/// Makes the workers, and starts each. On another JVM they are threads, which could not run during a class initializer.
std::string writeSetUp(int count) {
  std::string body = fmt::format("iconst {}|anewarray Worker|putstatic all [LWorker;", count);
  for (int index = 0; index < count; ++index)
    body += fmt::format("|getstatic all [LWorker;|iconst {}|new Worker|dup|invokespecial <init>()V|dup|"
                        "putstatic running LWorker;|dup|aconst_null|{}|pop|aastore",
                        index, callOf("resume"));
  return method("static setUp()V", lines(body + "|return"));
}

/// A worker yields null between two calls of `run`, and itself within one. A step ends the call under way, and leaves
/// the next at its first pause. One step in `period` starts with an exception.
std::string writeStep(int count, int period) {
  const std::string resume = "aload_1|aconst_null|" + callOf("resume");
  return method(
      "static step(I)V",
      lines(fmt::format("getstatic all [LWorker;|ifnonnull ready|invokestatic setUp()V|ready:|"
                        "iload_0|putstatic iteration I|getstatic all [LWorker;|iload_0|iconst {0}|irem|aaload|"
                        "dup|astore_1|putstatic running LWorker;|iload_0|iconst {1}|irem|ifne finish|"
                        "aload_1|new java/lang/RuntimeException|dup|"
                        "invokespecial java/lang/RuntimeException.<init>()V|"
                        "invokevirtual hunch/Coroutine.resumeThrowing(Ljava/lang/Throwable;)Ljava/lang/Object;|"
                        "pop|finish:|{2}|ifnonnull finish|{2}|pop|return",
                        count, period, resume)));
}

} // namespace

std::string Workers::writeClasses() {
  if (!isActive_) return {};
  const int count = dice_.between(1, 3);
  const int nesting = dice_.among({0, 0, 1, 2});
  const std::string leave = nesting == 0 ? fmt::format("invokestatic hunch/Coroutine.yield{}", kPasses)
                                         : "getstatic running LWorker;|swap|" + callOf("suspend");

  // The argument counts the coroutines that are still to be nested, as the length of an array.
  const std::string nest =
      fmt::format("aload_1|ifnonnull counted|iconst {}|newarray int|astore_1|counted:|"
                  "aload_1|checkcast [I|arraylength|dup|istore_2|ifeq again|"
                  "new Worker|dup|invokespecial <init>()V|iload_2|iconst_1|isub|newarray int|{}|areturn",
                  nesting, callOf("resume"));
  const std::string work =
      fmt::format("again:|aconst_null|{}|pop|getstatic iteration I|invokestatic Main.run(I)V|ran:|"
                  "goto again|thrown:|invokestatic Main.noteThrown(Ljava/lang/Object;)V|goto again|"
                  ".catch java/lang/RuntimeException from again to ran using thrown",
                  leave);

  return "\n.class Worker\n.super hunch/Coroutine\n.field static all [LWorker;\n.field static running LWorker;\n"
         ".field static iteration I\n" +
         writeSetUp(count) + method("<init>()V", lines("aload_0|invokespecial hunch/Coroutine.<init>()V|return")) +
         method(fmt::format("protected run{}", kPasses), lines(nest + "|" + work)) +
         method("static pause()V", lines(fmt::format("getstatic running LWorker;|{}|pop|return", leave))) +
         writeStep(count, dice_.among({7, 97, 1201}));
}

} // namespace hunch::fuzz
