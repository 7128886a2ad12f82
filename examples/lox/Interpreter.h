#pragma once

#include "Emitter.h"

namespace lox {

/// The values are the exit statuses.
enum class Outcome { Done = 0, CompileError = 65, RuntimeError = 70 };

/// Runs one script after another, with the same globals.
class Interpreter {
public:
  /// With `showsPlaces`, a compile error is followed by its file, line and column.
  Interpreter(const std::vector<std::string>& flags, bool showsPlaces);

  Outcome run(std::string_view text, const std::string& path);
  void interrupt() { engine_.interrupt(); }

private:
  /// Returns the static methods that, called in turn, run the script.
  std::vector<hunch::MethodRef> define(const Function& script, const std::string& path, hunch::ClassUnit& code);
  void defineGlobals(const Unit& unit);

  hunch::Engine engine_;
  Definitions definitions_;
  bool showsPlaces_;
};

} // namespace lox
