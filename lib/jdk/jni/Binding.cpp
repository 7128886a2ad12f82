#include "jdk/jni/Binding.h"

#include "heap/metadata/MetadataArena.h"
#include "jdk/Jvm.h"
#include "jdk/jni/Entry.h"

#include <dlfcn.h>
#include <ffi.h>
#include <fmt/core.h>

namespace hunch::jdk::jni {
namespace {

/// Method::closure of a bound method.
struct Binding : runtime::PlatformData {
  void* address = nullptr;
  ffi_cif signature;
  std::vector<ffi_type*> parameters;
};

const Binding& bindingOf(const Method& method) { return *static_cast<const Binding*>(method.closure.load()); }

ffi_type* ffiTypeOf(BasicType type) {
  static ffi_type* const kTypes[] = {&ffi_type_uint8,   &ffi_type_uint16, &ffi_type_float,  &ffi_type_double,
                                     &ffi_type_sint8,   &ffi_type_sint16, &ffi_type_sint32, &ffi_type_sint64,
                                     &ffi_type_pointer, &ffi_type_void};
  return kTypes[static_cast<size_t>(type)];
}

Value callThroughJni(Thread& thread, Method& method, runtime::Arguments arguments) {
  constexpr size_t kMaxParameters = Thread::kMaxArguments + 2;
  uint64_t values[kMaxParameters];
  void* pointers[kMaxParameters];
  size_t count = 0;
  const auto pass = [&](auto bits) {
    values[count] = std::bit_cast<uint64_t>(bits);
    pointers[count] = &values[count];
    ++count;
  };

  NativeFrame frame(thread);
  pass(frame.env());
  if (method.isStatic()) pass(frame.local(method.holder->mirror()));
  for (size_t i = 0; i < method.argumentCount; ++i) {
    if (method.argumentTypes[i] == BasicType::Reference)
      pass(frame.local(arguments[i].asObject()));
    else
      pass(arguments[i].bits());
  }
  const Binding& binding = bindingOf(method);
  const uint64_t result = frame.run([&] {
    uint64_t bits = 0;
    ffi_call(const_cast<ffi_cif*>(&binding.signature), FFI_FN(binding.address), &bits, pointers);
    return bits;
  });
  if (frame.hasException()) return nullptr;
  if (method.resultType == BasicType::Reference) return objectOf(std::bit_cast<jobject>(result));
  if (method.resultType == BasicType::Boolean) return result != 0;
  return Value::fromBits(result);
}

/// StrictMath's functions of one double neither block nor use their JNIEnv, so they need no transition.
Value callPureFunction(Thread&, Method& method, runtime::Arguments arguments) {
  return reinterpret_cast<double (*)(JNIEnv*, jclass, double)>(bindingOf(method).address)(nullptr, nullptr,
                                                                                          arguments[0].asDouble());
}

std::string mangle(std::string_view text) {
  std::string mangled;
  for (const char16_t c : bytecode::decodeModifiedUtf8(text)) {
    switch (c) {
    case '/': mangled += '_'; break;
    case '_': mangled += "_1"; break;
    case ';': mangled += "_2"; break;
    case '[': mangled += "_3"; break;
    default:
      if (c < 0x80 && std::isalnum(c))
        mangled += static_cast<char>(c);
      else
        mangled += fmt::format("_0{:04x}", static_cast<unsigned>(c));
    }
  }
  return mangled;
}

void* findInLibraries(Thread& thread, const Method& method, const std::string& symbol) {
  const Handle name(thread, newString(thread, symbol));
  return reinterpret_cast<void*>(library().findNative(thread, method, name));
}

/// `name` is the method's, or that less a prefix.
void* findByName(Thread& thread, const Method& method, std::string_view name) {
  const std::string shortName = fmt::format("Java_{}_{}", mangle(method.holder->name), mangle(name));
  const std::string longName = shortName + "__" + mangle(method.descriptor.substr(1, method.descriptor.find(')') - 1));
  // The library's own search needs natives from libjava, so that one comes first.
  for (const std::string& symbol : {shortName, longName})
    if (void* address = method.holder->loader->isBoot() ? dlsym(jvm().libjava, symbol.c_str()) : nullptr)
      return address;
  for (const std::string& symbol : {shortName, longName}) {
    if (void* address = findInLibraries(thread, method, symbol)) return address;
    if (void* address = jvm().agents.findSymbol(symbol)) return address;
  }
  return nullptr;
}

void createBinding(Method& method, void* address) {
  Binding& binding = *method.holder->metadata().create<Binding>();
  binding.address = address;
  binding.parameters.assign(method.isStatic() ? 2 : 1, &ffi_type_pointer);
  for (const BasicType type : method.arguments()) binding.parameters.push_back(ffiTypeOf(type));
  const ffi_status status = ffi_prep_cif(&binding.signature, FFI_DEFAULT_ABI, binding.parameters.size(),
                                         ffiTypeOf(method.resultType), binding.parameters.data());
  HUNCH_CHECK(status == FFI_OK, "libffi refused a JNI signature");
  method.closure = &binding;
}

} // namespace

runtime::NativeFunction bind(Method& method, void* address) {
  // A binding is never freed, and some libraries register their natives again and again.
  if (!method.closure || bindingOf(method).address != address) createBinding(method, address);
  return method.holder->name == "java/lang/StrictMath" && method.descriptor == "(D)D" ? callPureFunction
                                                                                      : callThroughJni;
}

runtime::NativeFunction bindByName(Thread& thread, Method& method) {
  if (!runtime::ensureMetadataRoom(thread)) return nullptr;
  if (void* address = findByName(thread, method, method.name)) return bind(method, address);
  // An agent that wraps a native method in bytecode renames it.
  if (const std::string_view wrapper = jvm().agents.removePrefixes(method.name); wrapper != method.name) {
    if (const runtime::NativeFunction builtIn = jvm().natives.find(method, wrapper)) return builtIn;
    if (void* address = findByName(thread, method, wrapper)) return bind(method, address);
  }
  if (!thread.hasException())
    throwNew(thread, "java/lang/UnsatisfiedLinkError",
             fmt::format("'{}'", bytecode::sourceMethodName(method.holder->name, method.name, method.descriptor)));
  return nullptr;
}

} // namespace hunch::jdk::jni
