#pragma once

#include "jdk/Guest.h"
#include "jdk/boot/Options.h"

// What tools can ask of a running VM. No function here leaves an exception pending, unless it says so.
namespace hunch::jdk {

/// An operation of the attach protocol, which has three arguments. Returns the text for the tool.
Expected<std::string> runAttachOperation(Thread& thread, const std::string& name,
                                         std::span<const std::string> arguments);

/// A line of `jcmd`, such as "Thread.print -l".
Expected<std::string> runDiagnosticCommand(Thread& thread, std::string_view line);

/// Calls a static method of the JDK's JMX agent, such as "startAgent". It may leave an exception pending.
void callManagementAgent(Thread& thread, std::string_view name);

/// The text in the byte array that a static method of the library gives, or else the exception that is pending.
Expected<std::string> textOfBytes(Thread& thread, Value bytes);

/// The system properties, or else those for agents, in the format of a file of properties.
Expected<std::string> serializeProperties(Thread& thread, bool areForAgents);

/// Loads an agent, and reports its status.
Expected<std::string> attachAgent(Thread& thread, const AgentOption& agent);

} // namespace hunch::jdk
