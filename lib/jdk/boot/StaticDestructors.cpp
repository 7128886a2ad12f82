// libjvm.so never runs its static destructors, nor those of LLVM and OpenSSL, which are linked into it. Any thread may
// call `exit` at any time, while a compiler thread is still using them. The linker sends the library's registrations
// here (see CMakeLists.txt), so `exit` runs only the handlers of the host and of native libraries.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker chooses the name.
extern "C" int __wrap___cxa_atexit(void (*)(void*), void*, void*) { return 0; }
