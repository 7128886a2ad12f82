#pragma once

#include "hunch/ClassFile.h"
#include "hunch/Type.h"

#include "hunch/Value.h"
#include <map>
#include <memory>

namespace hunch {

namespace api {
struct ClassState;
struct MethodState;
} // namespace api

/// Combine these with `|`. Whatever is not Private is public.
enum Modifier : unsigned {
  Static = 1 << 0,
  Final = 1 << 1,
  Private = 1 << 2,
  Abstract = 1 << 3,
  Native = 1 << 4, ///< A method that Engine::bind gives its body.
  Volatile = 1 << 5,
  Synchronized = 1 << 6,
  Interface = 1 << 7,
  // The promises and wishes of docs/primitives.md.
  Stable = 1 << 8,
  Pure = 1 << 9,
  ForceInline = 1 << 10,
  DontInline = 1 << 11,
  TailCalls = 1 << 12,
  ProfileEachCall = 1 << 13,
  Specialize = 1 << 14, ///< On the receiver. For a parameter, see MethodBuilder::specialize.
  Unroll = 1 << 15,
};

/// These two belong to the method that made them, which they know by a number that is never used again.
class Label {
  friend class MethodBuilder;
  uint64_t method_ = 0;
  uint32_t index_ = 0;
};

class Local {
  friend class MethodBuilder;
  uint64_t method_ = 0;
  uint32_t index_ = 0;
};

struct Parameter {
  std::string name;
  Type type;
};

/// Emits the instructions of one method, for a stack machine: the JVM's. It is a handle, which follows its
/// ClassBuilder when that is moved. A mistake throws UsageError, here or when the class is built or defined. So does
/// any use after the ClassBuilder's end.
class MethodBuilder {
public:
  // To move one is to copy it.
  MethodBuilder(const MethodBuilder&) = default;
  MethodBuilder& operator=(const MethodBuilder&) = default;

  const MethodRef& ref() const;

  /// The source line of the instructions that follow. Of several calls before one instruction, the last counts.
  /// A column of 0 is unknown.
  MethodBuilder& line(int number, int column = 0);

  /// A new variable. Names are for reports and for `find`, and may repeat.
  Local local(std::string_view name, const Type& type);
  /// The latest variable or the parameter with this name. The receiver is "this".
  Local find(std::string_view name) const;
  /// The parameter at this place. The receiver, if there is one, is the first.
  Local argument(size_t index) const;
  MethodBuilder& load(Local local);
  MethodBuilder& store(Local local);
  MethodBuilder& load(std::string_view name) { return load(find(name)); }
  MethodBuilder& store(std::string_view name) { return store(find(name)); }
  MethodBuilder& increment(Local local, int32_t delta);

  MethodBuilder& push(int32_t value);
  MethodBuilder& push(int64_t value);
  MethodBuilder& push(float value);
  MethodBuilder& push(double value);
  MethodBuilder& push(std::string_view text);
  /// A new array with these elements, each time that the code runs. It takes a few bytes of code, however long it is.
  /// T is bool or a number, which gives the guest's type of its size.
  template <class T>
  MethodBuilder& pushArray(const T* elements, size_t count) {
    return pushNumbers(elements, api::ElementForm::of<T>(), count);
  }
  MethodBuilder& pushArray(const std::vector<std::string>& texts);
  MethodBuilder& pushNull() { return op("aconst_null"); }

  /// Any instruction with no operand, by its mnemonic: "iadd", "dup", "aaload", "athrow".
  MethodBuilder& op(std::string_view mnemonic);
  /// "new", "checkcast" or "instanceof".
  MethodBuilder& op(std::string_view mnemonic, const Type& type);
  /// Pops a length.
  MethodBuilder& newArray(const Type& element);

  MethodBuilder& get(const FieldRef& field);
  MethodBuilder& put(const FieldRef& field);
  MethodBuilder& call(const MethodRef& method);
  /// Returns what the method's result type says.
  MethodBuilder& ret();

