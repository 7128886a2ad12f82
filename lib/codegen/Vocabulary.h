#pragma once

#include "runtime/classes/Class.h"
#include "runtime/code/SlowPaths.h"

// This layer is the contract between the VM and generated code. It has what both compilers need to know of the VM:
//
//   Symbol       what an address in code stands for
//   Sequences    allocation, locking, type tests, dispatch and reference accesses, written once against an Emitter
//   LinkView     what has been resolved and initialized, with a record of each answer
//   Transcript   those answers, written down for another run or given back from one
//   Intrinsics   the library methods that get special code

namespace hunch::codegen {

using runtime::BasicType;
using runtime::Class;
using runtime::Field;
using runtime::Method;
using runtime::MethodVersion;
using runtime::Object;
using runtime::Root;
using runtime::SlowPath;
using runtime::Thread;

} // namespace hunch::codegen
