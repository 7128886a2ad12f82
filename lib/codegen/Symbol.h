#pragma once

#include "codegen/Vocabulary.h"

#include <cstdint>
#include <string_view>

namespace hunch::codegen {

/// Something of the VM's whose address generated code needs. The address differs from run to run, but what it stands
/// for does not, so code that has only symbols can be printed, compared and relocated.
class Symbol {
public:
  enum class Kind : uint8_t {
    Class,
    Version, ///< A Method is the symbol of its main version, which has the same address.
    Static,  ///< The storage of a static field.
    Root,    ///< The place that holds a constant object.
    Helper,  ///< The function of a SlowPath.
    Stub,    ///< Code that the VM has generated.
    Table,   ///< The card table, or the base of the heap.
    Counter, ///< One of the guard sweep's.
  };

  /// Where the address lies, which decides the instructions that can hold it.
  enum class Range : uint8_t {
    Low,       ///< Below 2 GiB, so it fits any instruction.
    CodeCache, ///< A direct call reaches it.
    Library,   ///< A function anywhere.
    Far,       ///< Data anywhere.
  };

  static Symbol of(const Class& type) { return {Kind::Class, &type, &type}; }
  static Symbol of(const MethodVersion& version) { return {Kind::Version, &version, &version}; }
  static Symbol of(const Method& method) { return of(method.main); }
  static Symbol of(const Field& staticField) { return {Kind::Static, &staticField, staticField.staticAddress()}; }
  static Symbol of(Root root) { return {Kind::Root, nullptr, static_cast<const void*>(root.address())}; }
  static Symbol of(const SlowPath& helper) { return {Kind::Helper, &helper, helper.function}; }
  /// A stub, a table or a counter. The name outlives the symbol.
  static Symbol named(Kind kind, const char* name, const void* address) { return {kind, name, address}; }

  Kind kind() const { return kind_; }
  uintptr_t address() const { return address_; }
  Range range() const {
    switch (kind_) {
    case Kind::Class:
    case Kind::Version:
    case Kind::Static: return Range::Low;
    case Kind::Stub: return Range::CodeCache;
    case Kind::Helper: return Range::Library;
    case Kind::Root:
    case Kind::Table:
    case Kind::Counter: break;
    }
    return Range::Far;
  }

  // Each is null for a symbol of another kind.
  Class* asClass() const { return subjectIf<Class>(Kind::Class); }
  MethodVersion* asVersion() const { return subjectIf<MethodVersion>(Kind::Version); }
  const Field* asStatic() const { return subjectIf<Field>(Kind::Static); }
  const SlowPath* asHelper() const { return subjectIf<SlowPath>(Kind::Helper); }
  /// Of one that `named` has made.
  std::string_view givenName() const { return static_cast<const char*>(subject_); }

  friend bool operator==(const Symbol&, const Symbol&) = default;

private:
  Symbol(Kind kind, const void* subject, const void* address)
      : kind_(kind), subject_(subject), address_(reinterpret_cast<uintptr_t>(address)) {}

  template <class T>
  T* subjectIf(Kind kind) const {
    return kind_ == kind ? static_cast<T*>(const_cast<void*>(subject_)) : nullptr;
  }

  Kind kind_;
  const void* subject_;
  uintptr_t address_;
};

} // namespace hunch::codegen
