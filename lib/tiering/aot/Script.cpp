#include "tiering/aot/Script.h"

#include "runtime/classes/Class.h"
#include "tiering/aot/Numbers.h"
#include <llvm/Support/xxhash.h>

namespace hunch::tiering {

namespace {

using codegen::combineIdentities;
using Kind = codegen::Question::Kind;

uint64_t makeKey(Kind kind, uint64_t type, uint32_t member, uint64_t index, std::string_view name) {
  const uint64_t subject = combineIdentities(type, (uint64_t{member} << 8) | static_cast<uint8_t>(kind));
  return combineIdentities(subject, name.empty() ? index : llvm::xxh3_64bits(name));
}

} // namespace

uint64_t Script::keyOf(const codegen::Question& question) {
  return makeKey(question.kind, question.type ? question.type->identity : 0, question.member, question.index,
                 question.name);
}

uint64_t Script::keyOf(const Answer& answer) const {
  return makeKey(answer.kind, identityOf(answer.type), answer.member, answer.index, answer.name);
}

Script Script::decode(std::string_view bytes) {
  NumberReader reader(bytes);
  const auto getSmall = [&] { return static_cast<uint32_t>(reader.get()); };
  Script script{.retirements = getSmall(), .speculates = reader.get() != 0};
  script.classes.resize(reader.getCount());
  for (NamedClass& type : script.classes) type = {reader.getHash(), reader.get() != 0};
  script.answers.resize(reader.getCount());
  for (Answer& answer : script.answers)
    answer = {static_cast<Kind>(reader.get()), getSmall(), getSmall(), reader.get(), reader.getText(), reader.get()};
  script.profiles.resize(reader.getCount());
  for (Profile& profile : script.profiles) profile = {reader.getHash(), reader.get(), reader.get(), reader.getText()};
  return script;
}

std::string Script::encode() const {
  NumberWriter writer;
  writer.put(retirements);
  writer.put(speculates ? 1 : 0);
  writer.put(classes.size());
  for (const auto [identity, isNeeded] : classes) {
    writer.putHash(identity);
    writer.put(isNeeded ? 1 : 0);
  }
  writer.put(answers.size());
  for (const auto& [kind, type, member, index, name, value] : answers) {
    for (const uint64_t number : {static_cast<uint64_t>(kind), uint64_t{type}, uint64_t{member}, index})
      writer.put(number);
    writer.putText(name);
    writer.put(value);
  }
  writer.put(profiles.size());
  for (const auto& [version, backEdges, machineCodeBytes, numbers] : profiles) {
    writer.putHash(version);
    writer.put(backEdges);
    writer.put(machineCodeBytes);
    writer.putText(numbers);
  }
  return std::move(writer.bytes);
}

} // namespace hunch::tiering
