#pragma once

#include "support/Flags.h"

#include <map>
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

/// The options of a VM: those of its engine, and those that the class library acts on.
struct Options {
  Flags flags;
  std::map<std::string, std::string> properties;
  AssertionOptions assertions;
  std::vector<std::string> arguments; ///< As RuntimeMXBean.getInputArguments shows them.
  bool handlesSignals = true;         ///< Off under -Xrs.
  bool enablesPreview = false;
  bool keepsEvents = false;               ///< For an embedder to take.
  void (*exitHook)(int status) = nullptr; ///< From the `exit` option of JNI_CreateJavaVM.

  bool isFromLauncher() const { return properties.contains("sun.java.launcher"); }
};

/// Reads JAVA_TOOL_OPTIONS, then `given`, then _JAVA_OPTIONS.
Expected<Options> parseOptions(std::span<const std::string> given, bool ignoreUnrecognized);

} // namespace hunch::jdk
