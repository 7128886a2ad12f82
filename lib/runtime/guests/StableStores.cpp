#include "runtime/guests/StableStores.h"

#include "bytecode/ClassFile.h"
#include "bytecode/flow/Marks.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"

#include <set>

namespace hunch::runtime {

using bytecode::Marks;
using enum bytecode::Opcode;

namespace {

constexpr size_t kMarkBits = 64;

/// A field is known by its place among the array fields that the class reads, where a method that may be a getter
/// counts as a field. Past 64 of them, some share a mark.
class Tracer {
public:
  explicit Tracer(const Class& type) : type_(type), pool_(type.file->pool) {
    for (const Method& method : type.methods)
      if (method.code()) pending_.insert(&method);
    while (!pending_.empty()) trace(*pending_.extract(pending_.begin()).value());
  }

  std::vector<uint32_t> fields;
  std::map<std::pair<const Method*, uint32_t>, Marks> stores;

private:
  void trace(const Method& method) {
    const std::vector<Marks> arguments = arguments_[&method];
    followMarks(*method.code(), pool_, method.flow(), arguments,
                [&](const bytecode::Instruction& instruction, std::span<const Marks> popped) -> Marks {
                  const bytecode::Opcode opcode = instruction.opcode;
                  if (opcode == Getfield || opcode == Getstatic) return markOf(instruction.operand);
                  if (opcode >= Iastore && opcode <= Sastore && popped[0] != 0)
                    stores[{&method, instruction.bci}] |= popped[0];
                  if (!isInvoke(opcode) || opcode == Invokedynamic) return opcode == Aaload ? popped[0] : 0;
                  pass(instruction.operand, popped);
                  return markOf(instruction.operand);
                });
  }

  Marks markOf(uint32_t field) {
    const std::string_view descriptor = pool_.descriptorOf(field);
    if (!descriptor.starts_with('[') && !descriptor.starts_with("()[")) return 0;
    const size_t place = std::ranges::find(fields, field) - fields.begin();
    if (place == fields.size()) fields.push_back(field);
    return Marks{1} << (place % kMarkBits);
  }

  void pass(uint32_t reference, std::span<const Marks> passed) {
    const bytecode::MemberRef named = pool_.memberRef(reference);
    const Method* callee = named.className == type_.name ? type_.findMethod(named.name, named.descriptor) : nullptr;
    if (!callee || !callee->code() || callee->argumentSlots != passed.size()) return;
    std::vector<Marks>& known = arguments_[callee];
    known.resize(passed.size());
    for (size_t slot = 0; slot < passed.size(); ++slot) {
      if ((passed[slot] & ~known[slot]) != 0) pending_.insert(callee);
      known[slot] |= passed[slot];
    }
  }

  const Class& type_;
  const bytecode::ConstantPool& pool_;
  std::set<const Method*> pending_;
  std::unordered_map<const Method*, std::vector<Marks>> arguments_;
};

/// The reference to the field that the method does nothing but return.
std::optional<uint32_t> findReturnedField(const Method& method) {
  if (!method.code()) return std::nullopt;
  bytecode::Instruction load = bytecode::decode(method.code()->bytes, 0);
  if (load.opcode == Aload) load = bytecode::decode(method.code()->bytes, load.next());
  const bool isGetter = (load.opcode == Getfield || load.opcode == Getstatic) &&
                        bytecode::decode(method.code()->bytes, load.next()).opcode == Areturn;
  return isGetter ? std::optional<uint32_t>(load.operand) : std::nullopt;
}

bool mayBeWatched(const Class& user, uint32_t reference) {
  const bytecode::MemberRef named = user.file->pool.memberRef(reference);
  const Class* holder = named.className == user.name ? &user : findLoadedClass(*user.loader, named.className);
  if (!holder) return true;
  for (; holder; holder = holder->super) {
    if (!named.descriptor.starts_with('(')) {
      if (const Field* field = holder->findField(named.name)) return field->isWatched;
    } else if (const Method* method = holder->findMethod(named.name, named.descriptor)) {
      // A class that is not linked has not been verified.
      if (holder->state < ClassState::Linked) return true;
      const std::optional<uint32_t> field = findReturnedField(*method);
      return field && mayBeWatched(*holder, *field);
    }
  }
  return false;
}

} // namespace

StableStores::Origins StableStores::findOrigins(const Class& type) {
  const Tracer tracer(type);
  Origins origins;
  for (const auto& [store, marks] : tracer.stores)
    for (size_t place = 0; place < tracer.fields.size(); ++place)
      if ((marks >> (place % kMarkBits) & 1) != 0) origins[store].push_back(tracer.fields[place]);
  return origins;
}

bool StableStores::mayRewrite(const Method& from, uint32_t bci) {
  const Class& type = *from.holder;
  if (!isEnabled_ || type.loader->isBoot()) return false;
  std::unique_lock lock(mutex_);
  if (!classes_.contains(&type)) classes_[&type] = findOrigins(type);
  const Origins& origins = classes_[&type];
  lock.unlock();
  const auto found = origins.find({&from, bci});
  return found != origins.end() &&
         std::ranges::any_of(found->second, [&](uint32_t field) { return mayBeWatched(type, field); });
}

void StableStores::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(classes_, [](const auto& entry) { return entry.first->isDying(); });
}

} // namespace hunch::runtime
