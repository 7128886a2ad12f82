#include "bytecode/MethodFlow.h"
#include "runtime/Classes.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/LoaderConstraints.h"
#include "runtime/Platform.h"

namespace hunch::runtime {
namespace {

bool verifyClass(Thread& thread, const Class& type) {
  for (const Method& method : type.methods) {
    if (!method.code) continue;
    if (const auto flow = bytecode::analyzeFlow(*type.file, *method.info); !flow) {
      throwNew(thread, "java/lang/VerifyError", flow.error().message);
      return false;
    }
  }
  return true;
}

} // namespace

// Linking changes nothing but the state, so threads that race may each do all of it, and a failure simply recurs.
bool linkClass(Thread& thread, Class& type) {
  if (type.state.load(std::memory_order_acquire) != ClassState::Loaded) return true;
  if (!checkNativeStack(thread)) return false;
  if (type.super && !linkClass(thread, *type.super)) return false;
  for (Class* interface : type.interfaces)
    if (!linkClass(thread, *interface)) return false;
  if (!type.isTrusted && !thread.engine().platform().isPrivileged(type) && !verifyClass(thread, type)) return false;
  if (!constrainOverrides(thread, type)) return false;
  ClassState loaded = ClassState::Loaded;
  type.state.compare_exchange_strong(loaded, ClassState::Linked);
  return true;
}

} // namespace hunch::runtime
