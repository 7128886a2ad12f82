#pragma once

/// `hunch opt`: reads the IR text at `path`, runs the passes over each graph, prints it, and returns the exit status.
/// Both lists end with null. libjvm.so exports it for the `hunch` command.
extern "C" [[gnu::visibility("default")]] int hunchRunPasses(const char* path, const char* const* passes,
                                                             const char* const* options);
