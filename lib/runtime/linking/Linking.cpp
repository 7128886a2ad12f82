#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/LoaderConstraints.h"
#include "runtime/linking/Verification.h"

namespace hunch::runtime {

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
