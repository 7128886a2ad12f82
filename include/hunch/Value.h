#pragma once

#include "hunch/Type.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>
#include <variant>

namespace hunch {

class Value;

namespace api {
class Session;
struct KeptObject;

/// What a bulk copy must know of the host's type.
struct ElementForm {
  size_t bytes;
  bool isBool;
  bool isFloating;

  template <class T>
  static constexpr ElementForm of() {
    static_assert(std::is_arithmetic_v<T>, "a bulk copy takes bool and numbers");
    return {sizeof(T), std::is_same_v<T, bool>, std::is_floating_point_v<T>};
  }
};
} // namespace api

/// Keeps a guest object alive, and follows it when it moves. Copies share the one handle. It may outlive its engine,
/// but using it then, or using a null one, throws UsageError.
class Ref {
public:
  Ref(std::nullptr_t = nullptr) {}

  explicit operator bool() const { return root_ != nullptr; }
  /// Identity.
  bool operator==(const Ref& other) const;
  bool operator!=(const Ref& other) const { return !(*this == other); }

  /// With dots.
  std::string className() const;
  bool isInstanceOf(const Type& type) const;
  /// The characters of a string, in UTF-8.
  std::string text() const;

  Value get(std::string_view field) const;
  void set(std::string_view field, const Value& value) const;

  /// For arrays.
  int32_t length() const;
  Value at(int32_t index) const;
  void setAt(int32_t index, const Value& value) const;

  /// Copy `count` elements of an array of numbers, from the index `start` on. T is bool or a number of the size and the
  /// kind of the elements, signed or not.
  template <class T>
  void copyTo(T* target, int32_t start, size_t count) const {
    copyElements(target, nullptr, api::ElementForm::of<T>(), start, count);
  }
  template <class T>
  void copyFrom(const T* source, int32_t start, size_t count) const {
    copyElements(nullptr, source, api::ElementForm::of<T>(), start, count);
  }

  /// Has `release` called once, some time after the object has been collected, or else when the engine ends. It runs
  /// at the start of a later call of the engine or of a host function. It must not throw, use the engine, or hold a
  /// Ref that leads to the object.
  void whenCollected(std::function<void()> release) const;

  /// Calls an instance method, chosen by its name and the arguments.
  template <class Result = Value, class... Arguments>
  Result call(std::string_view method, const Arguments&... arguments) const;
  Value invoke(std::string_view method, const std::vector<Value>& arguments) const;

private:
  friend class api::Session;

  /// One of the two addresses is null.
  void copyElements(void* target, const void* source, api::ElementForm form, int32_t start, size_t count) const;

  std::shared_ptr<api::KeptObject> root_;
};

/// An argument or a result. A number converts to any type that holds it exactly, or to a floating-point one. Text is
/// UTF-8, and becomes a guest string.
class Value {
public:
  using Variant = std::variant<std::monostate, bool, int64_t, double, std::string, Ref>;

  /// The result of a method that has none.
  Value() = default;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  Value(T number)
      : variant_(static_cast<std::conditional_t<std::is_same_v<T, bool>, bool,
                                                std::conditional_t<std::is_integral_v<T>, int64_t, double>>>(number)) {}
  Value(std::string text) : variant_(std::move(text)) {}
  Value(std::string_view text) : variant_(std::string(text)) {}
  Value(const char* text) : variant_(text ? Variant(std::string(text)) : Variant(Ref())) {}
  Value(Ref object) : variant_(std::move(object)) {}
  Value(std::nullptr_t) : variant_(Ref()) {}

  /// T is void, bool, a number, std::string, Ref or Value. Throws UsageError if the value is no such thing.
  template <class T>
  T as() const {
    if constexpr (std::is_void_v<T>)
      return;
    else if constexpr (std::is_same_v<T, Value>)
      return *this;
    else if constexpr (std::is_same_v<T, bool>)
      return asBool();
    else if constexpr (std::is_integral_v<T>)
      return static_cast<T>(asInteger(sizeof(T), std::is_signed_v<T>));
    else if constexpr (std::is_floating_point_v<T>)
      return static_cast<T>(asDouble());
    else if constexpr (std::is_same_v<T, std::string>)
      return asText();
    else
      return asRef();
  }

  const Variant& variant() const { return variant_; }
  /// For messages: "the number 3", "a java.lang.String".
  std::string describe() const;

private:
  bool asBool() const;
  int64_t asInteger(size_t bytes, bool isSigned) const;
  double asDouble() const;
  std::string asText() const;
  Ref asRef() const;

  Variant variant_;
};

template <class Result, class... Arguments>
Result Ref::call(std::string_view method, const Arguments&... arguments) const {
  return invoke(method, {Value(arguments)...}).template as<Result>();
}

} // namespace hunch
