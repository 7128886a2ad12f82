#include "jdk/classes/Hints.h"

#include "bytecode/ClassFile.h"
#include "codegen/Intrinsics.h"
#include "jdk/Jvm.h"
#include "jdk/KnownFields.h"
#include "jdk/intrinsics/Transcendentals.h"
#include "jdk/natives/AccessControl.h"
#include "runtime/Executor.h"
#include "runtime/classes/BoxCaches.h"
#include "support/Flags.h"

#include <algorithm>

namespace hunch::jdk {
namespace {

bool isRecord(const Class& type) { return type.file->recordComponents && type.flags.isFinal(); }

void readAnnotations(Class& type) {
  const bytecode::ClassFile& file = *type.file;
  for (Field& field : type.fields)
    field.isStable = field.info && file.hasAnnotation(*field.info, "Ljdk/internal/vm/annotation/Stable;");
  for (Method& method : type.methods) {
    if (!method.info || method.info->annotations.empty()) continue;
    method.isHidden = file.hasAnnotation(*method.info, "Ljdk/internal/vm/annotation/Hidden;");
    method.forcesInline = file.hasAnnotation(*method.info, "Ljdk/internal/vm/annotation/ForceInline;");
    method.forbidsInline = file.hasAnnotation(*method.info, "Ljdk/internal/vm/annotation/DontInline;");
    method.isCallerSensitive = file.hasAnnotation(*method.info, "Ljdk/internal/reflect/CallerSensitive;");
  }
}

/// The classes whose final fields the library relies on the compiler to fold.
bool libraryTrustsFinalFields(std::string_view name) {
  constexpr std::string_view kClasses[] = {"java/lang/String", "java/lang/Boolean", "java/lang/Character",
                                           "java/lang/Byte",   "java/lang/Short",   "java/lang/Integer",
                                           "java/lang/Long",   "java/lang/Float",   "java/lang/Double"};
  constexpr std::string_view kPackages[] = {"java/lang/invoke/",      "sun/invoke/",           "java/lang/foreign/",
                                            "jdk/internal/foreign/",  "jdk/internal/reflect/", "jdk/incubator/vector/",
                                            "jdk/internal/vm/vector/"};
  return std::ranges::any_of(kPackages, [&](std::string_view package) { return name.starts_with(package); }) ||
         (name.starts_with("java/util/concurrent/atomic/") && name.find("FieldUpdater$") != std::string_view::npos) ||
         std::ranges::find(kClasses, name) != std::end(kClasses);
}

/// For the fields that are declared final and that the VM writes all the same.
void dropFinal(Class& type, std::string_view name) {
  Field& field = requireField(type, name);
  field.flags.bits &= ~bytecode::kAccFinal;
  field.isUnchanged.withdraw();
}

/// For the methods whose bytecode Natives replaces.
void makeNative(Class& type, std::string_view name) {
  for (Method& method : type.methods)
    if (method.name == name) runtime::makeNative(method);
}

void setStrength(Class& type, heap::ReferenceStrength strength) {
  type.referenceStrength = strength;
  type.referentOffset = known::referent.offset;
  type.deliveredOffset = known::referenceNext.offset;
}

void applyLibraryHints(Class& type) {
  using enum heap::ReferenceStrength;
  type.trustsFinalFields |= libraryTrustsFinalFields(type.name);
  if (type.name == "java/lang/ref/SoftReference") setStrength(type, Soft);
  if (type.name == "java/lang/ref/WeakReference") setStrength(type, Weak);
  if (type.name == "java/lang/ref/FinalReference") setStrength(type, Final);
  if (type.name == "java/lang/ref/PhantomReference") setStrength(type, Phantom);
  if (type.name == "java/lang/Class") type.findField("vmClass")->isStable = true;
  runtime::noteBoxCache(type);
  if (type.name == "java/lang/invoke/CallSite") dropFinal(type, "target");
  if (type.name == "java/lang/Object") makeNative(type, "<init>"); // It is where an object becomes finalizable.
  if (type.name == "java/security/AccessController") forwardPrivilegedCalls(type);
  if (type.name == "java/math/BigInteger")
    for (const std::string_view name : {"implMontgomeryMultiply", "implMontgomerySquare"}) makeNative(type, name);
  if (type.name == "java/lang/Math" && type.engine->flags().UseLibmIntrinsic)
    for (const std::string_view name : kMathOfCLibrary) makeNative(type, name);
  if (type.name == "java/lang/System")
    for (const std::string_view stream : {"in", "out", "err"}) dropFinal(type, stream);
  library().prepareClass(type);
}

} // namespace

void applyHints(Class& type, bool honorsVmAnnotations) {
  if (honorsVmAnnotations) readAnnotations(type);
  type.trustsFinalFields = type.isHidden || isRecord(type);
  type.hasFinalizer &= jvm().options.runsFinalizers;
  if (type.loader->isBoot()) applyLibraryHints(type);
  if (type.isHidden)
    for (Method& method : type.methods) method.isHidden = true;
}

bool isTrustedFinal(const Field& field) {
  return field.info->flags.isFinal() && (field.isStatic() || field.holder->isHidden || isRecord(*field.holder));
}

} // namespace hunch::jdk
