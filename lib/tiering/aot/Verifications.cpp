#include "tiering/aot/Verifications.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "support/Statistics.h"
#include "tiering/aot/Catalogue.h"
#include "tiering/aot/Numbers.h"
#include <algorithm>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/BLAKE3.h>

namespace hunch::tiering {

namespace {

using bytecode::ClassHierarchy;
using runtime::Class;

/// A program that generates classes for ever must not fill the memory with these.
constexpr size_t kMostClasses = 200'000;

enum class Asked : uint8_t { IsInterface, IsSubclass, IsInheritedProtected };

std::string listSuperclasses(const Class& type) {
  std::string names;
  for (const Class* super = type.super; super; super = super->super) (names += super->name) += ';';
  return names;
}

/// Passes the verifier's questions on, and writes each down once with its answer.
class Listener final : public ClassHierarchy {
public:
  Listener(const Class& type, ClassHierarchy& hierarchy) : type_(type), hierarchy_(hierarchy) {
    questions.putText(listSuperclasses(type));
  }

  std::string_view ownName() const override { return hierarchy_.ownName(); }
  std::optional<bool> isInterface(std::string_view name) override {
    return note(Asked::IsInterface, {name}, hierarchy_.isInterface(name));
  }
  std::optional<bool> isSubclass(std::string_view name, std::string_view superName) override {
    return note(Asked::IsSubclass, {name, superName}, hierarchy_.isSubclass(name, superName));
  }
  std::optional<bool> isInheritedProtected(const bytecode::MemberRef& member) override {
    const std::optional<bool> answer = hierarchy_.isInheritedProtected(member);
    // For a member of any other class, the list of superclasses gives the answer.
    for (const Class* super = type_.super; super; super = super->super)
      if (super->name == member.className)
        return note(Asked::IsInheritedProtected, {member.className, member.name, member.descriptor}, answer);
    return answer;
  }

  NumberWriter questions;

private:
  std::optional<bool> note(Asked asked, std::initializer_list<std::string_view> names, std::optional<bool> answer) {
    NumberWriter question;
    question.put(static_cast<uint64_t>(asked));
    for (const std::string_view name : names) question.putText(name);
    question.put(answer == true ? 1 : 0);
    if (seen_.insert(question.bytes).second) questions.bytes += question.bytes;
    return answer;
  }

  const Class& type_;
  ClassHierarchy& hierarchy_;
  llvm::StringSet<> seen_;
};

std::optional<bool> askNext(NumberReader& questions, ClassHierarchy& hierarchy) {
  const auto asked = static_cast<Asked>(questions.get());
  const std::string_view first = questions.getText();
  switch (asked) {
  case Asked::IsInterface: return hierarchy.isInterface(first);
  case Asked::IsSubclass: return hierarchy.isSubclass(first, questions.getText());
  case Asked::IsInheritedProtected: break;
  }
  return hierarchy.isInheritedProtected({0, first, questions.getText(), questions.getText()});
}

/// Nothing if a class has failed to load.
std::optional<bool> getsSameAnswers(const Class& type, std::string_view bytes, ClassHierarchy& hierarchy) {
  NumberReader questions(bytes);
  if (questions.getText() != listSuperclasses(type)) return false;
  while (!questions.isAtEnd()) {
    const std::optional<bool> answer = askNext(questions, hierarchy);
    if (!answer) return std::nullopt;
    if (*answer != (questions.get() != 0)) return false;
  }
  return true;
}

} // namespace

Verifications::Verifications(std::string earlier, bool isRecording)
    : bytes_(std::move(earlier)), isRecording_(isRecording) {
  for (NumberReader reader(bytes_); !reader.isAtEnd();) {
    Earlier& entry = earlier_.emplace_back();
    std::ranges::copy(reader.getText().substr(0, entry.digest.size()), entry.digest.begin());
    entry.questions = reader.getText();
    entry.age = reader.get();
  }
}

Expected<void, bytecode::VerifyError> Verifications::verify(const Class& type, ClassHierarchy& hierarchy) {
  // The questions of a hidden class have its name, which differs from run to run.
  if (type.isHidden) return bytecode::verifyClass(*type.file, hierarchy);
  const Digest digest = llvm::BLAKE3::hash<sizeof(Digest)>(type.file->bytes);
  const auto keep = [&](std::string_view questions) {
    const std::lock_guard lock(mutex_);
    if (passed_.size() < kMostClasses) passed_[digest] = questions;
  };

  if (const auto found = std::ranges::lower_bound(earlier_, digest, {}, &Earlier::digest);
      found != earlier_.end() && found->digest == digest) {
    const std::optional<bool> isSame = getsSameAnswers(type, found->questions, hierarchy);
    if (!isSame) return bytecode::VerifyError{.classFailedToLoad = true};
    if (*isSame) {
      ++type.engine->statistics().classesVerifiedBefore;
      if (isRecording_) keep(found->questions);
      return {};
    }
  }
  if (!isRecording_) return bytecode::verifyClass(*type.file, hierarchy);
  Listener listener(type, hierarchy);
  Expected<void, bytecode::VerifyError> verdict = bytecode::verifyClass(*type.file, listener);
  if (verdict) keep(listener.questions.bytes);
  return verdict;
}

std::string Verifications::encode() {
  const std::lock_guard lock(mutex_);
  std::map<Digest, std::pair<std::string_view, uint32_t>> all;
  for (const auto& [digest, questions, age] : earlier_)
    if (age < kOldestAge) all[digest] = {questions, age + 1};
  for (const auto& [digest, questions] : passed_) all[digest] = {questions, 0};
  NumberWriter writer;
  for (const auto& [digest, entry] : all) {
    writer.putText({reinterpret_cast<const char*>(digest.data()), digest.size()});
    writer.putText(entry.first);
    writer.put(entry.second);
  }
  return std::move(writer.bytes);
}

} // namespace hunch::tiering
