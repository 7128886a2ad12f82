#pragma once

#include "runtime/classes/Field.h"

// Which writes leave Field::isUnchanged standing. Those that do are the one store to `this` in a constructor, those of
// a class's initializer to its statics, and the first write to a static that is still zero. Any other `putfield` or
// `putstatic` links only after breaking it, so the writes themselves pay nothing.
//
// The library writes through Unsafe only at offsets that it has asked for. A program may take an offset from another
// class, or compute one, so once it can make such a write no field counts as unchanged.

namespace hunch::runtime {

class Method;

/// Whether `from` may write the field as often as it likes, with no further word to the runtime.
bool mayWriteFreely(const Method& from, const Field& field);

/// Call it before each write for which mayWriteFreely is false. Objects may move.
void announceWrite(Thread& thread, Field& field);

/// Whether compiled code may rely on the field's `isUnchanged`.
bool countsAsUnchanged(const Field& field);

/// Call it before the program can first write at an offset of its own choice. Objects may move.
void announceUnseenWrites(Thread& thread);

/// Call it before a constructor or a class initializer runs where it may have run already. Objects may move.
void announceRepeatedInitializer(Thread& thread, const Method& initializer);

/// The offset, for code that may write there unseen: reflection, method handles and Unsafe. Objects may move.
intptr_t exposeOffset(Thread& thread, Field& field);

} // namespace hunch::runtime
