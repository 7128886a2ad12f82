#include "bytecode/verifier/TypeChecker.h"

#include "bytecode/StackEffect.h"
#include "bytecode/StaticChecks.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::bytecode {
namespace {

using enum Opcode;

/// By BasicType.
constexpr std::string_view kPrimitiveArrays[] = {"[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"};

bool isArrayLoad(Opcode opcode) { return opcode >= Iaload && opcode <= Saload; }
bool isArrayStore(Opcode opcode) { return opcode >= Iastore && opcode <= Sastore; }

BasicType elementTypeOf(Opcode access) {
  return basicTypeOf("IJFDLBCS"[static_cast<int>(access) - static_cast<int>(isArrayLoad(access) ? Iaload : Iastore)]);
}

} // namespace

void TypeFrame::replace(Type from, Type to) {
  std::ranges::replace(stack, from, to);
  for (const uint16_t slot : usedLocals)
    if (locals[slot] == from) locals[slot] = to;
}

std::string_view TypeChecker::classAt(uint32_t index) const {
  const std::string_view name = classFile_.pool.className(index);
  return name == classFile_.name ? self_ : name;
}

MemberRef TypeChecker::memberAt(uint32_t index) const {
  MemberRef member = classFile_.pool.memberRef(index);
  member.className = classAt(member.classIndex);
  return member;
}

bool TypeChecker::fail(std::string_view what) {
  error_.message = errorAt(instruction_, what).message;
  return false;
}

template <class Why>
bool TypeChecker::confirm(std::optional<bool> answer, Why why) {
  error_.classFailedToLoad = !answer;
  return answer ? *answer || fail(why()) : fail("needs a class that cannot be loaded");
}

bool TypeChecker::require(Type type, std::string_view className) {
  return confirm(isInitialized(type) ? types_.isAssignable(type, className) : false, [&] {
    return fmt::format("needs {}, but finds {}", types_.describe(types_.ofClass(className)), types_.describe(type));
  });
}

/// Returns the deepest of the slots.
Type TypeChecker::pop(unsigned slots) {
  const Type deepest = slots == 0 ? Type::Unusable : frame_.stack[frame_.stack.size() - slots];
  frame_.stack.resize(frame_.stack.size() - slots);
  return deepest;
}

void TypeChecker::push(std::string_view descriptor) {
  frame_.stack.insert(frame_.stack.end(), slotCount(basicTypeOf(descriptor)), types_.ofDescriptor(descriptor));
}

bool TypeChecker::popValue(std::string_view descriptor) {
  const Type value = pop(slotCount(basicTypeOf(descriptor)));
  return basicTypeOf(descriptor) != BasicType::Reference || require(value, classNameOfDescriptor(descriptor));
}

bool TypeChecker::apply(const Instruction& instruction) {
  instruction_ = instruction;
  const ConstantPool& pool = classFile_.pool;
  const int32_t operand = instruction.operand;
  const auto replaceTop = [&](unsigned slots, Type result) {
    pop(slots);
    frame_.stack.push_back(result);
    return true;
  };
  switch (instruction.opcode) {
  case AconstNull: return replaceTop(0, Type::Null);
  case Ldc: push(pool.loadableDescriptor(operand)); return true;
  case Aload:
    if (frame_.locals[operand] == Type::Unusable) return fail("reads " + types_.describe(Type::Unusable));
    return replaceTop(0, frame_.locals[operand]);
  case Astore:
    frame_.locals[operand] = pop();
    frame_.usedLocals.push_back(static_cast<uint16_t>(operand));
    return true;
  case New: return replaceTop(0, allocatedAt(instruction.bci));
  case Newarray:
    return replaceTop(1, types_.ofClass(kPrimitiveArrays[static_cast<size_t>(basicTypeOfArrayCode(operand))]));
  case Anewarray: return replaceTop(1, types_.arrayOf(classAt(operand)));
  case Multianewarray: return replaceTop(instruction.operand2, types_.ofClass(classAt(operand)));
  case Checkcast: return require(frame_.stack.back(), kObjectClass) && replaceTop(1, types_.ofClass(classAt(operand)));
  case Instanceof: return require(frame_.stack.back(), kObjectClass) && replaceTop(1, Type::Unusable);
  case Athrow: return require(pop(), "java/lang/Throwable");
  case Areturn: return popValue(resultDescriptorOf(method_.descriptor));
  case Return: return !frame_.mustInitializeThis || fail("ends a constructor that has not called super() or this()");
  case Getstatic:
  case Putstatic:
  case Getfield:
  case Putfield: return applyFieldAccess();
  default: break;
  }
  if (isInvoke(instruction.opcode)) return applyInvoke();
  if (isShuffle(instruction.opcode)) return applyShuffle();
  if (isArrayLoad(instruction.opcode) || isArrayStore(instruction.opcode) || instruction.opcode == Arraylength)
    return applyArrayAccess();
  return applyPlain();
}

