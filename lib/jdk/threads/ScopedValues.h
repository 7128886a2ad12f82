#pragma once

#include "jdk/KnownFields.h"

// java.lang.ScopedValue. The library keeps a thread's bindings in a field, and restores them in `finally` blocks. Such
// a block may fail when the stack or the heap has run out, so the VM then clears the field, and finds the right
// bindings on the stack.
namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

class Natives;

void addScopedValueFields(FieldTable& fields);
void addScopedValueNatives(Natives& natives);
void addScopedValueIntrinsics(codegen::Intrinsics& intrinsics);

void forgetScopedValues(Thread& thread);

} // namespace hunch::jdk
