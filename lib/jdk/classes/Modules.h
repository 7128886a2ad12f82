#pragma once

#include "jdk/Guest.h"

#include <list>
#include <map>
#include <mutex>
#include <set>
#include <vector>

namespace hunch::jdk {

/// The VM's side of a java.lang.Module.
struct Module {
  bool isNamed() const { return !name.empty(); }
  /// Null for java.base and the boot loader's unnamed module until the library has made them.
  Object* guest() const;

  ClassLoader* loader = nullptr;
  std::string name;
  std::string version;
  std::string location;
  Root root = nullptr;
  bool isOpen = false;
  bool readsAllUnnamed = false;
  bool readsAgents = false; ///< See letModuleReadAgents.
  std::set<const Module*> reads;
};

Module& moduleOf(const Class& type);

/// Adds a module of the JDK to the running program, if it is not there yet.
bool loadModule(Thread& thread, std::string_view name);

/// Loaders, their modules and packages, and who may use what. The library has checked all that it reports here. Only
/// Running threads may change it, and nothing in it collects.
class Modules {
public:
  explicit Modules(runtime::Engine& engine);

  /// Null is the boot loader.
  ClassLoader& loaderOf(Object* guestLoader);
  Module& moduleOfGuest(Object* guestModule);
  /// The unnamed module, unless one of the loader's modules has the package.
  Module& moduleOfPackage(const ClassLoader& loader, std::string_view package);

  /// Fails if the loader already has a module of that name, or one of the packages.
  Expected<void> define(Object* guestModule, Module module, std::span<const std::string> packages);
  void setBootUnnamedModule(Object* guestModule);

  /// A null `to` means every unnamed module.
  void addReads(Module& from, const Module* to);
  void addExport(const Module& from, std::string_view package, const Module& to);
  void addExportToAll(const Module& from, std::string_view package);
  void addExportToAllUnnamed(const Module& from, std::string_view package);

  /// As Platform::checkModuleAccess.
  std::string checkAccess(const Class& from, const Class& target);

  void forgetDyingLoaders();

private:
  struct Package {
    Module* module = nullptr;
    bool isExportedToAll = false;
    bool isExportedToAllUnnamed = false;
    std::set<const Module*> exportedTo;
  };
  /// ClassLoader::platformData points at one.
  struct Namespace : runtime::PlatformData {
    Module unnamed;
    std::list<Module> named;
    std::map<std::string, Package, std::less<>> packages;
  };

  static Namespace& namespaceOf(const ClassLoader& loader) { return *static_cast<Namespace*>(loader.platformData); }
  static Package* findPackage(const ClassLoader& loader, std::string_view name);
  void adopt(ClassLoader& loader);

  runtime::Engine& engine_;
  std::mutex mutex_;
  std::list<Namespace> namespaces_;
  Module* javaBase_ = nullptr;
};

/// As the Platform methods of the same names.
std::string describeLoader(const ClassLoader& loader);
std::string describeOriginWithParent(const Class& type);
std::string describeOrigins(const Class& first, const Class& second);

} // namespace hunch::jdk
