#pragma once

#include "Datum.h"

#include <hunch/Builder.h>
#include <map>
#include <utility>

namespace scheme {

/// A static field in a class of its own. It holds null until it is defined.
struct Global {
  std::string name;
  hunch::FieldRef field;
  /// The program gives it only one value, which compiled code may take as a constant.
  bool isStable = false;
  bool isKnownDefined = false;
  /// It holds a primitive as a value, and the program cannot name it.
  bool isBuiltin = false;

  hunch::ClassFile build() const;
};

class Globals {
public:
  /// At a prompt nothing is known of what is to come. Otherwise `survey` sees all forms before any is compiled.
  explicit Globals(bool isInteractive) : isInteractive_(isInteractive) {}

  void survey(const Datum& form, bool isAtTop = true);
  bool isDefinedByProgram(const std::string& name) const { return writes_.contains(name); }
  bool mayBeDefined(const std::string& name) const { return isInteractive_ || isDefinedByProgram(name); }

  Global& named(const std::string& name) { return find(name, false); }
  Global& builtin(const std::string& name) { return find(name, true); }
  /// Those that have been made since the last call.
  std::vector<Global*> takeNew() { return std::exchange(new_, {}); }

private:
  Global& find(const std::string& name, bool isBuiltin);

  bool isInteractive_;
  std::map<std::string, int> writes_;
  std::map<std::pair<std::string, bool>, Global> all_;
  std::vector<Global*> new_;
};

/// A class's name, for reports, that is like `name` and unlike any other.
std::string uniqueClassName(const std::string& name);

} // namespace scheme
