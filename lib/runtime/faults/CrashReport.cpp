// The process is broken when this runs, so it takes no lock and allocates nothing, prints each line at once, and gives
// up at a second fault or after a few seconds.

#include "runtime/faults/CrashReport.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/Processor.h"
#include "runtime/classes/Class.h"
#include "runtime/code/CodeCache.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/faults/ErrorCommands.h"
#include "runtime/faults/FaultHandlers.h"
#include "runtime/frames/InterpreterFrame.h"
#include "runtime/frames/StackTrace.h"
#include "runtime/threads/Thread.h"
#include "support/Flags.h"
#include "support/HostHooks.h"
#include "support/files/FileNames.h"
#include "support/files/OutputFile.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <execinfo.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace hunch::runtime {
namespace {

constexpr unsigned kSecondsForReport = 5;
constexpr int kMaxJavaFrames = 64;
constexpr int kMaxNativeFrames = 32;
constexpr size_t kSignalStackBytes = size_t{64} * 1024;

std::atomic<pid_t> reportingThread = 0;
std::atomic<int> reportedSignal = 0;
std::atomic<bool> isReportDone = false;

struct Settings {
  std::string errorFile;
  ErrorCommands commands;
  bool dumpsCore;
};

std::atomic<const Settings*> settings = nullptr;
/// Where the report goes: standard error, and -XX:ErrorFile if that could be created.
int outputs[] = {STDERR_FILENO, -1};
/// Standard error has had it already.
std::string_view fatalMessage;

template <class... Values>
void print(fmt::format_string<Values...> format, Values&&... values) {
  char text[512];
  const char* end = fmt::format_to_n(text, sizeof text, format, std::forward<Values>(values)...).out;
  for (const int output : outputs) [[maybe_unused]]
    const ssize_t written = write(output, text, end - text);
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
  if (method.code())
    print("({}:{}) bci {}, tier {}\n", method.revision->file->sourceFile, method.code()->lineAt(entry.bci), entry.bci,
          entry.tier);
  else
    print("(Native Method)\n");
}

bool isGuestReturnAddress(CodeCache& cache, uintptr_t address) {
  const auto* pointer = reinterpret_cast<const void*>(address);
  const Stubs& stubs = cache.stubs();
  return cache.find(address) || pointer == stubs.interpreterReturn || pointer == stubs.enterReturn ||
         pointer == stubs.deoptimizeOnReturn || pointer == stubs.coroutines.returnToBase;
}

/// If the signal hit guest code, whose frame is not anchored, prints that frame and anchors its caller.
void printUnanchoredFrame(Thread& thread, const InterruptedRegisters& registers) {
  if (const CompiledCode* code = thread.engine().codeCache().find(registers.pc)) {
    print("  in ");
    printName(code->method());
    print(", tier {}, compilation {}, at offset {:#x}\n", code->tier, code->compileId,
          registers.pc - reinterpret_cast<uintptr_t>(code->memory.data()));
    // LLVM builds a frame only on the paths that need one. On the others, the frame pointer is still the caller's.
    if (registers.bareReturnSlot && isGuestReturnAddress(thread.engine().codeCache(), *registers.bareReturnSlot)) {
      thread.anchor = {registers.fp, registers.bareReturnSlot + 1};
      return;
    }
  } else if (registers.isInInterpreterFrame && registers.fp != thread.anchor.fp) {
    print("  in ");
    printName(InterpreterFrame::at(registers.fp).method());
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
  const int count = backtrace(frames, kMaxNativeFrames);
  for (const int output : outputs) backtrace_symbols_fd(frames, count, output);
}

void unblock(int signal) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
}

void limitTime() {
  struct sigaction action = {};
  action.sa_handler = [](int) { dieOfSignal(reportedSignal); };
  sigaction(SIGALRM, &action, nullptr);
  unblock(SIGALRM);
  alarm(kSecondsForReport);
}

void endReport() {
  alarm(0);
  isReportDone = true;
  const Settings* given = settings;
  if (given) given->commands.run();
  if (const auto hook = hostHooks().abort) hook();
  if (given && !given->dumpsCore) _exit(1);
}

[[noreturn]] void abandonReport() {
  if (!isReportDone) {
    print("\n(the rest cannot be read)\n");
    // The guest's frames are the likely cause, so the native ones are still worth one try.
    static std::atomic_flag hasRetried;
    if (!hasRetried.test_and_set()) printNativeFrames();
    endReport();
  }
  dieOfSignal(reportedSignal);
}

/// `fatal` aborts next. The report comes first, since a host's handler of SIGABRT may not return.
void reportFatalError(std::string_view message) {
  fatalMessage = message;
  ucontext_t context = {};
  getcontext(&context);
  reportCrash(SIGABRT, {}, context);
}

} // namespace

void installCrashReport() {
  hostHooks().reportFatalError = reportFatalError;
  installCrashHandlers();
}

void configureCrashReport(const Flags& flags) {
  if (flags.ErrorFile.empty() && flags.OnError.empty() && flags.CreateCoredumpOnCrash) return;
  settings = new Settings{expandProcessId(flags.ErrorFile), {"OnError", flags.OnError}, flags.CreateCoredumpOnCrash};
}

void reportCrash(int signal, const siginfo_t& info, const ucontext_t& context) {
  pid_t reporter = 0;
  if (!reportingThread.compare_exchange_strong(reporter, gettid())) {
    while (reporter != gettid()) pause();
    abandonReport();
  }
  reportedSignal = signal;
  limitTime();
  if (const Settings* given = settings; given && !given->errorFile.empty())
    outputs[1] = open(given->errorFile.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (outputs[1] >= 0) writeFully(outputs[1], fatalMessage);

  const InterruptedRegisters registers = registersOf(&context);
  print("\nhunch: crashed with SIG{} at pc {:#x}", sigabbrev_np(signal), registers.pc);
  if (info.si_code > 0 && (signal == SIGSEGV || signal == SIGBUS)) print(", accessing {}", info.si_addr);
  print("\n");
  if (Thread* thread = Thread::current()) printGuestState(*thread, registers);
  printNativeFrames();
  endReport();
}

bool isReportingCrash() { return reportingThread != 0 && !isReportDone && reportingThread == gettid(); }

void dieOfSignal(int signal) {
  // Not through sigaction, which libjsig intercepts. To the kernel, all zeroes are the default action.
  constexpr uint64_t kDefaultAction[4] = {};
  syscall(SYS_rt_sigaction, signal, &kDefaultAction, nullptr, NSIG / 8);
  unblock(signal);
  raise(signal);
  _exit(128 + signal);
}

SignalStack::SignalStack() {
  unblockFaults();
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
