#pragma once

#include "jdk/KnownFields.h"

// java.lang.VirtualThread, and the Continuation that it runs on: see runtime/coroutines/Continuations.h.
namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

class Natives;

inline constexpr std::string_view kContinuation = "jdk/internal/vm/Continuation";
inline constexpr std::string_view kVirtualThread = "java/lang/VirtualThread";

void addVirtualThreadFields(FieldTable& fields);
void addVirtualThreadNatives(Natives& natives);
void addVirtualThreadIntrinsics(codegen::Intrinsics& intrinsics);
/// For the class kContinuation, as it is loaded.
void adoptContinuation(Class& type);

/// The native of jdk.internal.vm.ThreadSnapshot, which describes a thread of either kind.
void addSnapshotNative(Natives& natives);

// For a library whose virtual threads unmount at monitors. VirtualMonitors.cpp has these.
void addFieldsForMonitors(FieldTable& fields);
void addNativesForMonitors(Natives& natives);
/// For java.lang.Object, as it is loaded.
void unmountAtMonitors(Class& objectClass);
// As the Platform methods of the same names.
void suspendVirtualThread(Object* guest, runtime::ThreadStatus status, int64_t millis);
void notifyVirtualThread(Object* guest);
void unblockVirtualThread(Object* guest);

} // namespace hunch::jdk
