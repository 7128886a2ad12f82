// The commands of `jcmd`.
#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/boot/Installation.h"
#include "jdk/threads/ThreadDump.h"
#include "jdk/tools/Commands.h"
#include "jdk/tools/HeapDump.h"
#include "jdk/tools/Histogram.h"
#include "runtime/classes/Classes.h"
#include "support/ParseSize.h"
#include "support/files/FileNames.h"
#include "support/options/OptionFiles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hunch::jdk {

namespace {

using Result = Expected<std::string>;

/// The words after a command's name.
struct Invocation {
  Thread& thread;
  std::map<std::string, std::string, std::less<>> options; ///< By "-name".
  std::vector<std::string> operands;

  std::string value(std::string_view option) const {
    return options.contains(option) ? options.find(option)->second : "false";
  }
  bool has(std::string_view option) const { return value(option) != "false"; }
};

struct Command {
  std::string_view name;
  std::string_view options;  ///< Spaces separate them.
  std::string_view operands; ///< For the help. Those in brackets may be left out.
  std::string_view help;
  Result (*run)(const Invocation&);
};

Result help(const Invocation& call);

Result resultOfCall(Thread& thread) {
  return thread.hasException() ? Result(Error{describeThrowable(thread.takeException())}) : "";
}

std::string property(const std::string& name) {
  const auto found = jvm().options.properties.find(name);
  return found == jvm().options.properties.end() ? "" : found->second;
}

Result commandLine(const Invocation&) {
  return fmt::format(
      "VM Arguments:\njvm_args: {}\njava_command: {}\njava_class_path (initial): {}\nLauncher Type: {}\n",
      fmt::join(jvm().options.arguments, " "), property("sun.java.command"), property("java.class.path"),
      jvm().options.isFromLauncher() ? property("sun.java.launcher") : "generic");
}

Result heapInfo(const Invocation& call) {
  const heap::Heap& heap = call.thread.engine().heap();
  return fmt::format(" heap   total {}K, used {}K, max {}K\n", heap.capacityBytes() / kKiB, heap.usedBytes() / kKiB,
                     heap.maxBytes() / kKiB);
}

Result heapDump(const Invocation& call) {
  constexpr size_t kHighestLevel = 9;
  const size_t level = call.has("-gz") ? parseSize(call.value("-gz")).value_or(SIZE_MAX) : 0;
  if (level > kHighestLevel) return Error{"Compression level out of range (1-9): " + call.value("-gz")};
  llvm::StringRef path = call.operands[0];
  path.consume_front("filename=");
  return dumpHeapAndReport(call.thread,
                           {expandProcessId(path), !call.has("-all"), call.has("-overwrite"), static_cast<int>(level)});
}

/// The library writes it, virtual threads included.
Result dumpThreadsToFile(const Invocation& call) {
  constexpr std::string_view kDumper = "jdk/internal/vm/ThreadDumper";
  Thread& thread = call.thread;
  if (!runtime::tryLoadClass(thread, thread.engine().bootLoader(), kDumper) && !thread.hasException())
    return Error{"Thread.dump_to_file needs a JDK with virtual threads"};
  const Handle path(thread, newPlatformString(thread, expandProcessId(call.operands[0])));
  return textOfBytes(thread,
                     callStatic(thread, kDumper, call.value("-format") == "json" ? "dumpThreadsToJson" : "dumpThreads",
                                "(Ljava/lang/String;Z)[B", {path, call.has("-overwrite")}));
}

Result loadAgent(const Invocation& call) {
  const std::string& path = call.operands[0];
  const std::optional<std::string> options = call.operands.size() > 1 ? std::optional(call.operands[1]) : std::nullopt;
  if (!hasExtension(path, ".jar")) return attachAgent(call.thread, {path, true, options});
  return attachAgent(call.thread, {"instrument", false, options ? path + '=' + *options : path});
}

constexpr Command kCommands[] = {
    {"GC.class_histogram", "-all -parallel", "", "Counts the objects of each class.",
     [](const Invocation& call) -> Result { return describeHeapByClass(call.thread, !call.has("-all")); }},
    {"GC.heap_dump", "-all -gz -overwrite -parallel", "FILE", "Writes the heap in HPROF.", heapDump},
    {"GC.heap_info", "", "", "Prints the size of the heap.", heapInfo},
    {"GC.run", "", "", "Makes a full collection.",
     [](const Invocation& call) -> Result {
       jvm().tiers.collectOnRequest(call.thread);
       return "";
     }},
    {"GC.run_finalization", "", "", "Calls System.runFinalization.",
     [](const Invocation& call) {
       callStatic(call.thread, "java/lang/System", "runFinalization", "()V");
       return resultOfCall(call.thread);
     }},
    {"JVMTI.agent_load", "", "FILE [OPTIONS]", "Loads a Java agent or a native one.", loadAgent},
    {"ManagementAgent.start_local", "", "", "Starts JMX for tools on this machine.",
     [](const Invocation& call) {
       callManagementAgent(call.thread, "startLocalManagementAgent");
       return resultOfCall(call.thread);
     }},
    {"Thread.dump_to_file", "-format -overwrite", "FILE",
     "Writes all threads, virtual ones too, as plain text or as json.", dumpThreadsToFile},
    {"Thread.print", "-e -l", "", "Prints the platform threads with their stacks, and any deadlocks.",
     [](const Invocation& call) -> Result { return dumpThreads(call.thread, call.has("-l")); }},
    {"VM.command_line", "", "", "Prints the command line.", commandLine},
    {"VM.flags", "-all", "", "Prints the flags that are not at their defaults, or all.",
     [](const Invocation& call) -> Result {
       return (call.has("-all") ? describeFlags : describeChangedFlags)(jvm().options.flags) + '\n';
     }},
    {"VM.system_properties", "", "", "Prints the system properties.",
     [](const Invocation& call) { return serializeProperties(call.thread, false); }},
    {"VM.uptime", "", "", "Prints how long the VM has run.",
     [](const Invocation&) -> Result {
       return fmt::format("{:.3f} s\n",
                          std::chrono::duration<double>(std::chrono::steady_clock::now() - jvm().startTime).count());
     }},
    {"VM.version", "", "", "Prints the versions of the VM and of the JDK.",
     [](const Invocation&) -> Result {
       return fmt::format("{} version {}\nJDK {}\n", property("java.vm.name"), property("java.vm.version"),
                          versionOfJdk(jvm().jdkHome));
     }},
    {"help", "-all", "[COMMAND]", "Lists the commands, or describes one.", help},
};

Expected<const Command*> findCommand(std::string_view name) {
  const auto* found = std::ranges::find(kCommands, name, &Command::name);
  if (found != std::end(kCommands)) return found;
  return Error{fmt::format("Hunch does not support the diagnostic command {}; `help` lists those that it has", name)};
}

std::string syntaxOf(const Command& command) {
  std::string text(command.name);
  for (const llvm::StringRef option : llvm::split(command.options, ' '))
    text += option.empty() ? "" : " [" + option.str() + "]";
  return command.operands.empty() ? text : fmt::format("{} {}", text, command.operands);
}

Result help(const Invocation& call) {
  if (!call.operands.empty()) {
    const Expected<const Command*> command = findCommand(call.operands[0]);
    if (!command) return command.error();
    return fmt::format("{}\n{}\n\nSyntax: {}\n", (*command)->name, (*command)->help, syntaxOf(**command));
  }
  std::string text = "The following commands are available:\n";
  for (const Command& command : kCommands) text += fmt::format("{}\n", command.name);
  return text + "\nFor more information about a specific command use 'help <command>'.\n";
}

} // namespace

