#pragma once

#include "bytecode/ClassFile.h"
#include "bytecode/ConstantPoolBuilder.h"

namespace hunch::bytecode {

struct RawAttribute {
  std::string name;
  std::vector<uint8_t> body;
};

struct MemberDraft {
  AccessFlags flags;
  std::string name;
  std::string descriptor;
  std::vector<RawAttribute> attributes;
};

struct MethodDraft : MemberDraft {
  std::optional<Code> code;          ///< From a CodeBuilder. Its two limits are replaced by those below.
  std::optional<uint16_t> maxStack;  ///< Computed if absent.
  std::optional<uint16_t> maxLocals; ///< If absent, enough for the parameters and for the code.
  std::vector<RawAttribute> codeAttributes;
};

/// A class on its way to a class file. Descriptors must be valid; readClassFile checks the rest.
struct ClassDraft {
  ConstantPoolBuilder pool;
  uint16_t majorVersion = 49; ///< The last for which no JVM looks for stack maps.
  uint16_t minorVersion = 0;
  AccessFlags flags{kAccPublic | kAccSuper};
  std::string name;
  std::string superName = "java/lang/Object"; ///< Empty for that class itself.
  std::vector<std::string> interfaces;
  std::vector<MemberDraft> fields;
  std::vector<MethodDraft> methods;
  std::vector<BootstrapMethod> bootstrapMethods;
  std::vector<RawAttribute> attributes;
};

struct WriteError {
  std::string message;
  std::optional<size_t> method; ///< The index of the method at fault, if one is.
};

/// Fails, naming the limit, on a class that the format cannot hold.
Expected<std::vector<uint8_t>, WriteError> writeClassFile(ClassDraft draft);

/// Appends a table of attributes with its count, for an attribute that holds others.
void appendAttributes(std::vector<uint8_t>& out, std::span<const RawAttribute> attributes, ConstantPoolBuilder& pool);

} // namespace hunch::bytecode
