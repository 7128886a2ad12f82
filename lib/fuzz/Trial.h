#pragma once

#include "bytecode/Assembler.h"
#include "lab/Process.h"
#include "lab/Toolchain.h"

#include <optional>

// Runs one program two ways, and says how the results differ.
namespace hunch::fuzz {

using lab::Words;

struct Fault {
  bool isHang = false;
  /// To follow a subject: "timed out after 60 s".
  std::string description;
};

/// Compares the exit status and standard output.
std::optional<Fault> findFault(const lab::Outcome& reference, const lab::Outcome& actual);

Words operator+(Words first, const Words& second);

/// `hunch run`, or the toolchain's own VM, with these words after it.
lab::Command hunchRun(const lab::Toolchain& toolchain, const Words& arguments);

/// Writes the program's classes into `folder`, and returns the command that runs them in HotSpot's interpreter.
Expected<lab::Command> prepareHotSpotRun(const lab::Toolchain& toolchain, const bytecode::Assembly& program,
                                         const std::string& folder);

/// Starts a comment in which a saved program gives the options that it fails with.
inline constexpr std::string_view kFailsWith = "; Fails with: ";

/// A temporary folder that goes when this does.
class ScratchFolder {
public:
  explicit ScratchFolder(std::string path) : path_(std::move(path)) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string operator/(std::string_view name) const { return std::string(path_).append("/").append(name); }

private:
  std::string path_;
};

} // namespace hunch::fuzz
