#pragma once

#include "bytecode/AccessFlags.h"
#include "bytecode/Code.h"
#include "bytecode/ConstantPool.h"
#include "support/Error.h"

#include <optional>
#include <string>

namespace hunch::bytecode {

inline constexpr uint32_t kClassFileMagic = 0xCAFEBABE;
inline constexpr uint16_t kOldestMajorVersion = 45;
inline constexpr uint16_t kNewestMajorVersion = 69;

/// An empty attribute that marks a class assembled for the bare platform.
inline constexpr std::string_view kBareAttribute = "hunch.Bare";

/// What classes, fields, methods and record components all may carry. An absent attribute is empty.
struct CommonAttributes {
  std::string_view signature; ///< The generic signature.
  ByteSpan annotations;       ///< The body of RuntimeVisibleAnnotations, as reflection wants it.
  ByteSpan typeAnnotations;   ///< The body of RuntimeVisibleTypeAnnotations.
};

struct FieldInfo : CommonAttributes {
  AccessFlags flags;
  std::string_view name;
  std::string_view descriptor;
  uint16_t constantValue = 0; ///< The constant that initializes a static field, or 0.
};

struct MethodParameter {
  uint16_t nameIndex = 0; ///< A Utf8 constant or 0. Unchecked: reflection reports a bad one.
  AccessFlags flags;
};

struct MethodInfo : CommonAttributes {
  AccessFlags flags;
  std::string_view name;
  std::string_view descriptor;
  std::optional<Code> code;         ///< Absent from abstract and native methods.
  std::vector<uint16_t> exceptions; ///< The Class constants of the `throws` clause.
  std::optional<std::vector<MethodParameter>> parameters;
  ByteSpan parameterAnnotations;
  ByteSpan annotationDefault;
};

struct InnerClass {
  uint16_t innerClass = 0; ///< A Class constant.
  uint16_t outerClass = 0; ///< A Class constant, or 0 for a local or anonymous class.
  uint16_t innerName = 0;  ///< A Utf8 constant, or 0 for an anonymous class.
  AccessFlags flags;
};

struct EnclosingMethod {
  uint16_t classIndex = 0;
  uint16_t methodIndex = 0; ///< A NameAndType constant, or 0 in an initializer.
};

struct RecordComponent : CommonAttributes {
  std::string_view name;
  std::string_view descriptor;
};

struct BootstrapMethod {
  uint16_t methodHandle = 0;
  std::vector<uint16_t> arguments; ///< Loadable constants.
};

/// A parsed class file. Every view in it points into `bytes`, and stays valid when the ClassFile is moved.
struct ClassFile : CommonAttributes {
  ClassFile() = default;
  ClassFile(ClassFile&&) = default;
  ClassFile& operator=(ClassFile&&) = default;
  ClassFile(const ClassFile&) = delete;
  ClassFile& operator=(const ClassFile&) = delete;
  ~ClassFile() = default;

  std::vector<uint8_t> bytes;
  uint16_t minorVersion = 0;
  uint16_t majorVersion = 0;
  ConstantPool pool;
  AccessFlags flags;
  uint16_t thisClass = 0;  ///< A Class constant.
  uint16_t superClass = 0; ///< A Class constant, or 0 for java/lang/Object.
  std::string_view name;
  std::string_view superName;       ///< Empty for java/lang/Object.
  std::vector<uint16_t> interfaces; ///< Class constants.
  std::vector<FieldInfo> fields;
  std::vector<MethodInfo> methods;

  std::string_view sourceFile;
  std::vector<InnerClass> innerClasses;
  std::optional<EnclosingMethod> enclosingMethod;
  uint16_t nestHost = 0;                                        ///< A Class constant, or 0.
  std::vector<uint16_t> nestMembers;                            ///< Class constants.
  std::optional<std::vector<uint16_t>> permittedSubclasses;     ///< Present if the class is sealed.
  std::optional<std::vector<RecordComponent>> recordComponents; ///< Present if the class is a record.
  std::vector<BootstrapMethod> bootstrapMethods;
  bool isForBarePlatform = false; ///< Has kBareAttribute.

  const FieldInfo* findField(std::string_view fieldName, std::string_view descriptor) const;
  const MethodInfo* findMethod(std::string_view methodName, std::string_view descriptor) const;

  /// Whether this class, or a member of it, has a runtime-visible annotation whose type has the given descriptor,
  /// such as "Ljdk/internal/vm/annotation/Stable;". Costs one comparison for an owner with no annotations.
  bool hasAnnotation(const CommonAttributes& owner, std::string_view descriptor) const {
    return annotationText(owner, descriptor).has_value();
  }
  /// If there is such an annotation: its first element if that is a string, and otherwise "".
  std::optional<std::string_view> annotationText(const CommonAttributes& owner, std::string_view descriptor) const;
  /// The first parameter with such an annotation. The receiver does not count.
  std::optional<size_t> annotatedParameter(const MethodInfo& method, std::string_view descriptor) const;
};

struct ReadError {
  /// The error that a JVM throws: ClassFormatError, UnsupportedClassVersionError or NoClassDefFoundError.
  enum class Kind : uint8_t { ClassFormat, UnsupportedVersion, NoClassDefFound };

  Kind kind = Kind::ClassFormat;
  std::string message;
};

struct ReadOptions {
  /// Names the class in messages until its own name is read. The caller compares the two.
  std::string_view nameForErrors;
  /// Skips the checks of text, names, descriptors, modifiers and duplicates: for the platform's own classes only.
  bool trusted = false;
  /// Leaves `jsr` and `ret` in place. By default they are inlined, and remain only in a method that analyzeFlow
  /// refuses.
  bool keepSubroutines = false;
  /// Accepts classes that depend on the preview features of `newestVersion`.
  bool enablePreview = false;
  /// The latest major version to accept. Without one, it is any that Hunch knows, and so is that of a preview.
  std::optional<uint16_t> newestVersion;
};

/// Parses and format-checks a class file (JVMS 4.8). Instructions are checked later, by analyzeFlow.
Expected<ClassFile, ReadError> readClassFile(std::vector<uint8_t> bytes, const ReadOptions& options = {});

} // namespace hunch::bytecode
