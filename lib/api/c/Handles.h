#pragma once

// What is behind the handles that several parts of the C API share, and the ways across its boundary.

#include "hunch/CApi.h"
#include "hunch/Hunch.h"

#include <exception>
#include <span>

// NOLINTBEGIN(readability-identifier-naming): the C API names these.

struct hunch_ref {
  hunch::Ref ref;
};

struct hunch_classes {
  std::vector<hunch::ClassFile> files;
};

struct hunch_engine {
  hunch::Engine engine;
};

// NOLINTEND(readability-identifier-naming)

namespace hunch::api::c {

/// The exception that is being handled, as a value.
hunch_error* captureError() noexcept;

/// Frees the error, and throws what it stands for. It does nothing for null.
void rethrow(hunch_error* error);

/// No exception may reach C.
hunch_error* attempt(auto action) noexcept {
  try {
    action();
    return nullptr;
  } catch (...) {
    return captureError();
  }
}

/// Throws UsageError for null, as do the next three.
template <class T>
T& required(T* pointer) {
  if (!pointer) throw UsageError("A null pointer was given where the C API needs a value");
  return *pointer;
}

inline std::string_view textOf(const char* text) { return &required(text); }

template <class T>
std::span<const T> arrayOf(const T* first, size_t count) {
  return {count != 0 ? &required(first) : first, count};
}

Type typeOf(const char* descriptor);

/// One with only its result and its parameters filled in.
MethodRef signatureOf(const char* descriptor);

inline std::string_view optionalText(const char* text) { return text ? text : ""; }
inline Ref refOf(const hunch_ref* object) { return object ? object->ref : Ref(); }
inline Platform platformOf(hunch_platform platform) { return platform == HUNCH_JDK ? Platform::Jdk : Platform::Bare; }

Value valueOf(const hunch_value& value);
std::vector<Value> valuesOf(const hunch_value* values, size_t count);

/// Calls a function of the host's, with the ownership that hunch_host_function describes.
Value callHost(hunch_host_function function, void* data, std::span<const Value> arguments);

// These give a result, unless its place is null.
void give(const Value& value, hunch_value* result);
void give(Ref object, hunch_ref** result);
void give(std::string_view text, char** result);
template <class T>
void give(T value, T* result) {
  if (result) *result = value;
}

/// Calls `use` with a null pointer to the C++ type for the elements.
void withElement(const char* element, auto use) {
  const Type type = typeOf(element);
  switch (type.descriptor().front()) {
  case Type::Bool: return use(static_cast<bool*>(nullptr));
  case Type::Byte: return use(static_cast<int8_t*>(nullptr));
  case Type::Char:
  case Type::Short: return use(static_cast<int16_t*>(nullptr));
  case Type::Int: return use(static_cast<int32_t*>(nullptr));
  case Type::Long: return use(static_cast<int64_t*>(nullptr));
  case Type::Float: return use(static_cast<float*>(nullptr));
  case Type::Double: return use(static_cast<double*>(nullptr));
  default: throw UsageError("The elements must be booleans or numbers, and not " + type.descriptor());
  }
}

/// Two arrays for C, which point into a range of pairs of strings.
struct TextPairs {
  explicit TextPairs(const auto& pairs) {
    for (const auto& [first, second] : pairs) {
      firsts.push_back(first.c_str());
      seconds.push_back(second.c_str());
    }
  }

  std::vector<const char*> firsts;
  std::vector<const char*> seconds;
};

/// Gives a new handle for what `make` returns. The place is required, so that nothing is made in vain.
template <class Handle>
hunch_error* create(Handle** result, auto make) noexcept {
  return attempt([&] {
    Handle*& place = required(result);
    place = new Handle{make()}; // NOLINT(bugprone-unhandled-exception-at-new): `attempt` handles it.
  });
}

} // namespace hunch::api::c
