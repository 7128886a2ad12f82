#include "tiering/aot/ClassIndex.h"

#include "bytecode/ClassFile.h"
#include "codegen/Transcript.h"
#include "runtime/classes/Class.h"
#include "runtime/code/Speculation.h"
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace hunch::tiering {

namespace {

using codegen::combineIdentities;
using runtime::Class;

/// A program may define the same bytes a million times, and no search looks at more of those than this.
constexpr size_t kMostTwins = 32;

uint64_t hashContents(const Class& type) {
  if (type.isArray()) return combineIdentities(type.component->identity, '[');
  if (!type.file) return llvm::xxh3_64bits(type.name);
  const llvm::ArrayRef<uint8_t> bytes = type.file->bytes;
  if (!type.isHidden) return llvm::xxh3_64bits(bytes);
  // A lambda's name has a number that depends on how many were made before it. The name's length precedes it.
  const size_t name = reinterpret_cast<const uint8_t*>(type.file->name.data()) - bytes.data();
  const uint64_t rest = combineIdentities(llvm::xxh3_64bits(bytes.take_front(name - sizeof(uint16_t))),
                                          llvm::xxh3_64bits(bytes.drop_front(name + type.file->name.size())));
  return combineIdentities(rest, llvm::xxh3_64bits(runtime::stableNameOf(type)));
}

} // namespace

void ClassIndex::add(Class& type) {
  // The map keeps the highest numbers for itself.
  const uint64_t hash = hashContents(type) >> 1;
  const std::lock_guard lock(mutex_);
  type.identity = hash;
  // Two uses of one method reference give the same bytes, and a type profile must tell them apart.
  const bool isLambda = type.isHidden && !type.interfaces.empty();
  while (isLambda && type.identity < hash + kMostTwins && findIn(type.identity, *type.loader)) ++type.identity;
  classes_[type.identity].push_back(&type);
}

Class* ClassIndex::findIn(uint64_t identity, const runtime::ClassLoader& loader) const {
  const auto found = classes_.find(identity);
  if (found == classes_.end()) return nullptr;
  for (Class* type : llvm::reverse(llvm::ArrayRef<Class*>(found->second).take_back(kMostTwins)))
    if (type->loader == &loader) return type;
  return nullptr;
}

Class* ClassIndex::find(uint64_t identity, Class& user) const {
  if (identity == user.identity) return &user;
  const std::lock_guard lock(mutex_);
  const auto found = classes_.find(identity);
  if (found == classes_.end()) return nullptr;
  Class* near = found->second.size() > 1 ? findIn(identity, *user.loader) : nullptr;
  return near ? near : found->second.back();
}

void ClassIndex::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  for (auto at = classes_.begin(); at != classes_.end();) {
    const auto each = at++;
    llvm::erase_if(each->second, [](const Class* type) { return type->isDying(); });
    if (each->second.empty()) classes_.erase(each);
  }
}

} // namespace hunch::tiering
