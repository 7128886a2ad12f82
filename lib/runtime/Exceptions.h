#pragma once

#include "heap/metadata/LowMemory.h"
#include "runtime/classes/Class.h"
#include "runtime/threads/Thread.h"

// A `throw` function builds the exception with HotSpot's message and leaves it pending, or another one if building it
// failed. It may collect and run guest code.
namespace hunch::runtime {

/// `className` is a class of the boot loader, such as "java/lang/InternalError". An empty message is a null one.
void throwNew(Thread& thread, std::string_view className, std::string_view message = {}, Object* cause = nullptr);

/// Throws a new exception with the class, message and cause of `original`.
void throwAgain(Thread& thread, Object* original);

/// Whether an exception is pending whose class is, or extends, the named class of the boot loader.
bool hasExceptionOf(const Thread& thread, std::string_view className);

/// For the VM's own recursions, which pass no guest prologue. Returns false with a StackOverflowError pending.
bool checkNativeStack(Thread& thread);

/// Platform::describeOrigins as the end of a message: in parentheses after a space, or empty.
std::string originsSuffix(const Class& first, const Class& second);

/// Likewise for Platform::describeOriginWithParent of one or two classes.
std::string lineageSuffix(const Class& first, const Class* second = nullptr);

void throwNullPointer(Thread& thread);
void throwDivisionByZero(Thread& thread);
void throwIndexOutOfBounds(Thread& thread, int32_t index, int32_t length);
void throwNegativeArraySize(Thread& thread, int32_t length);
void throwClassCast(Thread& thread, const Class& actual, const Class& wanted);
void throwArrayStore(Thread& thread, const Class& actual);
void throwMissingInterface(Thread& thread, const Class& actual, const Class& interface);

inline constexpr std::string_view kNoHeap = "Java heap space";

/// These three run no guest code and never collect, so they work with no stack or heap left.
void throwStackOverflow(Thread& thread);
void throwOutOfMemory(Thread& thread, std::string_view message = kNoHeap);
/// For a fault in a mapped file. The platform has loaded InternalError.
void throwAccessFault(Thread& thread);

/// Call it before work that allocates metadata. Returns false with an OutOfMemoryError pending if less is left than
/// `least`. Never collects.
bool ensureMetadataRoom(Thread& thread, heap::LowMemoryLevel least = heap::LowMemoryLevel::Short);

/// What an aborted thread throws. Whoever may abort one has loaded the class.
inline constexpr std::string_view kAbortError = "java/lang/InternalError";
void throwAbort(Thread& thread);
/// A poll of guest code. Returns false with an exception pending if the thread has been aborted, or has gone past a
/// fault.
bool pollOrThrow(Thread& thread);

/// Returns the bci of the handler in `method` for the pending exception at `bci`, or -1. The exception stays pending;
/// a catch type that fails to resolve replaces it.
int32_t findHandler(Thread& thread, Method& method, uint32_t bci);

} // namespace hunch::runtime
