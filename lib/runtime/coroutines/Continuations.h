#pragma once

#include "runtime/Platform.h"
#include "runtime/coroutines/Switches.h"

// The JDK's jdk.internal.vm.Continuation, which its virtual threads stand on. One is a coroutine with three
// differences: a yield that is not possible gives a reason in place of an exception, the program can forbid yields, and
// that of a virtual thread may take its locks along.
//
// Such a virtual thread also unmounts when it has to wait at a monitor. It leaves an entry in the monitor's queue, and
// its scheduler resumes it when that entry is woken. Before any frame is thawed it competes for the lock, and it
// unmounts again if it loses.
namespace hunch::runtime {

/// The fields to inject into the class.
std::span<const InjectedField> continuationFields();

/// Makes instances of the class coroutines. Its static `entry` takes one, and is its body.
void adoptContinuationClass(Class& type, Method& entry);

/// Lets virtual threads take their locks along, and unmount at monitors. Returns the method that Object.wait is to
/// call, with the object and the milliseconds.
Method& enableUnmountingAtMonitors(Class& objectClass);

/// Why a continuation cannot yield, by the library's numbers.
enum class Pinning : uint8_t { None = 0, CriticalSection = 2, Native = 3, Monitor = 4 };

/// The innermost continuation that is running on the thread, or null.
Object* innermostContinuation(const Thread& thread);

// The stubs of Switches.h call these.
void enterContinuation(Thread& thread, Switch& next, Object* continuation, int32_t, int32_t isVirtualThread);
/// Its result is a Pinning.
void yieldContinuation(Thread& thread, Switch& next);
void enterMonitorOrUnmount(Thread& thread, Switch& next, Object* object);
void waitOrUnmount(Thread& thread, Switch& next, Object* object, int64_t millis);
/// Called from the base of a virtual thread that has unmounted in one of the last two.
void resumeAtMonitor(Thread& thread, Switch& next);

/// What would keep the innermost continuation from yielding.
Pinning findPinning(Thread& thread);

} // namespace hunch::runtime
