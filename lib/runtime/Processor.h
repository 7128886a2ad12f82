#pragma once

namespace hunch::runtime {

class Thread;

/// Tells generated code on the calling native thread where its Thread is.
void setThreadPointer(Thread* thread);

/// A hint to the processor that this is a busy wait.
void relaxProcessor();

} // namespace hunch::runtime
