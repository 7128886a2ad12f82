#pragma once

#include "Ast.h"

#include <hunch/Hunch.h>

namespace scheme {

/// The classes of runtime/. The build writes this function.
std::vector<hunch::ClassFile> runtimeClasses();

/// Compiles and runs forms, one at a time, and reports their errors on standard error.
class Interpreter {
public:
  /// `file` is what messages call the source.
  Interpreter(const std::vector<std::string>& flags, std::string file, bool isInteractive);

  /// Every form of a file must be surveyed before any runs. At a prompt, each is surveyed in its turn.
  void survey(const Datum& form) { globals_.survey(form); }
  /// False if it failed. At a prompt it prints the result.
  bool run(const Datum& form);
  /// Times a procedure for `hunch bench`.
  bool repeat(const Datum& call, const hunch::BenchRequest& request);

  void report(Position where, const std::string& message);
  void flush() { engine_.call<void>("scheme/Printer", "flushOutputPort"); }
  void interrupt() noexcept { engine_.interrupt(); }

private:
  bool compileAndUse(const Datum& form, const std::function<void(const hunch::Ref&)>& use);
  hunch::Ref instantiate(const Lambda& form, const std::string& file, hunch::ClassUnit& unit);
  void defineNewGlobals();
  void report(const hunch::GuestException& failure, Position form);

  hunch::Engine engine_;
  hunch::Function runForm_;
  std::string file_;
  bool isInteractive_;
  Globals globals_;
};

} // namespace scheme
