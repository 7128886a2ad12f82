#pragma once

#include "support/Check.h"

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace hunch {

/// What is wrong with some input, and where, in words for the user.
struct Error {
  std::string message;
};

/// A value, or the reason why there is none.
template <class T, class E = Error>
class [[nodiscard]] Expected {
public:
  template <class U = T>
    requires(std::is_convertible_v<U, T> && !std::is_same_v<std::remove_cvref_t<U>, E> &&
             !std::is_same_v<std::remove_cvref_t<U>, Expected>)
  Expected(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Expected(E error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }

  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T&& operator*() && { return std::move(*operator->()); }
  T* operator->() { return present(std::get_if<0>(&state_)); }
  const T* operator->() const { return present(std::get_if<0>(&state_)); }

  E& error() { return *present(std::get_if<1>(&state_)); }
  const E& error() const { return *present(std::get_if<1>(&state_)); }

private:
  template <class P>
  static P* present(P* alternative) {
    HUNCH_CHECK(alternative, "an Expected was asked for what it does not hold");
    return alternative;
  }

  std::variant<T, E> state_;
};

/// Success, written `return {};`, or the reason for a failure.
template <class E>
class [[nodiscard]] Expected<void, E> {
public:
  Expected() = default;
  Expected(E error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }

  const E& error() const {
    if (!error_) fatal("a successful Expected was asked for its error");
    return *error_;
  }

private:
  std::optional<E> error_;
};

} // namespace hunch
