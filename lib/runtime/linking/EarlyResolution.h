#pragma once

#include "bytecode/Opcodes.h"

#include <cstdint>
#include <string_view>

// Resolves a constant before any instruction has used it, where that loads no class, asks no loader and runs no
// bootstrap method. JVMS 5.4 allows it. Cached code need then not wait until each of its rare paths has run.
//
// Each function returns whether the `peek` function of Resolution.h now has an answer. It may collect, and leaves no
// exception: a use that does not link fails when it runs, as ever.
namespace hunch::runtime {

class Class;
class ClassLoader;
class Method;
class Thread;
struct Revision;

/// As findLoadedClass. A built-in loader also gets to know a class of `java.*` that the boot loader has, and an array
/// class is made if its element class is there.
Class* findClassEarly(Thread& thread, ClassLoader& loader, std::string_view name);

bool resolveClassEarly(Thread& thread, Revision& from, uint32_t index);
bool resolveArrayClassEarly(Thread& thread, Method& from, uint32_t bci);
bool resolveConstantEarly(Thread& thread, Revision& from, uint32_t index);
bool resolveFieldEarly(Thread& thread, Method& from, bytecode::Opcode opcode, uint32_t index);
bool resolveCallEarly(Thread& thread, Method& from, uint32_t bci);

} // namespace hunch::runtime
