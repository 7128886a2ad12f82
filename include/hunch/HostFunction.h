#pragma once

#include "hunch/Value.h"

#include <functional>

// How Engine::bind takes a C++ callable apart. Only HostFunction itself is for direct use, with Engine::add.
namespace hunch::api {

struct HostFunction {
  Type result;
  std::vector<Type> parameters;
  std::function<Value(const std::vector<Value>&)> body;
  /// Of a leaf: a function that takes `closure` and then the arguments.
  const void* direct = nullptr;
  std::shared_ptr<void> closure;
};

/// For a leaf that has thrown: makes the exception that is being handled end the host's call.
void failFromLeaf() noexcept;

template <class T>
Type guestTypeOf() {
  if constexpr (std::is_void_v<T>)
    return Type::Void;
  else if constexpr (std::is_same_v<T, bool>)
    return Type::Bool;
  else if constexpr (std::is_integral_v<T>)
    return sizeof(T) < 4 || (sizeof(T) == 4 && std::is_signed_v<T>) ? Type::Int : Type::Long;
  else if constexpr (std::is_floating_point_v<T>)
    return std::is_same_v<T, float> ? Type::Float : Type::Double;
  else if constexpr (std::is_same_v<T, std::string>)
    return Type::string();
  else {
    static_assert(std::is_same_v<T, Ref>, "a host function takes and returns bool, numbers, std::string and Ref");
    return Type::object();
  }
}

template <class T>
constexpr bool kFitsRegister = std::is_same_v<T, bool> || std::is_same_v<T, float> || std::is_same_v<T, double> ||
                               std::is_same_v<T, int> || std::is_same_v<T, long> || std::is_same_v<T, long long>;

/// Guest code has no register narrower than an int.
template <class T>
using Widened = std::conditional_t<std::is_same_v<T, bool>, int32_t, T>;

template <class Callable, class Signature>
struct Binder;

template <class Callable, class Result, class... Parameters>
struct Binder<Callable, std::function<Result(Parameters...)>> {
  template <size_t... Index>
  static Value unpack(Callable& callable, [[maybe_unused]] const std::vector<Value>& arguments,
                      std::index_sequence<Index...>) {
    if constexpr (std::is_void_v<Result>) {
      callable(arguments[Index].as<std::decay_t<Parameters>>()...);
      return {};
    } else {
      return callable(arguments[Index].as<std::decay_t<Parameters>>()...);
    }
  }

  static Widened<Result> callDirectly(void* closure, Widened<Parameters>... arguments) noexcept {
    try {
      return (*static_cast<Callable*>(closure))(static_cast<Parameters>(arguments)...);
    } catch (...) {
      failFromLeaf();
      return Widened<Result>();
    }
  }

  static HostFunction describe(Callable callable) {
    auto closure = std::make_shared<Callable>(std::move(callable));
    const auto body = [target = closure.get()](const std::vector<Value>& arguments) {
      return unpack(*target, arguments, std::index_sequence_for<Parameters...>());
    };
    return {guestTypeOf<std::decay_t<Result>>(), {guestTypeOf<std::decay_t<Parameters>>()...}, body, nullptr, closure};
  }

  static HostFunction describeLeaf(Callable callable) {
    static_assert((std::is_void_v<Result> || kFitsRegister<Result>) && (kFitsRegister<Parameters> && ...),
                  "a leaf takes and returns only bool, int32_t, int64_t, float and double");
    static_assert((0 + ... + std::is_integral_v<Parameters>) <= 5 &&
                      (0 + ... + std::is_floating_point_v<Parameters>) <= 8,
                  "a leaf takes at most 5 integers and 8 floating-point numbers");
    HostFunction function = describe(std::move(callable));
    function.direct = reinterpret_cast<const void*>(&callDirectly);
    return function;
  }
};

template <class Callable>
using BinderOf = Binder<Callable, decltype(std::function(std::declval<Callable>()))>;

} // namespace hunch::api
