#include "support/TrapReason.h"

#include <atomic>
#include <mutex>
#include <string>

namespace hunch {

namespace {

/// Never freed, since a compiler thread may outlive the static destructors.
std::array<const std::string*, kMostTrapReasons> addedNames;
std::atomic<size_t> reasonCount = kTrapReasonCount;

} // namespace

std::optional<TrapReason> addTrapReason(std::string_view name) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (const std::optional<TrapReason> known = parseTrapReason(name)) return known;
  if (reasonCount == kMostTrapReasons) return std::nullopt;
  addedNames[reasonCount] = new std::string(name);
  return static_cast<TrapReason>(reasonCount++);
}

size_t countTrapReasons() { return reasonCount; }

std::string_view trapReasonName(TrapReason reason) {
  const auto index = static_cast<size_t>(reason);
  return index < kTrapReasonCount ? kTrapReasons[index].name : *addedNames[index];
}

std::optional<TrapReason> parseTrapReason(std::string_view name) {
  for (size_t i = 0; i < reasonCount; ++i)
    if (trapReasonName(static_cast<TrapReason>(i)) == name) return static_cast<TrapReason>(i);
  return std::nullopt;
}

} // namespace hunch
