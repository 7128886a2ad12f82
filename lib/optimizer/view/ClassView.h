#pragma once

#include "codegen/Intrinsics.h"
#include "codegen/LinkView.h"
#include "ir/Node.h"
#include "runtime/classes/KeptClasses.h"

namespace hunch::optimizer {

/// The classes that have been loaded so far, and the assumptions that still hold about them. An assumption becomes a
/// dependency when a bet is made on it.
class ClassView {
public:
  ClassView(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, codegen::LinkView& links,
            runtime::KeptClasses& kept);

  // Each is null if the class has not been loaded.
  runtime::Class* bootClass(std::string_view name);
  runtime::Class* arrayClassOf(const runtime::Class& component);
  /// The address may be that of a class which has been unloaded since.
  runtime::Class* classAt(uintptr_t address);

  /// What verified code guarantees of a value of the type that `descriptor` names in `context`.
  ir::Stamp declaredStamp(const runtime::Class& context, std::string_view descriptor);

  // As those of runtime/Objects.h.
  bool allocatesInline(const runtime::Class& type);
  bool allocatesRawInline(const runtime::Class& type);

  /// Of an abstract method or one of an interface: what the concrete classes so far select for it, or null.
  /// Code that relies on that must depend on the target's class.
  runtime::Method* firstTargetOf(const runtime::Method& method);

  /// The one method that the call can run, or null. It need not have been linked. `receiver` is the exact class of its
  /// receiver, if that is known. The code must depend on the bytecode that it reads there.
  runtime::Method* exactTargetAt(const runtime::Method& from, uint32_t bci, const runtime::Class* receiver);

  // Each is null if it no longer holds.
  const runtime::Assumption* oneTargetAssumption(const runtime::Method& method) const;
  const runtime::Assumption* unchangedAssumption(const runtime::Field& field) const;
  const runtime::Assumption* heapHasRoom() const;
  /// Whether code may write the field with no word to the runtime. Once true, it stays so.
  bool isFreelyWritten(const runtime::Field& field) const;

  /// 0 for a method with no bytecode.
  static size_t bytecodeBytesOf(const runtime::Method& method);
  const codegen::Intrinsic* intrinsicOf(const runtime::Method& method) const { return intrinsics_.find(method); }
  /// Whether a search for the caller's class looks past this method.
  bool isPlumbing(const runtime::Method& method) const { return intrinsics_.isPlumbing(method); }

private:
  runtime::Thread& thread_;
  runtime::Engine& engine_;
  const codegen::Intrinsics& intrinsics_;
  codegen::LinkView& links_;
  runtime::KeptClasses& kept_;
};

} // namespace hunch::optimizer
