#pragma once

#include "bytecode/ClassFile.h"

namespace hunch::bytecode {

/// Whether the code is well formed and holds a `jsr` or a `ret`.
bool hasSubroutines(const Code& code);

/// Returns equivalent code without `jsr` and `ret`. readClassFile applies it, so that no tier meets either.
///
/// Each call of a subroutine gets its own copy: `jsr` becomes `aconst_null; goto`, and `ret` a `goto`. Handlers,
/// lines and local variables follow the copies. Fails on a misuse of a return address, on a `ret` whose local holds no
/// return address, and when the result would pass the limits of a method.
Expected<Code> inlineSubroutines(const Code& code, const ClassFile& classFile);

} // namespace hunch::bytecode
