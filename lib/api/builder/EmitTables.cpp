// Constants that are too large for the constant pool or for code. They are packed into strings, as many as it takes,
// and a small method of the class unpacks those. So the class needs nothing that another JVM lacks.

#include "api/Text.h"
#include "api/builder/BuilderState.h"

#include <fmt/format.h>

#include <cstring>

namespace hunch {

using api::MethodState;

namespace {

/// A character takes at most three bytes of a constant.
constexpr size_t kCharsInConstant = UINT16_MAX / 3;

const Type& stringBuilder() {
  static const Type kType = Type::named("java/lang/StringBuilder");
  return kType;
}

MethodRef stringMethod(std::string name, const Type& result, std::vector<Type> parameters = {}) {
  return {MethodRef::Virtual, Type::string(), std::move(name), result, std::move(parameters)};
}

void pushConstant(MethodState& method, std::string_view encoded) {
  method.code.emit(bytecode::Opcode::Ldc, method.owner.draft.pool.string(encoded));
}

void pushChars(MethodBuilder& code, MethodState& method, std::u16string_view chars) {
  if (chars.size() <= kCharsInConstant) return pushConstant(method, bytecode::encodeModifiedUtf8(chars));
  code.op("new", stringBuilder()).op("dup").call({MethodRef::Exact, stringBuilder(), "<init>"});
  for (size_t start = 0; start < chars.size(); start += kCharsInConstant) {
    pushConstant(method, bytecode::encodeModifiedUtf8(chars.substr(start, kCharsInConstant)));
    code.call({MethodRef::Virtual, stringBuilder(), "append", stringBuilder(), {Type::string()}});
  }
  code.call({MethodRef::Virtual, stringBuilder(), "toString", Type::string()});
}

/// Appends a number as so many characters, the highest first.
void pack(std::u16string& chars, uint64_t bits, size_t width) {
  while (width-- > 0) chars += static_cast<char16_t>(bits >> (16 * width));
}

/// Pushes the next such number of the local `text` as a long, and moves the local `at` past it.
void unpack(MethodBuilder& code, size_t width) {
  code.push(int64_t{0});
  for (size_t i = 0; i < width; ++i) {
    code.push(16).op("lshl").load("text").load("at").call(stringMethod("charAt", Type::Char, {Type::Int}));
    code.op("i2l").op("lor").increment(code.find("at"), 1);
  }
}

size_t widthOf(api::ElementForm form) { return std::max<size_t>(form.bytes / 2, 1); }

Type elementTypeOf(const MethodState& method, api::ElementForm form) {
  if (form.isBool) return Type::Bool;
  switch (form.bytes) {
  case 1: return Type::Byte;
  case 2: return Type::Short;
  case 4: return form.isFloating ? Type::Float : Type::Int;
  case 8: return form.isFloating ? Type::Double : Type::Long;
  default: method.fail(fmt::format("the guest has no number of {} bytes", form.bytes));
  }
}

/// Stores the next element, with the array and the index on the stack.
void unpackElement(MethodBuilder& code, const Type& element, size_t width) {
  unpack(code, width);
  const char letter = element.descriptor().front();
  if (letter != Type::Long && letter != Type::Double) code.op("l2i");
  switch (letter) {
  case Type::Bool:
  case Type::Byte: code.op("bastore"); return;
  case Type::Short: code.op("sastore"); return;
  case Type::Int: code.op("iastore"); return;
  case Type::Long: code.op("lastore"); return;
  case Type::Float:
    code.call({MethodRef::Static, Type::named("java/lang/Float"), "intBitsToFloat", element, {Type::Int}})
        .op("fastore");
    return;
  case Type::Double:
    code.call({MethodRef::Static, Type::named("java/lang/Double"), "longBitsToDouble", element, {Type::Long}})
        .op("dastore");
    return;
  default: // That was the length of a string.
    code.load("at").op("iadd").load("text").op("swap").load("at").op("swap").op("dup").store("at");
    code.call(stringMethod("substring", element, {Type::Int, Type::Int})).op("aastore");
  }
}

/// Turns the string on the stack into an array, through a method that is added to the class at the first need.
void callUnpacker(MethodBuilder& caller, api::ClassState& owner, const Type& element, size_t width, size_t count) {
  const MethodRef unpacker{MethodRef::Static, owner.type, "unpack$table", element.array(), {Type::string(), Type::Int}};
  if (!std::in_range<int32_t>(count)) throw UsageError("An array can have at most 2147483647 elements");
  caller.push(static_cast<int32_t>(count)).call(unpacker);
  const auto isUnpacker = [&](const MethodState& each) {
    return each.ref.name == unpacker.name && each.ref.result == unpacker.result;
  };
  if (std::ranges::any_of(owner.methods, isUnpacker)) return;

  MethodBuilder code = owner.addMethod(unpacker.name, unpacker.result, {{"text", Type::string()}, {"count", Type::Int}},
                                       Static | Private, {});
  const Local index = code.local("index", Type::Int);
  const Label done = code.label();
  code.push(0).store(index).push(0).store(code.local("at", Type::Int)).load("count").newArray(element);
  const Label next = code.here();
  code.load(index).load("count").branch("if_icmpge", done).op("dup").load(index);
  unpackElement(code, element, width);
  code.increment(index, 1).jump(next).bind(done).ret();
}

} // namespace

MethodBuilder& MethodBuilder::push(std::string_view text) {
  const std::string encoded = api::toGuestText(text);
  if (encoded.size() <= UINT16_MAX) {
    pushConstant(state(), encoded);
    return *this;
  }
  pushChars(*this, state(), bytecode::decodeModifiedUtf8(encoded));
  return call(stringMethod("intern", Type::string())); // As any other literal is.
}

MethodBuilder& MethodBuilder::pushNumbers(const void* elements, api::ElementForm form, size_t count) {
  const Type element = elementTypeOf(state(), form);
  std::u16string chars;
  for (size_t i = 0; i < count; ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(elements) + (i * form.bytes), form.bytes);
    pack(chars, bits, widthOf(form));
  }
  pushChars(*this, state(), chars);
  callUnpacker(*this, state().owner, element, widthOf(form), count);
  return *this;
}

MethodBuilder& MethodBuilder::pushArray(const std::vector<std::string>& texts) {
  constexpr size_t kWidthOfLength = 2;
  std::u16string chars;
  for (const std::string& text : texts) {
    const std::u16string decoded = bytecode::decodeModifiedUtf8(api::toGuestText(text));
    pack(chars, decoded.size(), kWidthOfLength);
    chars += decoded;
  }
  pushChars(*this, state(), chars);
  callUnpacker(*this, state().owner, Type::string(), kWidthOfLength, texts.size());
  return *this;
}

} // namespace hunch
