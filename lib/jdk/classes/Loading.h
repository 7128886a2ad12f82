#pragma once

#include "jdk/Guest.h"

#include <vector>

// The library's part in loading a class: where its bytes come from, and its mirror.
namespace hunch::jdk {

/// What the library says about a class that it defines.
struct Definition : runtime::PlatformData {
  std::string_view name;   ///< Empty accepts any.
  std::string_view source; ///< For -Xlog:class+load.
  const Handle* protectionDomain = nullptr;
  const Handle* classData = nullptr;
  Class* nestHost = nullptr;
  /// For ClassData::untransformed.
  std::vector<uint8_t> untransformed;
  bool isHidden = false;
  bool isWeak = false;
  bool isFromUser = false;          ///< Checked and verified, although the boot loader defines it.
  bool honorsVmAnnotations = false; ///< As the boot loader's classes always do.
};

Class* defineClass(Thread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, Definition definition);

/// As the Platform methods of the same names.
Class* findClass(Thread& thread, ClassLoader& loader, std::string_view name);
bool checkPackageAccess(Thread& thread, const Class& from, const Class& target);
bool prepareClass(Thread& thread, Class& type);

/// Turns the dots of a name that guest code gave into slashes.
std::string internalName(std::string name);

/// Whether a class or an array class could have this internal name.
bool isLoadableName(std::string_view name);

/// The result of Class.getName, which the mirror keeps.
Object* nameOfClass(Thread& thread, const Class& type);

/// The field descriptor of a class, array class or primitive type.
std::string descriptorOf(const Class& type);

} // namespace hunch::jdk
