// A loader cannot take a class back, so classes are verified before they are defined. A REPL can then try again
// under the same name.
#include "api/Define.h"

#include "api/Text.h"
#include "bytecode/Verifier.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/Units.h"

#include <fmt/core.h>

namespace hunch::api {

namespace {

class Batch final : public bytecode::ClassHierarchy {
public:
  Batch(const Entry& entry, const std::vector<ClassFile>& classes, runtime::ClassLoader& loader,
        const runtime::ClassLoader* replaced)
      : entry_(entry), loader_(loader), replaced_(replaced) {
    for (const ClassFile& each : classes) {
      auto file = bytecode::readClassFile(each.bytes, {.nameForErrors = each.name});
      if (!file) refuse(file.error().message);
      const std::string name(file->name);
      if (isTaken(name) || !files_.try_emplace(name, std::move(*file)).second)
        refuse(fmt::format("The class {} is already defined", bytecode::externalName(name)));
    }
    for (const auto& [name, file] : files_) order(file);
  }

  void verify() {
    for (const bytecode::ClassFile* file : superFirst_) {
      current_ = file;
      if (const auto verified = bytecode::verifyClass(*file, *this); !verified)
        refuse(verified.error().message + (verified.error().classFailedToLoad ? ": " + missing_ : ""));
    }
  }

  std::vector<runtime::Class*> define() const {
    std::vector<runtime::Class*> defined;
    try {
      for (const bytecode::ClassFile* file : superFirst_) {
        defined.push_back(entry_.session().defineClass(loader_, file->name, file->bytes));
        entry_.check();
      }
      for (runtime::Class* type : defined) {
        runtime::linkClass(entry_.thread(), *type);
        entry_.check();
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const GuestException& failure) {
      throw UsageError(failure.className() + ": " + failure.message());
    }
    return defined;
  }

  std::string_view ownName() const override { return current_->name; }

  std::optional<bool> isInterface(std::string_view name) override {
    if (const bytecode::ClassFile* file = find(name)) return file->flags.isInterface();
    const runtime::Class* type = load(name);
    return type ? std::optional(type->isInterface()) : std::nullopt;
  }

  std::optional<bool> isSubclass(std::string_view name, std::string_view superName) override {
    while (name != superName && find(name)) name = find(name)->superName;
    if (name == superName || find(superName)) return name == superName;
    const runtime::Class* super = load(superName);
    const runtime::Class* type = super ? load(name) : nullptr;
    return type ? std::optional(type->isSubtypeOf(*super)) : std::nullopt;
  }

  /// Left to linking.
  std::optional<bool> isInheritedProtected(const bytecode::MemberRef&) override { return false; }

private:
  bool isTaken(std::string_view name) const {
    const runtime::Class* inUnit = entry_.engine().units().find(name);
    const runtime::Class* inBase = runtime::findLoadedClass(entry_.session().loader(), name);
    // The base may be tied to a unit's earlier class. That is no reason to refuse a unit its name.
    return (inUnit && inUnit->loader != replaced_) || (inBase && !(loader_.isUnit() && inBase->loader->isUnit())) ||
           entry_.session().reserves(name);
  }

  const bytecode::ClassFile* find(std::string_view name) const {
    const auto found = files_.find(name);
    return found == files_.end() ? nullptr : &found->second;
  }

  const runtime::Class* load(std::string_view name) {
    const runtime::Class* type = runtime::loadClass(entry_.thread(), loader_, name);
    if (!entry_.thread().takeException() && type->loader != replaced_) return type;
    missing_ = bytecode::externalName(name);
    return nullptr;
  }

  void order(const bytecode::ClassFile& file) {
    const auto [state, isNew] = isOrdered_.try_emplace(&file, false);
    if (!isNew && !state->second) refuse(fmt::format("{} is its own supertype", bytecode::externalName(file.name)));
    if (!isNew) return;
    if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < entry_.thread().limitOfCurrentStack())
      refuse(fmt::format("The hierarchy around {} is too deep for the stack", bytecode::externalName(file.name)));
    std::vector<std::string_view> supertypes = {file.superName};
    for (const uint16_t index : file.interfaces) supertypes.push_back(file.pool.className(index));
    for (const std::string_view name : supertypes) {
      if (const bytecode::ClassFile* super = find(name))
        order(*super);
      else if (!load(name))
        refuse(fmt::format("{} needs the class {}, which is not defined", bytecode::externalName(file.name), missing_));
    }
    state->second = true;
    superFirst_.push_back(&file);
  }

  const Entry& entry_;
  runtime::ClassLoader& loader_;
  const runtime::ClassLoader* replaced_;
  std::map<std::string, bytecode::ClassFile, std::less<>> files_;
  std::map<const bytecode::ClassFile*, bool> isOrdered_;
  std::vector<const bytecode::ClassFile*> superFirst_;
  const bytecode::ClassFile* current_ = nullptr;
  std::string missing_;
};

} // namespace

void define(const Entry& entry, const std::vector<ClassFile>& classes) {
  define(entry, classes, entry.session().loader(), nullptr);
}

std::vector<runtime::Class*> define(const Entry& entry, const std::vector<ClassFile>& classes,
                                    runtime::ClassLoader& loader, const runtime::ClassLoader* replaced) {
  Batch batch(entry, classes, loader, replaced);
  batch.verify();
  return batch.define();
}

} // namespace hunch::api
