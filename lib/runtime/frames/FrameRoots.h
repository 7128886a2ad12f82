#pragma once

namespace hunch::heap {
class GroupVisitor;
class RootVisitor;
} // namespace hunch::heap

namespace hunch::runtime {

class Thread;
struct CompiledCode;
struct EncodedState;

/// Visits the references in every guest frame of a stopped thread, or of the calling one.
void visitFrameRoots(Thread& thread, heap::RootVisitor& visitor);

/// Keeps what those frames need beside: the classes of their methods, and what a compiled one needs to deoptimize. Its
/// code may refer to more, and is thrown away if any of that dies.
void keepFrameMetadata(Thread& thread, heap::GroupVisitor& visitor);

/// The same for one compiled frame.
void keepState(const CompiledCode& code, const EncodedState& state, heap::GroupVisitor& visitor);

} // namespace hunch::runtime
