#include "api/Bind.h"

#include "api/Conversion.h"
#include "api/Text.h"
#include "codegen/Intrinsics.h"
#include "heap/metadata/MetadataArena.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/code/LeafStub.h"
#include "tiering/Tiers.h"

#include <fmt/core.h>

namespace hunch::api {

namespace {

/// Lives in the engine's metadata, as long as its method.
struct Binding : runtime::PlatformData {
  Binding(Session& session, HostFunction function) : session(session), function(std::move(function)) {}
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;

  /// This runs within a collection, where the destructor of the host's callable must not.
  ~Binding() {
    session.defer([&session = session, callable = std::move(function), stub = leaf.function] {
      if (stub) runtime::freeLeafStub(session.thread().engine().codeCache(), stub);
    });
  }

  Session& session;
  HostFunction function;
  runtime::SlowPath leaf = {};
};

/// Leaves pending what the guest sees of the C++ exception that is being handled.
void throwToGuest(Session& session) {
  runtime::Thread& thread = session.thread();
  const std::exception_ptr failure = std::current_exception();
  const auto throwText = [&](std::string_view text) {
    runtime::throwNew(thread, "java/lang/RuntimeException",
                      bytecode::fromStandardUtf8(text).value_or("a host function failed"));
  };
  try {
    throw;
  } catch (const GuestException& guest) {
    thread.pendingException = session.owns(guest.object()) ? session.objectOf(guest.object()) : nullptr;
    if (!thread.hasException()) throwText(guest.what());
  } catch (const std::exception& other) {
    throwText(other.what());
  } catch (...) {
    throwText("a host function failed");
  }
  session.hostFailure = failure;
  session.hostFailureInGuest = session.hold(thread.pendingException);
}

std::vector<Value> argumentsOf(Session& session, const runtime::Method& method, runtime::Arguments arguments) {
  std::vector<Value> values;
  values.reserve(method.argumentCount);
  for (size_t i = 0; i < method.argumentCount; ++i)
    values.push_back(fromGuest(session, arguments[i], method.argumentTypes[i]));
  return values;
}

Value runStopped(const Binding& binding, const runtime::Method& method, const std::vector<Value>& arguments) {
  const runtime::StoppedScope mayBlock(binding.session.thread());
  const Turn::InHostFunction inHost(binding.session.turn());
  Value result = binding.function.body(arguments);
  if (method.resultType != runtime::BasicType::Reference) return result;
  return admit(Entry(binding.session.shared_from_this()), result,
               {*method.holder, bytecode::resultDescriptorOf(method.descriptor)},
               [&] { return "The result of " + method.sourceName(); });
}

runtime::Value callHost(runtime::Thread& thread, runtime::Method& method, runtime::Arguments arguments) {
  const Binding& binding = *static_cast<const Binding*>(method.closure.load());
  Session& session = binding.session;
  if (&thread != &session.thread()) {
    runtime::throwNew(thread, "java/lang/IllegalStateException",
                      "a host function can be called only on the host's thread");
    return nullptr;
  }
  session.cleanups().runDue(thread.engine());
  try {
    return toGuest(session, runStopped(binding, method, argumentsOf(session, method, arguments)), method.resultType);
  } catch (...) {
    throwToGuest(session);
    return nullptr;
  }
}

runtime::Value callLeaf(runtime::Thread&, runtime::Method& method, runtime::Arguments arguments) noexcept {
  const Binding& binding = *static_cast<const Binding*>(method.closure.load());
  try {
    return toGuest(binding.session, binding.function.body(argumentsOf(binding.session, method, arguments)),
                   method.resultType);
  } catch (...) {
    failFromLeaf();
    return nullptr;
  }
}

/// Any reference passes for a Ref or a std::string: what it really is, each call checks.
bool suits(const runtime::Method& method, const HostFunction& function) {
  const auto isSame = [](runtime::BasicType declared, const Type& type) {
    return declared == bytecode::basicTypeOf(type.descriptor());
  };
  return isSame(method.resultType, function.result) &&
         std::ranges::equal(method.arguments(), function.parameters, isSame);
}

Type typeOf(std::string_view descriptor) {
  if (descriptor.size() == 1) return static_cast<Type::Primitive>(descriptor.front());
  return Type::named(bytecode::toStandardUtf8(bytecode::classNameOfDescriptor(descriptor)));
}

} // namespace

// Compiled code expects no exception from a leaf, so the guest learns of it at its next poll.
void failFromLeaf() noexcept {
  runtime::Thread& thread = *runtime::Thread::current();
  const Entry* entry = Entry::innermost();
  if (entry && &entry->thread() == &thread && !entry->session().leafFailure)
    entry->session().leafFailure = std::current_exception();
  thread.abort();
}

MethodRef bind(const Entry& entry, const Type& holder, std::string_view name, HostFunction function) {
  const runtime::Class& type = entry.load(holder);
  const std::string text = toMethodName(name);
  const auto method = std::ranges::find_if(type.methods, [&](const runtime::Method& each) {
    return each.name == text && each.flags.isNative() && suits(each, function);
  });
  if (method == type.methods.end())
    throw UsageError(fmt::format("{} has no native method {}{}", bytecode::externalName(holder.className()), name,
                                 MethodRef{.result = function.result, .parameters = function.parameters}.descriptor()));
  if (method->native) refuse(method->sourceName() + " is already bound");

  auto& binding = *type.metadata().create<Binding>(entry.session(), std::move(function));
  method->closure = &binding;
  const void* direct = binding.function.direct;
  method->native = direct ? callLeaf : callHost;
  if (const void* stub = direct && !method->flags.isSynchronized()
                             ? generateLeafStub(entry.engine().codeCache(), direct, binding.function.closure.get())
                             : nullptr) {
    binding.leaf = {method->name, stub, runtime::SlowPath::Effects::Leaf};
    entry.session().tiers().intrinsics().add(*method,
                                             {.kind = codegen::Intrinsic::Kind::Leaf, .slowPath = &binding.leaf});
  }

  MethodRef ref{method->isStatic() ? MethodRef::Static : MethodRef::Virtual, holder, std::string(name)};
  ref.result = typeOf(bytecode::forEachParameter(
      method->descriptor, [&](std::string_view each) { ref.parameters.push_back(typeOf(each)); }));
  return ref;
}

} // namespace hunch::api
