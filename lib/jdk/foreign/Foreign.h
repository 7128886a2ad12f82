#pragma once

#include "jdk/KnownFields.h"

// The calls of java.lang.foreign. The library knows the C calling convention: it takes structures apart, and says where
// each number goes. The VM only has to move those numbers between a method's arguments and the registers.
namespace hunch::jdk {

class Natives;

void addForeignFields(FieldTable& fields);
void addForeignNatives(Natives& natives);

/// The body of MethodHandle.linkToNative, whose last argument is a NativeEntryPoint.
Value callForeignFunction(Thread& thread, Method& method, runtime::Arguments arguments);

} // namespace hunch::jdk
