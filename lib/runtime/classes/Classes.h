#pragma once

#include "runtime/classes/Class.h"

#include <optional>
#include <vector>

// Loading, linking and initialization (JVMS 5.3 to 5.5). A function that takes a Thread may collect and run guest code,
// and fails by returning null or false with an exception pending.
namespace hunch::runtime {

/// Finds or loads a class or an array class, with `loader` as its initiating loader. A class that does not exist is a
/// NoClassDefFoundError, whose cause is what the loader threw.
Class* loadClass(Thread& thread, ClassLoader& loader, std::string_view name);

/// As loadClass, but lets the loader's own exception through, and returns null with none pending if the boot loader
/// has no such class.
Class* tryLoadClass(Thread& thread, ClassLoader& loader, std::string_view name);

/// The class, array class or primitive type that a field descriptor, or "V", names.
Class* loadType(Thread& thread, ClassLoader& loader, std::string_view descriptor);

/// Null unless `loader` is already an initiating loader of the class. Any thread may ask.
Class* findLoadedClass(ClassLoader& loader, std::string_view name);

struct DefineOptions {
  std::string_view expectedName; ///< Empty accepts any. A hidden class is named after it, plus "+0x" and a number.
  bool trusted = false;          ///< Skips format checks and verification.
  bool hidden = false;           ///< No loader finds it by name, and it resolves its own name to itself.
  bool isWeak = false;           ///< Of a hidden class: its loader does not keep it alive.
  bool enablePreview = false;    ///< Accepts a class that depends on preview features.
  std::optional<uint16_t> newestVersion; ///< As in bytecode::ReadOptions.
  Class* nestHost = nullptr;             ///< Of a hidden class that joins a nest.
  std::string_view source;               ///< Where the bytes came from, for -Xlog:class+load.
  PlatformData* platformData = nullptr;  ///< Becomes Class::platformData, before Platform::prepareClass is called.
};

/// A weak hidden class may be unloaded at the next safepoint, unless the caller keeps it.
Class* defineClass(Thread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, const DefineOptions& options);

Class* defineClass(Thread& thread, ClassLoader& loader, bytecode::ClassFile&& file, const DefineOptions& options);

Class* arrayClassOf(Thread& thread, Class& component);

bool linkClass(Thread& thread, Class& type);

bool initializeSlowly(Thread& thread, Class& type);

/// Also succeeds while this very thread is initializing the class.
inline bool ensureInitialized(Thread& thread, Class& type) {
  return type.isInitialized() || initializeSlowly(thread, type);
}

} // namespace hunch::runtime