/// The instructions that make no reference, and take any: comparisons and monitors accept even uninitialized objects.
bool TypeChecker::applyPlain() {
  const StackEffect effect(instruction_, classFile_.pool);
  pop(effect.poppedSlots());
  frame_.stack.insert(frame_.stack.end(), effect.pushedSlots(), Type::Unusable);
  return true;
}

bool TypeChecker::applyShuffle() {
  const StackShuffle shuffle = shuffleOf(instruction_.opcode);
  std::array<Type, 4> taken{};
  for (unsigned i = shuffle.taken; i-- > 0;) taken[i] = pop();
  for (const uint8_t index : shuffle.result) frame_.stack.push_back(taken[index]);
  return true;
}

bool TypeChecker::applyArrayAccess() {
  const Opcode opcode = instruction_.opcode;
  if (opcode == Aastore && !require(frame_.stack.back(), kObjectClass)) return false;
  const StackEffect effect(instruction_, classFile_.pool);
  const Type array = pop(effect.poppedSlots());
  const auto fits = [&](std::string_view name) {
    if (!name.starts_with('[')) return false;
    const BasicType element = basicTypeOf(name[1]);
    return opcode == Arraylength ||
           elementTypeOf(opcode) == (element == BasicType::Boolean ? BasicType::Byte : element);
  };
  if (!isInitialized(array) || !std::ranges::all_of(types_.classesOf(array), fits)) {
    const std::string elements = opcode == Arraylength ? "" : fmt::format(" of {}s", nameOf(elementTypeOf(opcode)));
    return fail(fmt::format("needs an array{}, but finds {}", elements, types_.describe(array)));
  }
  frame_.stack.insert(frame_.stack.end(), effect.pushedSlots(),
                      opcode == Aaload ? types_.elementsOf(array) : Type::Unusable);
  return true;
}

bool TypeChecker::applyFieldAccess() {
  const Opcode opcode = instruction_.opcode;
  const MemberRef field = memberAt(instruction_.operand);
  if (field.className.starts_with('[')) return fail("names a field of an array");
  if ((opcode == Putstatic || opcode == Putfield) && !popValue(field.descriptor)) return false;
  if (opcode == Getfield || opcode == Putfield) {
    const Type receiver = pop();
    // A constructor may set the fields of its own class first, as those of inner classes do.
    const bool isEarlyStore = opcode == Putfield && receiver == Type::UninitializedThis && field.className == self_ &&
                              classFile_.findField(field.name, field.descriptor);
    if (!isEarlyStore && !checkReceiver(field, receiver)) return false;
  }
  if (opcode == Getstatic || opcode == Getfield) push(field.descriptor);
  return true;
}

std::optional<Type> TypeChecker::constructedBy(const Instruction& instruction) const {
  if (instruction.opcode != Invokespecial) return std::nullopt;
  const MemberRef method = memberAt(instruction.operand);
  if (method.name != "<init>") return std::nullopt;
  return frame_.stack[frame_.stack.size() - parameterSlotsOf(method.descriptor) - 1];
}

