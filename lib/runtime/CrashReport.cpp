// The process is broken when this runs, so it takes no lock and allocates nothing, prints each line at once, and gives
// up at a second fault or after a few seconds.

#include "runtime/CrashReport.h"

#include "bytecode/ClassFile.h"
#include "runtime/Class.h"
#include "runtime/CodeCache.h"
#include "runtime/CompiledCode.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/InterpreterFrame.h"
#include "runtime/Processor.h"
#include "runtime/StackTrace.h"
#include "runtime/Thread.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <execinfo.h>
#include <fmt/format.h>
#include <unistd.h>

namespace hunch::runtime {
namespace {

constexpr int kFatalSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
constexpr unsigned kSecondsForReport = 5;
constexpr int kMaxJavaFrames = 64;
constexpr int kMaxNativeFrames = 32;
constexpr size_t kSignalStackBytes = size_t{64} * 1024;

struct sigaction previousActions[NSIG];
std::atomic<pid_t> reportingThread = 0;
std::atomic<int> reportedSignal = 0;

template <class... Values>
void print(fmt::format_string<Values...> format, Values&&... values) {
  char text[512];
  const char* end = fmt::format_to_n(text, sizeof text, format, std::forward<Values>(values)...).out;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, end - text);
}

void printName(const Method& method) {
  char name[400];
  const std::string_view holder = method.holder->name.substr(0, sizeof name);
  std::ranges::replace_copy(holder, name, '/', '.');
  print("{}.{}", std::string_view(name, holder.size()), method.name);
}

void printActivation(const StackTraceEntry& entry) {
  const Method& method = *entry.method;
  print("  at ");
  printName(method);
  if (method.code)
    print("({}:{}) bci {}, tier {}\n", method.holder->file->sourceFile, method.code->lineAt(entry.bci), entry.bci,
          entry.tier);
  else
    print("(Native Method)\n");
}

bool isGuestReturnAddress(CodeCache& cache, uintptr_t address) {
  const auto* pointer = reinterpret_cast<const void*>(address);
  const Stubs& stubs = cache.stubs();
  return cache.find(address) || pointer == stubs.interpreterReturn || pointer == stubs.enterReturn ||
         pointer == stubs.deoptimizeOnReturn;
}

/// If the signal hit guest code, whose frame is not anchored, prints that frame and anchors its caller.
void printUnanchoredFrame(Thread& thread, const InterruptedRegisters& registers) {
  if (const CompiledCode* code = thread.engine().codeCache().find(registers.pc)) {
    print("  in ");
    printName(*code->method);
    print(", tier {}, compilation {}, at offset {:#x}\n", code->tier, code->compileId,
          registers.pc - reinterpret_cast<uintptr_t>(code->memory.data()));
    // LLVM builds a frame only on the paths that need one. On the others, the frame pointer is still the caller's.
    if (registers.bareReturnSlot && isGuestReturnAddress(thread.engine().codeCache(), *registers.bareReturnSlot)) {
      thread.anchor = {registers.fp, registers.bareReturnSlot + 1};
      return;
    }
  } else if (registers.isInInterpreterFrame && registers.fp != thread.anchor.fp) {
    print("  in ");
    printName(*InterpreterFrame::at(registers.fp).method);
    print(", tier 0\n");
  } else {
    return;
  }
  thread.anchor = {reinterpret_cast<uintptr_t*>(registers.fp[0]), registers.fp + 2};
}

void printGuestState(Thread& thread, const InterruptedRegisters& registers) {
  if (const Method* method = thread.engine().executor().compiling()) {
    print("Being compiled: ");
    printName(*method);
    print("{}\n", method->descriptor);
  }
  print("Java frames:\n");
  printUnanchoredFrame(thread, registers);
  int count = 0;
  walkActivations(thread, [&count](const StackTraceEntry& entry) {
    printActivation(entry);
    return ++count < kMaxJavaFrames;
  });
  if (count == kMaxJavaFrames) print("  ...\n");
}

void printNativeFrames() {
  print("Native frames:\n");
  void* frames[kMaxNativeFrames];
  backtrace_symbols_fd(frames, backtrace(frames, kMaxNativeFrames), STDERR_FILENO);
}

[[noreturn]] void passSignalOn() {
  const int number = reportedSignal;
  sigaction(number, &previousActions[number], nullptr);
  raise(number);
  _exit(128 + number);
}

void limitTime() {
  struct sigaction action = {};
  action.sa_handler = [](int) { passSignalOn(); };
  sigaction(SIGALRM, &action, nullptr);
  sigset_t alarmOnly;
  sigemptyset(&alarmOnly);
  sigaddset(&alarmOnly, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &alarmOnly, nullptr);
  alarm(kSecondsForReport);
}

void report(int number, siginfo_t* info, void* context) {
  pid_t reporter = 0;
  if (!reportingThread.compare_exchange_strong(reporter, gettid())) {
    while (reporter != gettid()) pause();
    print("\n(the rest cannot be read)\n");
    // The guest's frames are the likely cause, so the native ones are still worth one try.
    static std::atomic_flag hasRetried;
    if (!hasRetried.test_and_set()) printNativeFrames();
    passSignalOn();
  }
  reportedSignal = number;
  limitTime();

  const InterruptedRegisters registers = registersOf(context);
  print("\nhunch: crashed with SIG{} at pc {:#x}", sigabbrev_np(number), registers.pc);
  if (info->si_code > 0 && (number == SIGSEGV || number == SIGBUS)) print(", accessing {}", info->si_addr);
  print("\n");
  if (Thread* thread = Thread::current()) printGuestState(*thread, registers);
  printNativeFrames();
  passSignalOn();
}

} // namespace

void installCrashReport() {
  static std::atomic_flag isInstalled;
  if (isInstalled.test_and_set()) return;
  struct sigaction action = {};
  action.sa_sigaction = report;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int number : kFatalSignals) sigaction(number, &action, &previousActions[number]);
}

SignalStack::SignalStack() {
  stack_t stack = {};
  if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
  memory_ = std::make_unique_for_overwrite<char[]>(kSignalStackBytes);
  stack = {.ss_sp = memory_.get(), .ss_flags = 0, .ss_size = kSignalStackBytes};
  sigaltstack(&stack, nullptr);
}

SignalStack::~SignalStack() {
  const stack_t none = {.ss_flags = SS_DISABLE};
  if (memory_) sigaltstack(&none, nullptr);
}

} // namespace hunch::runtime
