#pragma once

/// Runs a `.hasm` program on the bare platform, and returns its exit status. `words` are the options, then the file,
/// then the program's arguments, and end with null. libjvm.so exports it for the `hunch` command.
extern "C" [[gnu::visibility("default")]] int hunchRunBare(const char* const* words);
