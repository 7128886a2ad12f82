#include "codegen/Transcript.h"

#include "runtime/classes/Class.h"

#include "runtime/guests/Specializations.h"
#include <functional>
#include <llvm/Support/xxhash.h>

namespace hunch::codegen {

namespace {

template <class Member>
uint32_t indexAmong(std::span<Member> members, const Member& member) {
  const bool isAmong = !std::less()(&member, static_cast<const Member*>(members.data())) &&
                       std::less()(&member, static_cast<const Member*>(members.data() + members.size()));
  return isAmong ? &member - members.data() : members.size();
}

} // namespace

Question Question::about(Kind kind, const Method& method, uint64_t index) {
  return {kind, method.holder, indexAmong(method.holder->methods, method), index};
}

Question Question::about(Kind kind, const Field& field, uint64_t index) {
  return {kind, field.holder, indexAmong(field.holder->fields, field), index};
}

uint64_t combineIdentities(uint64_t first, uint64_t second) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  const uint64_t mixed = ((first ^ (first >> 29)) * kGoldenRatio + second) * kGoldenRatio;
  return (mixed ^ (mixed >> 32)) >> 1; // LLVM's maps keep the highest numbers for themselves.
}

uint64_t identityOf(const MethodVersion& version) {
  const Method& method = *version.method;
  const uint64_t own = combineIdentities(method.holder->identity, indexAmong(method.holder->methods, method));
  switch (version.role) {
  case MethodVersion::Role::Main: break;
  case MethodVersion::Role::Cold: return combineIdentities(own, 1);
  case MethodVersion::Role::ForObject: return combineIdentities(own, llvm::xxh3_64bits(version.function->uniqueName()));
  case MethodVersion::Role::ForCall:
  case MethodVersion::Role::ForPosition:
    return combineIdentities(combineIdentities(identityOf(*version.caller), version.callerBci), own + version.guestPc);
  }
  return own;
}

} // namespace hunch::codegen
