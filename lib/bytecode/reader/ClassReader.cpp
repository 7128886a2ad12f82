#include "bytecode/reader/ClassReader.h"

#include "bytecode/Descriptor.h"

#include <algorithm>

namespace hunch::bytecode {
namespace {

constexpr uint16_t kPreviewMinorVersion = 0xFFFF;
constexpr uint16_t kVisibility = kAccPublic | kAccPrivate | kAccProtected;
constexpr uint16_t kFieldFlags =
    kVisibility | kAccStatic | kAccFinal | kAccVolatile | kAccTransient | kAccSynthetic | kAccEnum;
constexpr uint16_t kMethodFlags = kVisibility | kAccStatic | kAccFinal | kAccSynchronized | kAccBridge | kAccVarargs |
                                  kAccNative | kAccAbstract | kAccStrict | kAccSynthetic;
constexpr uint16_t kClassFlags =
    kAccPublic | kAccFinal | kAccSuper | kAccInterface | kAccAbstract | kAccSynthetic | kAccAnnotation | kAccEnum;

bool hasOneVisibility(AccessFlags flags) { return std::popcount<uint16_t>(flags.bits & kVisibility) <= 1; }

template <class T>
std::optional<T> findDuplicate(std::vector<T> values) {
  std::ranges::sort(values);
  const auto duplicate = std::ranges::adjacent_find(values);
  return duplicate == values.end() ? std::nullopt : std::optional(*duplicate);
}

template <class Member>
auto findDuplicateMember(const std::vector<Member>& members) {
  std::vector<std::pair<std::string_view, std::string_view>> keys;
  keys.reserve(members.size());
  for (const Member& member : members) keys.emplace_back(member.name, member.descriptor);
  return findDuplicate(std::move(keys));
}

} // namespace

Expected<ClassFile, ReadError> readClassFile(std::vector<uint8_t> bytes, const ReadOptions& options) {
  return ClassReader(std::move(bytes), options).read();
}

ClassReader::ClassReader(std::vector<uint8_t> bytes, const ReadOptions& options)
    : options_(options), name_(options.nameForErrors.empty() ? "<Unknown>" : options.nameForErrors) {
  file_.bytes = std::move(bytes);
  cursor_ = file_.bytes.data();
  end_ = cursor_ + file_.bytes.size();
}

Expected<ClassFile, ReadError> ClassReader::read() && {
  readVersion();
  readConstantPool();
  readHeader();
  const uint16_t fieldCount = count(8);
  file_.fields.reserve(fieldCount);
  while (file_.fields.size() < fieldCount && !failed()) readField();
  const uint16_t methodCount = count(8);
  file_.methods.reserve(methodCount);
  while (file_.methods.size() < methodCount && !failed()) readMethod();
  readClassAttributes();
  if (remaining() != 0) fail("Extra bytes at the end of class file {}", name_);
  if (!failed()) checkBootstrapIndices();
  if (!failed() && !options_.trusted) checkDuplicates();
  if (failed()) return std::move(*error_);
  return std::move(file_);
}

void ClassReader::failWith(ReadError::Kind kind, fmt::string_view format, fmt::format_args arguments) {
  if (!failed()) error_ = ReadError{kind, fmt::vformat(format, arguments)};
  cursor_ = end_;
}

void ClassReader::failPastEnd() {
  if (attribute_.empty())
    fail("Truncated class file");
  else
    failInFile("Wrong {} attribute length", attribute_);
}

void ClassReader::readVersion() {
  if (remaining() < 8) failPastEnd();
  if (remaining() > INT32_MAX) fail("Class file {} is larger than 2 GB", name_);
  if (const uint32_t magic = u4(); magic != kClassFileMagic) failInFile("Incompatible magic value {}", magic);
  const uint16_t minor = file_.minorVersion = u2();
  const uint16_t major = file_.majorVersion = u2();
  const uint16_t newest = options_.newestVersion.value_or(kNewestMajorVersion);
  const auto refuse = [&](fmt::string_view format) {
    failWith(ReadError::Kind::UnsupportedVersion, format, fmt::make_format_args(name_, major, minor, newest));
  };
  if (major < kOldestMajorVersion) {
    refuse("{} (class file version {}.{}) was compiled with an invalid major version");
  } else if (major > newest) {
    refuse("{} has been compiled by a more recent version of the Java Runtime (class file version {}.{}), "
           "this version of the Java Runtime only recognizes class file versions up to {}.0");
  } else if (since(56) && minor != 0) {
    if (minor != kPreviewMinorVersion)
      refuse("{} (class file version {}.{}) was compiled with an invalid non-zero minor version");
    else if (major != options_.newestVersion.value_or(major))
      refuse("{} (class file version {}.{}) was compiled with preview features that are unsupported. "
             "This version of the Java Runtime only recognizes preview features for class file version {}.65535");
    else if (!options_.enablePreview)
      refuse("Preview features are not enabled for {} (class file version {}.{}). Try running with '--enable-preview'");
  }
}

void ClassReader::readHeader() {
  const uint16_t flags = u2();
  if (since(53) && ((flags & kAccModule) != 0 || hasModuleConstants_)) {
    if ((flags & kAccModule) == 0) failInFile("Module or package constant");
    failWith(ReadError::Kind::NoClassDefFound, "{} is not a class because access_flag ACC_MODULE is set",
             fmt::make_format_args(name_));
  }
  file_.flags.bits = flags & kClassFlags;
  file_.thisClass = constant(ConstantTag::Class, "this class");
  file_.superClass = optionalConstant(ConstantTag::Class, "the superclass");
  if (failed()) return;
  name_ = file_.name = file_.pool.className(file_.thisClass);
  if (name_.starts_with('[')) failInFile("Bad class name");
  checkClassFlags(file_.flags);

  if (file_.superClass != 0) file_.superName = file_.pool.className(file_.superClass);
  if ((file_.superClass == 0) != (name_ == "java/lang/Object"))
    failInFile("Invalid superclass index {}", file_.superClass);
  if (file_.superName.starts_with('[')) failInFile("Bad superclass name");
  if (file_.flags.isInterface() && file_.superName != "java/lang/Object")
    failInFile("Interfaces must have java.lang.Object as superclass");

  file_.interfaces = readClassList("an interface");
  if (failed()) return;
  for (const uint16_t index : file_.interfaces)
    if (file_.pool.className(index).starts_with('[')) failInFile("Bad interface name");
}

void ClassReader::readField() {
  FieldInfo& field = file_.fields.emplace_back();
  field.flags.bits = u2() & kFieldFlags;
  field.name = utf8("field name");
  field.descriptor = utf8("field signature");
  if (!options_.trusted) {
    checkField(field.name, field.descriptor);
    checkFieldFlags(field);
  }
  readFieldAttributes(field);
}

void ClassReader::readMethod() {
  MethodInfo& method = file_.methods.emplace_back();
  method.flags.bits = u2() & kMethodFlags;
  method.name = utf8("method name");
  method.descriptor = utf8("method signature");
  if (method.name == "<clinit>") {
    if (since(51) && !method.flags.isStatic()) failInFile("Method <clinit> is not static");
    method.flags.bits = kAccStatic;
  }
  if (!options_.trusted) {
    checkMethod(method.name, method.descriptor);
    if (failed()) return;
    if (method.name != "<clinit>") checkMethodFlags(method);
    if (parameterSlotsOf(method.descriptor) + (method.flags.isStatic() ? 0 : 1) > kMaxParameterSlots)
      failInFile("Too many arguments in method signature");
  }
  readMethodAttributes(method);
  const bool bodiless = method.flags.hasAny(kAccAbstract | kAccNative);
  if (bodiless && method.code) failInFile("Code attribute in native or abstract methods");
  if (!bodiless && !method.code) failInFile("Absent Code attribute in method that is not native or abstract");
}

void ClassReader::checkClassFlags(AccessFlags& flags) {
  // Old compilers left the bit out.
  if (flags.isInterface() && !since(50)) flags.bits |= kAccAbstract;
  bool illegal = flags.isAbstract() && flags.isFinal();
  if (flags.isInterface())
    illegal |= !flags.isAbstract() || (since(49) && flags.hasAny(kAccSuper | kAccEnum));
  else
    illegal |= since(49) && flags.isAnnotation();
  if (illegal && !options_.trusted) fail("Illegal class modifiers in class {}: 0x{:X}", name_, flags.bits);
}

void ClassReader::checkFieldFlags(const FieldInfo& field) {
  const AccessFlags flags = field.flags;
  bool illegal = !hasOneVisibility(flags) || (flags.isFinal() && flags.isVolatile());
  if (file_.flags.isInterface())
    illegal |= !flags.isPublic() || !flags.isStatic() || !flags.isFinal() || flags.isTransient() ||
               (since(49) && flags.isEnum());
  if (illegal) fail("Illegal field modifiers in class {}: 0x{:X}", name_, flags.bits);
}

void ClassReader::checkMethodFlags(const MethodInfo& method) {
  const AccessFlags flags = method.flags;
  bool illegal = !hasOneVisibility(flags);
  if (flags.isAbstract()) {
    illegal |= flags.hasAny(kAccFinal | kAccNative | kAccPrivate | kAccStatic);
    illegal |= since(49) && (flags.isSynchronized() || (flags.isStrict() && !since(61)));
  }
  if (file_.flags.isInterface()) {
    if (method.name == "<init>") failInFile("Interface cannot have a method named <init>");
    if (since(52))
      illegal |= !flags.hasAny(kAccPublic | kAccPrivate) || flags.hasAny(kAccNative | kAccFinal | kAccSynchronized);
    else
      illegal |= !flags.isPublic() || !flags.isAbstract();
  } else if (method.name == "<init>") {
    illegal |= flags.hasAny(kAccStatic | kAccFinal | kAccSynchronized | kAccNative | kAccAbstract);
    illegal |= since(49) && flags.isBridge();
  }
  if (illegal) fail("Method {} in class {} has illegal modifiers: 0x{:X}", method.name, name_, flags.bits);
}

void ClassReader::checkDuplicates() {
  std::vector<std::string_view> interfaces;
  interfaces.reserve(file_.interfaces.size());
  for (const uint16_t index : file_.interfaces) interfaces.push_back(file_.pool.className(index));
  if (const auto name = findDuplicate(std::move(interfaces))) failInFile(R"(Duplicate interface name "{}")", *name);
  if (const auto field = findDuplicateMember(file_.fields))
    failInFile(R"(Duplicate field name "{}" with signature "{}")", field->first, field->second);
  if (const auto method = findDuplicateMember(file_.methods))
    failInFile(R"(Duplicate method name "{}" with signature "{}")", method->first, method->second);
}

} // namespace hunch::bytecode