bool TypeChecker::applyInvoke() {
  // Not a static check: reflection generates classes that break this rule, which are analyzed but never verified.
  if (classFile_.majorVersion < 52 && instruction_.opcode != Invokeinterface &&
      classFile_.pool.tag(instruction_.operand) == ConstantTag::InterfaceMethodref)
    return fail("of an interface's method needs class file version 52");
  const std::string_view descriptor = classFile_.pool.descriptorOf(instruction_.operand);
  const unsigned slots = parameterSlotsOf(descriptor);
  size_t slot = frame_.stack.size() - slots;
  bool sound = true;
  const std::string_view result = forEachParameter(descriptor, [&](std::string_view parameter) {
    if (sound && basicTypeOf(parameter) == BasicType::Reference)
      sound = require(frame_.stack[slot], classNameOfDescriptor(parameter));
    slot += slotCount(basicTypeOf(parameter));
  });
  if (!sound) return false;
  pop(slots);
  if (instruction_.opcode != Invokestatic && instruction_.opcode != Invokedynamic) {
    const MemberRef method = memberAt(instruction_.operand);
    const Type receiver = pop();
    if (method.name == "<init>")
      sound = applyConstructorCall(method, receiver);
    else if (instruction_.opcode == Invokespecial)
      sound = checkSpecialCall(method, receiver);
    else
      sound = checkReceiver(method, receiver);
  }
  push(result);
  return sound;
}

bool TypeChecker::applyConstructorCall(const MemberRef& constructor, Type receiver) {
  if (isInitialized(receiver) || receiver == Type::Unusable)
    return fail(fmt::format("of a constructor needs a new object, but finds {}", types_.describe(receiver)));
  const bool isThis = receiver == Type::UninitializedThis;
  const std::string_view name = isThis ? self_ : classAt(decode(method_.code->bytes, allocationBci(receiver)).operand);
  if (constructor.className != name && !(isThis && constructor.className == classFile_.superName))
    return fail(
        fmt::format("calls a constructor of {} on a new {}", externalName(constructor.className), externalName(name)));
  const Type initialized = types_.ofClass(name);
  frame_.replace(receiver, initialized);
  if (isThis) frame_.mustInitializeThis = false;
  return isThis || checkProtected(constructor, initialized);
}

bool TypeChecker::checkSpecialCall(const MemberRef& method, Type receiver) {
  const ConstantPool& pool = classFile_.pool;
  const bool isDirect =
      method.className == self_ || method.className == classFile_.superName ||
      std::ranges::any_of(classFile_.interfaces, [&](uint16_t i) { return pool.className(i) == method.className; });
  const bool ofInterface = pool.tag(instruction_.operand) == ConstantTag::InterfaceMethodref;
  return confirm(isDirect || ofInterface ? isDirect : types_.isAssignable(self_, method.className),
                 [&] {
                   return fmt::format("names {}, which is not this class, a superclass or a direct superinterface",
                                      externalName(method.className));
                 }) &&
         require(receiver, self_);
}

bool TypeChecker::checkReceiver(const MemberRef& member, Type receiver) {
  return require(receiver, member.className) && checkProtected(member, receiver);
}

/// A class may use a protected member from another package only on instances of itself (JVMS 4.10.1.8).
bool TypeChecker::checkProtected(const MemberRef& member, Type receiver) {
  if (member.className == self_ || member.className.starts_with('[') || instruction_.opcode == Invokeinterface)
    return true;
  const std::optional<bool> isProtected = hierarchy_.isInheritedProtected(member);
  std::optional<bool> allowed = isProtected ? std::optional(true) : std::nullopt;
  for (const std::string_view name : types_.classesOf(receiver)) {
    if (isProtected != true || allowed != true) break;
    if (name.starts_with('['))
      allowed = member.name == "clone"; // Arrays make it public.
    else if (name != self_)
      allowed = hierarchy_.isSubclass(name, self_);
  }
  return confirm(allowed, [&] {
    return fmt::format("uses the protected {}.{} on {}, which is not this class or a subclass",
                       externalName(member.className), member.name, types_.describe(receiver));
  });
}

} // namespace hunch::bytecode
