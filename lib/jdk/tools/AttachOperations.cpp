#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/threads/ThreadDump.h"
#include "jdk/tools/Commands.h"
#include "jdk/tools/HeapDump.h"
#include "jdk/tools/Histogram.h"
#include "support/ParseSize.h"
#include "support/files/OutputFile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hunch::jdk {

namespace {

using Arguments = std::span<const std::string>;

Expected<std::string> inspectHeap(Thread& thread, Arguments arguments) {
  std::string table = describeHeapByClass(thread, arguments[0] != "-all");
  if (arguments[1].empty()) return table;
  OutputFile file;
  if (auto opened = file.open(arguments[1], "file", table); !opened) return opened.error();
  return fmt::format("Heap inspection file created: {}\n", arguments[1]);
}

Expected<std::string> dumpHeapForTool(Thread& thread, Arguments arguments) {
  constexpr size_t kHighestLevel = 9;
  if (arguments[0].empty()) return Error{"No dump file specified"};
  const size_t level = arguments[2].empty() ? 0 : parseSize(arguments[2]).value_or(SIZE_MAX);
  if (level > kHighestLevel) return Error{"Compression level out of range (1-9): " + arguments[2]};
  return dumpHeapAndReport(
      thread, {.path = arguments[0], .onlyLive = arguments[1] != "-all", .gzipLevel = static_cast<int>(level)});
}

Object* fillAgentProperties(Thread& thread, const Handle& properties) {
  const Options& options = jvm().options;
  const auto command = options.properties.find("sun.java.command");
  for (const auto& [name, value] : {std::pair<std::string, std::string>{
                                        "sun.java.command", command == options.properties.end() ? "" : command->second},
                                    {"sun.jvm.flags", ""},
                                    {"sun.jvm.args", fmt::to_string(fmt::join(options.arguments, " "))}}) {
    const Handle key(thread, newString(thread, name));
    const Handle text(thread, newPlatformString(thread, value));
    callVirtual(thread, "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;",
                {properties, key, text});
  }
  return properties;
}

} // namespace

Expected<std::string> textOfBytes(Thread& thread, Value bytes) {
  if (thread.hasException()) return Error{describeThrowable(thread.takeException())};
  Array& array = *bytes.asObject()->asArray();
  return std::string(array.data<char>(), array.length());
}

Expected<std::string> serializeProperties(Thread& thread, bool areForAgents) {
  return textOfBytes(thread,
                     callStatic(thread, "jdk/internal/vm/VMSupport",
                                areForAgents ? "serializeAgentPropertiesToByteArray" : "serializePropertiesToByteArray",
                                "()[B"));
}

Expected<std::string> attachAgent(Thread& thread, const AgentOption& agent) {
  const Expected<int> status = jvm().agents.attach(thread, agent);
  return status ? Expected<std::string>(fmt::format("return code: {}\n", *status)) : status.error();
}

Expected<std::string> runAttachOperation(Thread& thread, const std::string& name, Arguments arguments) {
  if (name == "jcmd") return runDiagnosticCommand(thread, arguments[0]);
  if (name == "threaddump") return dumpThreads(thread, arguments[0].find('l') != std::string::npos);
  if (name == "inspectheap") return inspectHeap(thread, arguments);
  if (name == "dumpheap") return dumpHeapForTool(thread, arguments);
  if (name == "properties" || name == "agentProperties") return serializeProperties(thread, name != "properties");
  if (name == "load") return attachAgent(thread, {arguments[0], arguments[1] == "true", arguments[2]});
  if (name == "printflag")
    return optionFor(jvm().options.flags, arguments[0]).value_or(fmt::format("no such flag '{}'", arguments[0])) + '\n';
  return Error{fmt::format("Hunch does not support the attach operation {}", name)};
}

void addAttachNatives(Natives& natives) {
  natives.of("jdk/internal/vm/VMSupport").add<fillAgentProperties>("initAgentProperties");
}

} // namespace hunch::jdk