Result runDiagnosticCommand(Thread& thread, std::string_view line) {
  const Expected<std::vector<std::string>> words = splitOptions(line, "the command");
  if (!words) return words.error();
  const Expected<const Command*> found = findCommand(words->empty() ? "help" : words->front());
  if (!found) return found.error();
  const Command& command = **found;
  Invocation call{thread};
  for (const llvm::StringRef word : llvm::drop_begin(*words, words->empty() ? 0 : 1)) {
    const auto [name, value] = word.split('=');
    if (!word.starts_with("-"))
      call.operands.push_back(word.str());
    else if (llvm::is_contained(llvm::split(command.options, ' '), name))
      call.options[name.str()] = value;
    else
      return Error{fmt::format("Unknown argument '{}'. Syntax: {}", word.str(), syntaxOf(command))};
  }
  const size_t most = command.operands.empty() ? 0 : 1 + std::ranges::count(command.operands, ' ');
  if (call.operands.size() > most || call.operands.size() + std::ranges::count(command.operands, '[') < most)
    return Error{"Syntax: " + syntaxOf(command)};
  return command.run(call);
}

void callManagementAgent(Thread& thread, std::string_view name) {
  if (loadModule(thread, "jdk.management.agent")) callStatic(thread, "jdk/internal/agent/Agent", name, "()V");
}

} // namespace hunch::jdk
