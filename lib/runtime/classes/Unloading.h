#pragma once

#include "heap/metadata/LowMemory.h"

#include <vector>

// docs/unloading.md describes how classes die.
namespace hunch::runtime {

class Class;
class Engine;
class Thread;

/// What a full collection has found. The dying classes are still whole, but their roots are null.
struct Unloading {
  /// Whether any metadata is about to be freed. If none is, both lists are empty.
  bool isUnderWay = false;
  std::vector<Class*> living;
  std::vector<Class*> dying;
};

/// Ends a full collection: has everyone forget what it did not reach, and frees that.
void unloadClasses(Engine& engine);

/// Collects if the metadata that can die has grown by enough. The caller is Running.
void collectIfMetadataHasGrown(Engine& engine);

/// Call it before a class is defined. Collects if that may free classes, and returns false with an OutOfMemoryError
/// pending if there is still no room. `isLimited` says whether -XX:MaxMetaspaceSize applies.
bool makeRoomForClass(Thread& thread, heap::LowMemoryLevel least, bool isLimited);

} // namespace hunch::runtime
