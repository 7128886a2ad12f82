#pragma once

#include "runtime/classes/Class.h"

namespace hunch::runtime {

/// Runs the bytecode verifier, which may load classes, and so collect and run guest code. Returns false with a
/// VerifyError pending, or with whatever a load threw.
bool verifyClass(Thread& thread, Class& type);
/// The same for a file that is to redefine the class.
bool verifyRedefinition(Thread& thread, Class& type, const bytecode::ClassFile& file);

} // namespace hunch::runtime
