#pragma once

#include "support/Flags.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace hunch::jdk {

/// What -ea, -da, -esa and -dsa say. Names have dots.
struct AssertionOptions {
  struct Rule {
    std::string name;
    bool isEnabled;
  };

  bool isEnabledFor(std::string_view className, bool isBoot) const;

  std::vector<Rule> classes;  ///< A later rule overrides an earlier.
  std::vector<Rule> packages; ///< Likewise. A rule covers subpackages, and an empty name is the unnamed package.
  bool userDefault = false;
  bool systemDefault = false;
};

/// An agent to load at the start.
struct AgentOption {
  std::string library; ///< A path, or the name of one of the JDK's or the system's.
  bool isPath = false;
  std::optional<std::string> options;
};

/// The options of a VM: those of its engine, and those that the class library acts on.
struct Options {
  Flags flags;
  std::map<std::string, std::string> properties;
  AssertionOptions assertions;
  std::vector<std::string> arguments; ///< As RuntimeMXBean.getInputArguments shows them.
  std::vector<AgentOption> agents;
  bool runsFinalizers = true; ///< Off under --finalization=disabled.
  bool startsManagementServer = false;
  bool enablesPreview = false;
  bool keepsEvents = false;               ///< For an embedder to take.
  void (*exitHook)(int status) = nullptr; ///< From the `exit` option of JNI_CreateJavaVM.

  bool isFromLauncher() const { return properties.contains("sun.java.launcher"); }
};

/// Reads JAVA_TOOL_OPTIONS, then `given`, then _JAVA_OPTIONS.
Expected<Options> parseOptions(std::span<const std::string> given, bool ignoreUnrecognized);

} // namespace hunch::jdk