  Label label();
  /// Puts the label before the next instruction.
  MethodBuilder& bind(Label label);
  Label here();
  MethodBuilder& jump(Label target) { return branch("goto", target); }
  /// "ifeq", "if_icmplt", "ifnull" and their kin, at any distance.
  MethodBuilder& branch(std::string_view mnemonic, Label target);
  /// Pops an int.
  MethodBuilder& switchOn(const std::map<int32_t, Label>& cases, Label otherwise);
  /// Sends an exception from `start` up to `end` to `handler`, as the only operand. Handlers are tried in the order in
  /// which they are added. Void catches everything.
  MethodBuilder& handle(Label start, Label end, Label handler, const Type& caught = Type::Void);

  // The primitives of docs/primitives.md. Each replaces the operands on top of the stack by its result.
  /// Bets that a boolean is true.
  MethodBuilder& speculate(std::string_view label);
  /// Makes a value of this type a constant.
  MethodBuilder& promote(const Type& type, std::string_view label);
  /// Makes the class of an object of this type a constant.
  MethodBuilder& promoteClass(const Type& type, std::string_view label);
  /// "iadd", "isub", "imul", "ladd", "lsub" or "lmul", with an ArithmeticException on overflow.
  MethodBuilder& checked(std::string_view mnemonic, std::string_view label);
  /// The same, but on overflow it jumps to `target` with both operands still on the stack.
  MethodBuilder& checked(std::string_view mnemonic, Label target);
  /// Pushes a Type::assumption(), which the next two pop.
  MethodBuilder& newAssumption(std::string_view label);
  MethodBuilder& isValid();
  MethodBuilder& invalidate();

  // Those of docs/interpreters.md.

  /// Gives the method a version for each hot object that is passed as this parameter. It emits no code.
  MethodBuilder& specialize(Local parameter, std::string_view label);
  /// Takes the guest's pc, an int.
  MethodBuilder& mergePoint(std::string_view label);
  /// Pops the name of the guest's file, and a line.
  MethodBuilder& position();
  MethodBuilder& requireConstant(const Type& type, std::string_view label);

  // The methods of a Type::coroutine(). Each leaves an object: the value that the other side passes.

  /// Pops a coroutine and a value.
  MethodBuilder& resume();
  /// Pops a coroutine and an exception.
  MethodBuilder& resumeThrowing();
  /// Pops a value, and suspends the innermost coroutine.
  MethodBuilder& yield();
  /// Pops a running coroutine and a value, and suspends it with all inside it.
  MethodBuilder& suspend();

private:
  friend struct api::ClassState;

  explicit MethodBuilder(std::weak_ptr<api::MethodState> state) : state_(std::move(state)) {}
  api::MethodState& state() const;
  uint32_t indexOf(Label label) const;
  uint32_t indexOf(Local local) const;
  MethodBuilder& pushNumbers(const void* elements, api::ElementForm form, size_t count);
  MethodBuilder& callPrimitive(std::string_view name, const Type& type, size_t operands, std::string_view label);

  std::weak_ptr<api::MethodState> state_;
};

/// Builds one class, for Engine::define or to be saved. It needs no engine. One that has been moved from throws
/// UsageError.
class ClassBuilder {
public:
  explicit ClassBuilder(std::string_view name, const Type& super = Type::object(), unsigned modifiers = 0);
  ClassBuilder(ClassBuilder&&) noexcept;
  ClassBuilder& operator=(ClassBuilder&&) noexcept;
  ~ClassBuilder();

  const Type& type() const;

  ClassBuilder& implements(const Type& interface);
  /// The file that traces and reports name beside each line.
  ClassBuilder& sourceFile(std::string_view name);

  /// `label` is what reports call a member with a modifier from Stable on.
  FieldRef field(std::string_view name, const Type& type, unsigned modifiers = 0, std::string_view label = {});
  MethodBuilder method(std::string_view name, const Type& result, const std::vector<Parameter>& parameters = {},
                       unsigned modifiers = 0, std::string_view label = {});
  /// A constructor that has already called the superclass's, with no arguments.
  MethodBuilder constructor(const std::vector<Parameter>& parameters = {}, unsigned modifiers = 0);
  /// Runs before the class is first used.
  MethodBuilder initializer() { return method("<clinit>", Type::Void, {}, Static); }

  /// Lays out the code and computes the sizes of the stacks. Splits a method that is too long for the format, and names
  /// any other limit that the class exceeds.
  ClassFile build() const;

private:
  api::ClassState& state() const;

  std::shared_ptr<api::ClassState> state_;
};

} // namespace hunch
