#include "api/c/Handles.h"

#include <ffi.h>

#include <algorithm>

using namespace hunch;
using namespace hunch::api::c;

namespace {

/// Calls `release` when the last copy goes.
std::shared_ptr<void> own(void* data, void (*release)(void*)) {
  return {data, [release](void* owned) {
            if (release) release(owned);
          }};
}

/// Calls a leaf whose type is known only now, for the tiers that do not call it directly.
class LeafCaller {
public:
  LeafCaller(hunch_leaf function, void* data, MethodRef signature)
      : function_(function), data_(data), signature_(std::move(signature)) {
    for (const Type& type : signature_.parameters) types_.push_back(nativeTypeOf(type));
    const auto reals = std::ranges::count_if(signature_.parameters, isReal);
    if (reals > kMostReals || std::ssize(signature_.parameters) - reals > kMostIntegers)
      throw UsageError("A leaf takes at most 5 integers and 8 floating-point numbers");
    ffi_prep_cif(&interface_, FFI_DEFAULT_ABI, types_.size(), nativeTypeOf(signature_.result), types_.data());
  }

  Value call(const std::vector<Value>& arguments) {
    Word words[kMostIntegers + kMostReals];
    void* places[1 + kMostIntegers + kMostReals] = {static_cast<void*>(&data_)};
    for (size_t i = 0; i < arguments.size(); ++i) {
      words[i] = toWord(arguments[i], signature_.parameters[i]);
      places[i + 1] = &words[i];
    }
    Word result{};
    ffi_call(&interface_, function_, &result, places);
    switch (signature_.result.descriptor().front()) {
    case Type::Void: return {};
    case Type::Bool: return result.integer != 0;
    case Type::Float: return result.single;
    case Type::Double: return result.real;
    default: return result.integer;
    }
  }

private:
  static constexpr ptrdiff_t kMostIntegers = 5;
  static constexpr ptrdiff_t kMostReals = 8;

  /// An int32_t is the low half of `integer`, and libffi widens one that is returned.
  union Word {
    int64_t integer;
    float single;
    double real;
  };

  static bool isReal(const Type& type) { return type == Type::Float || type == Type::Double; }

  static Word toWord(const Value& value, const Type& type) {
    if (type == Type::Float) return {.single = value.as<float>()};
    if (type == Type::Double) return {.real = value.as<double>()};
    return {.integer = type == Type::Bool ? int64_t{value.as<bool>()} : value.as<int64_t>()};
  }

  static ffi_type* nativeTypeOf(const Type& type) {
    switch (type.descriptor().front()) {
    case Type::Void: return &ffi_type_void;
    case Type::Bool:
    case Type::Int: return &ffi_type_sint32;
    case Type::Long: return &ffi_type_sint64;
    case Type::Float: return &ffi_type_float;
    case Type::Double: return &ffi_type_double;
    default: throw UsageError("A leaf takes and returns only Z, I, J, F and D, and not " + type.descriptor());
    }
  }

  hunch_leaf function_;
  void* data_;
  MethodRef signature_;
  std::vector<ffi_type*> types_ = {&ffi_type_pointer};
  ffi_cif interface_{.abi = FFI_DEFAULT_ABI};
};

} // namespace

hunch_error* hunch_engine_bind(hunch_engine* engine, const char* className, const char* name, const char* type,
                               hunch_host_function function, void* data, void (*release)(void*)) {
  return attempt([&] {
    const std::shared_ptr<void> owned = own(data, release);
    const MethodRef signature = signatureOf(type);
    const auto body = [target = &required(function), data](const std::vector<Value>& arguments) {
      return callHost(target, data, arguments);
    };
    required(engine).engine.add(optionalText(className), textOf(name),
                                {signature.result, signature.parameters, body, nullptr, owned});
  });
}

hunch_error* hunch_engine_bind_leaf(hunch_engine* engine, const char* className, const char* name, const char* type,
                                    hunch_leaf function, void* data, void (*release)(void*)) {
  return attempt([&] {
    const std::shared_ptr<void> owned = own(data, release);
    const MethodRef signature = signatureOf(type);
    const auto body = [caller = std::make_shared<LeafCaller>(&required(function), data, signature)](
                          const std::vector<Value>& arguments) { return caller->call(arguments); };
    required(engine).engine.add(
        optionalText(className), textOf(name),
        {signature.result, signature.parameters, body, reinterpret_cast<const void*>(function), owned});
  });
}
