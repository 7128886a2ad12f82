#include "runtime/linking/Verification.h"

#include "bytecode/Verifier.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/Members.h"

namespace hunch::runtime {
namespace {

/// Answers the verifier through the loader of the class being verified.
class LoadedHierarchy final : public bytecode::ClassHierarchy {
public:
  LoadedHierarchy(Thread& thread, Class& type) : thread_(thread), type_(type) {}

  std::string_view ownName() const override { return type_.name; }

  std::optional<bool> isInterface(std::string_view name) override {
    const Class* type = load(name);
    return type ? std::optional(type->isInterface()) : std::nullopt;
  }

  std::optional<bool> isSubclass(std::string_view name, std::string_view superName) override {
    const Class* super = load(superName);
    const Class* type = super ? load(name) : nullptr;
    return type ? std::optional(type->isSubtypeOf(*super)) : std::nullopt;
  }

  std::optional<bool> isInheritedProtected(const bytecode::MemberRef& member) override {
    const Class* super = type_.super;
    while (super && super->name != member.className) super = super->super;
    if (!super) return false;
    const Class* named = load(member.className);
    if (!named) return std::nullopt;
    const auto isForeignProtected = [&](const auto* found) {
      return found && found->flags.isProtected() && !isSameRuntimePackage(type_, *found->holder);
    };
    return member.descriptor.starts_with('(') ? isForeignProtected(lookupMethod(*named, member.name, member.descriptor))
                                              : isForeignProtected(lookupField(*named, member.name, member.descriptor));
  }

private:
  const Class* load(std::string_view name) { return name == type_.name ? &type_ : loadClassFor(thread_, type_, name); }

  Thread& thread_;
  Class& type_;
};

} // namespace

static bool report(Thread& thread, const Expected<void, bytecode::VerifyError>& verified) {
  if (!verified && !verified.error().classFailedToLoad)
    throwNew(thread, "java/lang/VerifyError", verified.error().message);
  return static_cast<bool>(verified);
}

bool verifyClass(Thread& thread, Class& type) {
  if (!type.file) return true;
  LoadedHierarchy hierarchy(thread, type);
  return report(thread, thread.engine().executor().verify(type, hierarchy));
}

bool verifyRedefinition(Thread& thread, Class& type, const bytecode::ClassFile& file) {
  LoadedHierarchy hierarchy(thread, type);
  return report(thread, bytecode::verifyClass(file, hierarchy));
}

} // namespace hunch::runtime
