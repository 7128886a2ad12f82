#pragma once

namespace hunch::heap {
class RootVisitor;
}

namespace hunch::runtime {

class Thread;

/// Visits the references in every guest frame of a stopped thread, or of the calling one.
void visitFrameRoots(Thread& thread, heap::RootVisitor& visitor);

} // namespace hunch::runtime
