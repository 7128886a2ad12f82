#pragma once

#include <cstdarg>
#include <cstdio>
#include <string_view>

namespace hunch {

/// How the program that hosts the VM takes part in its output and its failures. Set them before any thread starts.
struct HostHooks {
  /// Receives the VM's messages in place of standard output and standard error.
  int (*vfprintf)(std::FILE* stream, const char* format, va_list arguments) = nullptr;
  /// Runs when `fatal` has printed its message.
  void (*reportFatalError)(std::string_view message) = nullptr;
  /// Runs before the process ends because the VM has failed.
  void (*abort)() = nullptr;
};

HostHooks& hostHooks();

/// Writes a message of the VM's to `stream`, or gives it to the host. It takes no lock but the stream's.
void printMessage(std::FILE* stream, std::string_view text);

} // namespace hunch
