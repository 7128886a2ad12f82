#pragma once

#include "bytecode/EscapedNames.h"
#include "bytecode/ModifiedUtf8.h"
#include "hunch/Errors.h"
#include "support/Error.h"

// The host speaks standard UTF-8 and throws. The engine speaks modified UTF-8 and returns Expected.
namespace hunch::api {

inline std::string toGuestText(std::string_view text) {
  std::optional<std::string> modified = bytecode::fromStandardUtf8(text);
  if (!modified) throw UsageError("Text must be UTF-8, and this is not: " + std::string(text.substr(0, 60)));
  return *std::move(modified);
}

inline std::string toMethodName(std::string_view name) { return bytecode::escapeName(toGuestText(name), true); }
/// For a field or a local.
inline std::string toVariableName(std::string_view name) { return bytecode::escapeName(toGuestText(name), false); }

[[noreturn]] inline void refuse(std::string_view message) { throw UsageError(bytecode::toStandardUtf8(message)); }

template <class T>
T orRefuse(Expected<T> result) {
  if (!result) throw UsageError(result.error().message);
  return *std::move(result);
}

inline void orRefuse(const Expected<void>& result) {
  if (!result) throw UsageError(result.error().message);
}

} // namespace hunch::api
