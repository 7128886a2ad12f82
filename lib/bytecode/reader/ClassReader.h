#pragma once

#include "bytecode/ClassFile.h"

#include <fmt/core.h>

namespace hunch::bytecode {

/// The state of one call of readClassFile.
///
/// The first error sticks and ends the input, after which every read gives zero and every checked look-up gives an
/// empty result. So the parsing code need test failed() only before it relies on something that it has checked.
class ClassReader {
public:
  ClassReader(std::vector<uint8_t> bytes, const ReadOptions& options);
  Expected<ClassFile, ReadError> read() &&;

private:
  // ClassReader.cpp
  void readVersion();
  void readHeader();
  void readField();
  void readMethod();
  void checkClassFlags(AccessFlags& flags);
  void checkFieldFlags(const FieldInfo& field);
  void checkMethodFlags(const MethodInfo& method);
  void checkDuplicates();

  // ReadConstantPool.cpp
  void readConstantPool();
  void checkConstantLinks(uint32_t index);
  void checkConstantText(uint32_t index);
  void checkMethodHandle(uint32_t index);
  void checkBootstrapIndices();
  void checkField(std::string_view name, std::string_view descriptor);
  void checkMethod(std::string_view name, std::string_view descriptor);

  // ReadAttributes.cpp
  template <class ReadOne>
  void readAttributes(ReadOne readOne);
  void readFieldAttributes(FieldInfo& field);
  void readMethodAttributes(MethodInfo& method);
  void readClassAttributes();
  bool readCommonAttribute(std::string_view name, CommonAttributes& owner);
  void readConstantValue(FieldInfo& field);
  void readCode(MethodInfo& method);
  void readLineNumbers(Code& code);
  std::vector<LineNumber> readSourcePositions(const Code& code);
  void readLocalVariables(Code& code, bool generic);
  void readInnerClasses();
  void readBootstrapMethods();
  void readRecord();
  std::vector<uint16_t> readClassList(std::string_view what);

  template <class... Args>
  void fail(fmt::format_string<Args...> format, Args&&... arguments) {
    failWith(ReadError::Kind::ClassFormat, format, fmt::make_format_args(arguments...));
  }
  /// Fails with " in class file NAME" after the message.
  template <class... Args>
  void failInFile(fmt::format_string<Args...> format, Args&&... arguments) {
    fail("{} in class file {}", fmt::vformat(format, fmt::make_format_args(arguments...)), name_);
  }
  [[gnu::cold]] void failWith(ReadError::Kind kind, fmt::string_view format, fmt::format_args arguments);
  [[gnu::cold]] void failPastEnd();
  bool failed() const { return error_.has_value(); }

  size_t remaining() const { return end_ - cursor_; }
  ByteSpan take(size_t count) {
    if (count > remaining()) {
      failPastEnd();
      return {};
    }
    cursor_ += count;
    return {cursor_ - count, count};
  }
  uint8_t u1() { return take(1).empty() ? 0 : cursor_[-1]; }
  uint16_t u2() { return take(2).empty() ? 0 : readU2(cursor_ - 2); }
  uint32_t u4() { return take(4).empty() ? 0 : readU4(cursor_ - 4); }

  /// Reads the length of a table, and fails early if entries of at least `entrySize` bytes cannot all be there.
  uint16_t count(size_t entrySize) {
    const uint16_t entries = u2();
    if (entries * entrySize <= remaining()) return entries;
    failPastEnd();
    return 0;
  }

  /// Returns `index` if it has the tag, and otherwise fails, calling the index `what`, and returns 0.
  uint16_t expect(uint16_t index, ConstantTag tag, std::string_view what) {
    if (file_.pool.tag(index) == tag) return index;
    failInFile("Invalid constant pool index {} for {}", index, what);
    return 0;
  }
  uint16_t constant(ConstantTag tag, std::string_view what) { return expect(u2(), tag, what); }
  uint16_t optionalConstant(ConstantTag tag, std::string_view what) {
    const uint16_t index = u2();
    return index == 0 ? 0 : expect(index, tag, what);
  }
  std::string_view utf8(std::string_view what) {
    const uint16_t index = constant(ConstantTag::Utf8, what);
    return index == 0 ? std::string_view() : file_.pool.utf8(index);
  }
  bool since(unsigned majorVersion) const { return file_.majorVersion >= majorVersion; }

  ClassFile file_;
  const ReadOptions& options_;
  std::string_view name_;
  const uint8_t* cursor_ = nullptr;
  const uint8_t* end_ = nullptr; ///< Of the innermost attribute, or else of the file.
  std::string_view attribute_;   ///< The innermost attribute's name.
  bool hasModuleConstants_ = false;
  std::optional<ReadError> error_;
};

} // namespace hunch::bytecode
