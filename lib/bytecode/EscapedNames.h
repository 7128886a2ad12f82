#pragma once

// A class file cannot have an empty name, or one with any of `. ; [ / < >`, and other languages have those. Such a name
// is escaped as the JVM's dynamic languages usually do it: `list->string` becomes `\=list-\_string`.

#include <string>
#include <string_view>

namespace hunch::bytecode {

/// Any other name, and those of the two initializers, stay as they are. Fields and locals may have `<` and `>`.
std::string escapeName(std::string_view name, bool isOfMethod);

/// A name that differs from the given one, which is a valid one, and yet is shown as it is.
std::string nameOfPart(std::string_view name, size_t number);

/// The name to show.
std::string unescapeName(std::string_view name);

} // namespace hunch::bytecode
