#pragma once

#include "bytecode/ClassFile.h"
#include "bytecode/assembly/Syntax.h"

#include <fmt/core.h>

namespace hunch::bytecode {

/// Collects the disassembly of one class, and spells its names and constants.
class Printer {
public:
  explicit Printer(const ClassFile& classFile) : classFile_(classFile) {}

  const ClassFile& classFile() const { return classFile_; }
  const ConstantPool& pool() const { return classFile_.pool; }

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... arguments) {
    text_ += fmt::vformat(format, fmt::make_format_args(arguments...));
    text_ += '\n';
  }
  /// Keeps the first reason why the class has no text.
  void fail(std::string message);
  bool failed() const { return error_.has_value(); }
  Expected<std::string> finish() &&;

  static std::string quoted(std::string_view text);
  /// Quotes the name only if it would not read back as one word.
  static std::string name(std::string_view text);
  static std::string method(std::string_view name, std::string_view descriptor);
  /// Each modifier with a space after it.
  static std::string flags(AccessFlags flags, FlagOwners owner);

  std::string className(uint32_t index) const { return name(pool().className(index)); }
  /// Each class with a space before it.
  std::string classList(std::span<const uint16_t> indices) const;
  /// `eitherKind` is for an instruction that calls the methods of classes and of interfaces alike.
  std::string member(uint32_t index, bool eitherKind) const;
  std::string methodHandle(uint32_t index) const;
  std::string loadable(uint32_t index) const;

private:
  const ClassFile& classFile_;
  std::string text_;
  std::optional<Error> error_;
};

/// A cursor over the body of an attribute that the class reader left unchecked. A bad read fails the Printer.
class AttributeCursor {
public:
  AttributeCursor(Printer& printer, ByteSpan body, std::string_view what)
      : printer_(printer), rest_(body), what_(what) {}

  uint8_t u1();
  uint16_t u2();
  /// Reads the index of a constant with this tag; 0 on failure.
  uint16_t constant(ConstantTag tag);
  void fail() { printer_.fail(fmt::format("malformed {}", what_)); }

  template <class Visit>
  void repeat(unsigned count, Visit visit) {
    for (; count > 0 && !printer_.failed(); --count) visit();
  }

private:
  Printer& printer_;
  ByteSpan rest_;
  std::string_view what_;
};

/// Prints the signature and the annotations of a class, a member or a record component.
void printCommonAttributes(Printer& printer, const CommonAttributes& owner, std::string_view indent);
/// Prints the annotations that only a method has.
void printMethodAnnotations(Printer& printer, const MethodInfo& method);
void printCode(Printer& printer, const MethodInfo& method);

} // namespace hunch::bytecode
