#pragma once

#include "runtime/Field.h"

// Which writes leave Field::isUnchanged standing. Those that do are the one store to `this` in a constructor, those of
// a class's initializer to its statics, and the first write to a static that is still zero. Any other `putfield` or
// `putstatic` links only after breaking it, so the writes themselves pay nothing.

namespace hunch::runtime {

class Method;

/// Whether `from` may write the field as often as it likes, with no further word to the runtime.
bool mayWriteFreely(const Method& from, const Field& field);

/// Call it before each write for which mayWriteFreely is false. Objects may move.
void announceWrite(Thread& thread, Field& field);

/// The offset, for code that may write there unseen: reflection, method handles and Unsafe. Objects may move.
inline intptr_t exposeOffset(Thread& thread, Field& field) {
  breakAssumption(thread, field.isUnchanged);
  return field.offset;
}

} // namespace hunch::runtime
