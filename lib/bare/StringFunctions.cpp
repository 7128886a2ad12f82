#include "bare/BarePlatform.h"
#include "bare/FormatNumber.h"
#include "bare/HostFunctions.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"

#include <fmt/core.h>

namespace hunch::bare {

using namespace runtime;

namespace {

using Text = std::u16string_view;

Text charsOf(Thread& thread, Value string) { return BarePlatform::of(thread).charsOf(string.asObject()); }

/// A method of two strings, which takes the position to start at if it has one.
template <int32_t (*Function)(Text, Text, int32_t)>
Value onTwo(Thread& thread, Method& method, Arguments arguments) {
  if (!arguments[1].asObject()) {
    throwNullPointer(thread);
    return kNothing;
  }
  return Function(charsOf(thread, arguments[0]), charsOf(thread, arguments[1]),
                  method.argumentCount > 2 ? arguments[2].asInt() : 0);
}

int32_t compare(Text first, Text second, int32_t) {
  const auto [a, b] = std::ranges::mismatch(first, second);
  return a != first.end() && b != second.end() ? *a - *b : static_cast<int32_t>(first.size() - second.size());
}

int32_t find(Text text, Text part, int32_t from) {
  return static_cast<int32_t>(text.find(part, std::clamp<int64_t>(from, 0, std::ssize(text))));
}

int32_t startsWith(Text text, Text part, int32_t) { return text.starts_with(part); }
int32_t endsWith(Text text, Text part, int32_t) { return text.ends_with(part); }

Value indexOf(Thread& thread, Method& method, Arguments arguments) {
  if (method.argumentTypes[1] == BasicType::Reference) return onTwo<find>(thread, method, arguments);
  const auto code = static_cast<uint32_t>(arguments[1].asInt());
  if (code > 0x10FFFF) return -1;
  const std::u16string units = code <= 0xFFFF
                                   ? std::u16string(1, code)
                                   : std::u16string{char16_t(0xD7C0 + (code >> 10)), char16_t(0xDC00 + (code & 0x3FF))};
  return find(charsOf(thread, arguments[0]), units, 0);
}

Value substring(Thread& thread, Method& method, Arguments arguments) {
  const Text text = charsOf(thread, arguments[0]);
  const int64_t begin = arguments[1].asInt();
  const int64_t end = method.argumentCount > 2 ? arguments[2].asInt() : std::ssize(text);
  if (begin >= 0 && begin <= end && end <= std::ssize(text))
    return BarePlatform::of(thread).newString(thread, std::u16string(text.substr(begin, end - begin)));
  throwNew(thread, "java/lang/StringIndexOutOfBoundsException",
           fmt::format("begin {}, end {}, length {}", begin, end, text.size()));
  return kNothing;
}

Value toCharArray(Thread& thread, Method&, Arguments arguments) {
  const auto length = static_cast<int32_t>(charsOf(thread, arguments[0]).size());
  Array* chars = newArray(thread, thread.engine().arrayClass(BasicType::Char), length);
  if (chars) std::ranges::copy(charsOf(thread, arguments[0]), chars->data<char16_t>());
  return chars;
}

Value hashCode(Thread& thread, Method&, Arguments arguments) {
  uint32_t hash = 0;
  for (const char16_t unit : charsOf(thread, arguments[0])) hash = (hash * 31) + unit;
  return static_cast<int32_t>(hash);
}

Value intern(Thread& thread, Method&, Arguments arguments) {
  return BarePlatform::of(thread).intern(arguments[0].asObject());
}

Value valueOf(Thread& thread, Method& method, Arguments arguments) {
  BarePlatform& platform = BarePlatform::of(thread);
  const Value value = arguments[0];
  switch (method.argumentTypes[0]) {
  case BasicType::Boolean: return platform.newString(thread, value.asInt() != 0 ? "true" : "false");
  case BasicType::Char: return platform.newString(thread, std::u16string(1, value.asInt()));
  case BasicType::Long: return platform.newString(thread, std::to_string(value.asLong()));
  case BasicType::Float: return platform.newString(thread, formatNumber(value.asFloat()));
  case BasicType::Double: return platform.newString(thread, formatNumber(value.asDouble()));
  default: return platform.newString(thread, std::to_string(value.asInt()));
  }
}

constexpr HostFunction kFunctions[] = {
    {"java/lang/String", "compareTo", onTwo<compare>},
    {"java/lang/String", "endsWith", onTwo<endsWith>},
    {"java/lang/String", "hashCode", hashCode},
    {"java/lang/String", "indexOf", indexOf},
    {"java/lang/String", "intern", intern},
    {"java/lang/String", "startsWith", onTwo<startsWith>},
    {"java/lang/String", "substring", substring},
    {"java/lang/String", "toCharArray", toCharArray},
    {"java/lang/String", "valueOf", valueOf},
};

} // namespace

std::span<const HostFunction> stringFunctions() { return kFunctions; }

} // namespace hunch::bare
