#pragma once

#include "bare/Library.h"
#include "runtime/Platform.h"
#include "runtime/threads/Thread.h"
#include "tiering/Tiers.h"

#include <string>
#include <unordered_map>

namespace hunch::bare {

/// The platform with no JDK. The boot loader has the Library, and a second loader the program. A program has one
/// thread, so nothing here is locked.
class BarePlatform final : public runtime::Platform {
public:
  /// Offsets of the fields of java/lang/Throwable.
  struct ThrowableLayout {
    size_t message = 0;
    size_t cause = 0;
    size_t trace = 0;
  };

  BarePlatform(runtime::Engine& engine, tiering::Tiers& tiers, const Library& library,
               const bytecode::Assembly& program);

  static BarePlatform& of(runtime::Thread& thread);

  /// Loads the root classes and lets compilation start.
  void boot(runtime::Thread& thread);
  /// Ends compilation and writes the statistics.
  void shutDown();

  runtime::ClassLoader& programLoader() const { return programLoader_; }
  tiering::Tiers& tiers() { return tiers_; }
  runtime::Class& stringClass() const { return *stringClass_; }
  runtime::Class& throwableClass() const { return *throwableClass_; }
  const ThrowableLayout& throwableLayout() const { return throwableLayout_; }
  runtime::Class& classOfMirror(const runtime::Object* mirror) const;

  /// A view into the heap, good until the next collection.
  std::u16string_view charsOf(const runtime::Object* string) const;
  /// "null" for null.
  std::string textOf(const runtime::Object* string) const override;
  std::vector<runtime::StackTraceEntry> traceOf(const runtime::Object* throwable) const override;
  /// `chars` must not lie in the heap.
  runtime::Object* newString(runtime::Thread& thread, std::u16string_view chars);
  runtime::Object* intern(runtime::Object* string);

  runtime::Class* findClass(runtime::Thread& thread, runtime::ClassLoader& loader, std::string_view name) override;
  std::span<const runtime::InjectedField> injectedFields(const runtime::ClassLoader& loader,
                                                         std::string_view className) override;
  bool prepareClass(runtime::Thread& thread, runtime::Class& type) override;
  runtime::NativeFunction bindNative(runtime::Thread& thread, runtime::Method& method) override;
  runtime::Object* newString(runtime::Thread& thread, std::string_view text) override;
  runtime::Object* internString(runtime::Thread& thread, std::string_view text) override;
  runtime::Object* newEmergencyThrowable(runtime::Thread& thread, std::string_view className, std::string_view message,
                                         std::span<const runtime::StackTraceEntry> trace) override;
  std::string describeLoader(const runtime::ClassLoader& loader) override;
  void visitWeakRoots(heap::RootVisitor& visitor) override;
  void enqueueReferences(std::span<runtime::Object* const> references) override;
  void collectionEnded() override;

private:
  runtime::Class& loadRootClass(runtime::Thread& thread, std::string_view name);
  void createMirror(runtime::Thread& thread, runtime::Class& type);
  void fillString(runtime::Object* string, runtime::Array* value, std::u16string_view chars);

  runtime::Engine& engine_;
  tiering::Tiers& tiers_;
  const Library& library_;
  std::unordered_map<std::string_view, const bytecode::AssembledClass*> programClasses_;
  runtime::ClassLoader& programLoader_;

  runtime::Class* mirrorClass_ = nullptr;
  runtime::Class* stringClass_ = nullptr;
  runtime::Class* throwableClass_ = nullptr;
  size_t mirrorAddressOffset_ = 0;
  size_t stringValueOffset_ = 0;
  ThrowableLayout throwableLayout_;

  std::vector<runtime::Class*> awaitingMirrors_;                         ///< Loaded before java/lang/Class.
  std::unordered_map<std::u16string, runtime::Object*> internedStrings_; ///< Weak roots.
};

} // namespace hunch::bare
