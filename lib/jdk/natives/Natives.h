#pragma once

#include "jdk/KnownFields.h"
#include "jdk/Strings.h"

#include <unordered_map>
#include <utility>

namespace hunch::jdk {

namespace detail {

/// How a native's C++ parameter is made from a guest argument.
template <class T>
struct Parameter {
  static constexpr bool kRefusesNull = false;
  static T from(Thread&, Value value) {
    if constexpr (std::is_same_v<T, bool>)
      return value.asInt() != 0;
    else if constexpr (std::is_same_v<T, float>)
      return value.asFloat();
    else if constexpr (std::is_integral_v<T>)
      return static_cast<T>(value.bits());
    else
      return std::bit_cast<T>(value.bits());
  }
};
template <>
struct Parameter<const Handle&> {
  static constexpr bool kRefusesNull = false;
  static Handle from(Thread& thread, Value value) { return {thread, value.asObject()}; }
};
template <>
struct Parameter<Class*> {
  static constexpr bool kRefusesNull = false;
  static Class* from(Thread&, Value value) { return value.asObject() ? &classOfMirror(value.asObject()) : nullptr; }
};
template <>
struct Parameter<Class&> {
  static constexpr bool kRefusesNull = true;
  static Class& from(Thread&, Value value) { return classOfMirror(value.asObject()); }
};
template <>
struct Parameter<const std::string&> {
  static constexpr bool kRefusesNull = true;
  static std::string from(Thread&, Value value) { return textOf(value.asObject()); }
};
template <std::derived_from<Object> T>
struct Parameter<T&> {
  static constexpr bool kRefusesNull = true;
  static T& from(Thread&, Value value) { return *static_cast<T*>(value.asObject()); }
};

inline Value toValue(Value value) { return value; }
inline Value toValue(const Class* type) { return type ? type->mirror() : nullptr; }

template <auto function>
struct Adapter;

template <class Result, class... Parameters, Result (*function)(Thread&, Parameters...)>
struct Adapter<function> {
  static constexpr size_t kArity = sizeof...(Parameters);

  static Value call(Thread& thread, Method&, runtime::Arguments arguments) {
    return [&]<size_t... I>(std::index_sequence<I...>) -> Value {
      if (((Parameter<Parameters>::kRefusesNull && !arguments[I].asObject()) || ...)) [[unlikely]] {
        runtime::throwNullPointer(thread);
      } else if constexpr (std::is_void_v<Result>) {
        function(thread, Parameter<Parameters>::from(thread, arguments[I])...);
      } else {
        return toValue(function(thread, Parameter<Parameters>::from(thread, arguments[I])...));
      }
      return nullptr;
    }(std::index_sequence_for<Parameters...>());
  }
};

} // namespace detail

/// The native methods of the library that Hunch implements itself. They run with no JNI transition.
///
/// One is a function of the thread and then of the method's leading arguments, the receiver first:
///
///   bool, int32_t, double...   a primitive
///   Object*, Array*            an object or null, stale after a collection
///   const Handle&              an object or null, rooted
///   Class*                     the class of a mirror, or null; as a result, its mirror
///   Object&, Array&, Class&    as above, but null is a NullPointerException
///   const std::string&         the text of a string, and null likewise
class Natives {
  struct Entry {
    std::string name;
    runtime::NativeFunction function;
    size_t arity;
  };

public:
  /// Adds the natives of one class. Their names are enough, since none is overloaded. Of two with one name,
  /// the later counts.
  class Builder {
  public:
    explicit Builder(std::vector<Entry>& entries) : entries_(entries) {}

    template <auto function>
    Builder& add(std::string_view name) {
      return add(name, detail::Adapter<function>::call, detail::Adapter<function>::kArity);
    }
    template <class Lambda>
    Builder& add(std::string_view name, Lambda) {
      return add<+Lambda()>(name);
    }
    /// A native that does nothing, and returns zero, false or null.
    Builder& ignore(std::string_view name);
    /// A native that throws an UnsupportedOperationException with its name.
    Builder& refuse(std::string_view name);
    /// Gives a native that has been added a second name, in this class or from another.
    Builder& rename(std::string_view name, std::string_view newName) { return take(*this, name, newName); }
    Builder& take(const Builder& other, std::string_view name, std::string_view newName);
    Builder& add(std::string_view name, runtime::NativeFunction function, size_t arity);

  private:
    std::vector<Entry>& entries_;
  };

  Natives();

  Builder of(std::string_view className) { return Builder(classes_[className]); }
  /// `name` is the method's, less any prefix that an agent has given it.
  runtime::NativeFunction find(const Method& method, std::string_view name) const;

private:
  std::unordered_map<std::string_view, std::vector<Entry>> classes_;
};

// Each is defined in the file that implements its natives.
void addAccessControlNatives(Natives& natives);
void addArrayNatives(Natives& natives);
void addAttachNatives(Natives& natives);
void addBigIntegerNatives(Natives& natives);
void addClassNatives(Natives& natives);
void addCounterNatives(Natives& natives);
void addLoaderNatives(Natives& natives);
void addManagementNatives(Natives& natives);
void addMemberNameNatives(Natives& natives);
void addMemoryBeanNatives(Natives& natives);
void addReflectionNatives(Natives& natives);
void addScopeNatives(Natives& natives);
void addSignalNatives(Natives& natives);
void addStackNatives(Natives& natives);
void addSystemNatives(Natives& natives);
void addThreadBeanNatives(Natives& natives);
void addThreadNatives(Natives& natives);
void addTranscendentalNatives(Natives& natives);
void addUnsafeNatives(Natives& natives);
void addVectorNatives(Natives& natives);

} // namespace hunch::jdk
