#include "bytecode/Descriptor.h"
#include "bytecode/InlineSubroutines.h"
#include "bytecode/reader/ClassReader.h"

#include <algorithm>
#include <array>
#include <utility>

namespace hunch::bytecode {
namespace {

bool mayRepeat(std::string_view attribute) {
  return attribute == "LineNumberTable" || attribute == "LocalVariableTable" || attribute == "LocalVariableTypeTable" ||
         attribute == "Synthetic" || attribute == "Deprecated";
}

} // namespace

/// Calls `readOne(name)` with the input confined to each attribute. It returns false for one that it does not know.
template <class ReadOne>
void ClassReader::readAttributes(ReadOne readOne) {
  std::array<std::string_view, 24> seen; // More than any owner has kinds of attribute.
  auto* seenEnd = seen.begin();
  for (unsigned left = count(6); left > 0 && !failed(); --left) {
    const std::string_view name = utf8("an attribute name");
    const ByteSpan body = take(u4());
    if (failed()) return;
    const uint8_t* outerEnd = std::exchange(end_, cursor_);
    const std::string_view outerAttribute = std::exchange(attribute_, name);
    cursor_ = body.data();
    if (readOne(name)) {
      if (remaining() != 0) failPastEnd();
      if (std::find(seen.begin(), seenEnd, name) != seenEnd)
        failInFile("Multiple '{}' attributes", name);
      else if (!mayRepeat(name))
        *seenEnd++ = name;
    }
    cursor_ = failed() ? outerEnd : end_;
    end_ = outerEnd;
    attribute_ = outerAttribute;
  }
}

bool ClassReader::readCommonAttribute(std::string_view name, CommonAttributes& owner) {
  if (name == "Synthetic" || name == "Deprecated") return true;
  if (!since(49)) return false;
  if (name == "Signature")
    owner.signature = utf8("a Signature attribute");
  else if (name == "RuntimeVisibleAnnotations")
    owner.annotations = take(remaining());
  else if (name == "RuntimeVisibleTypeAnnotations")
    owner.typeAnnotations = take(remaining());
  else
    return false;
  return true;
}

void ClassReader::readFieldAttributes(FieldInfo& field) {
  readAttributes([&](std::string_view name) {
    if (name == "Synthetic") field.flags.bits |= kAccSynthetic;
    if (name != "ConstantValue" || !field.flags.isStatic()) return readCommonAttribute(name, field);
    readConstantValue(field);
    return true;
  });
}

void ClassReader::readConstantValue(FieldInfo& field) {
  field.constantValue = u2();
  const ConstantTag tag = file_.pool.tag(field.constantValue);
  const bool isIntLike = field.descriptor.size() == 1 && field.descriptor.find_first_of("ZBCSI") == 0;
  if (tag == ConstantTag::Invalid)
    failInFile("Bad initial value index {} in ConstantValue attribute", field.constantValue);
  else if (tag > ConstantTag::String || tag == ConstantTag::Class ||
           file_.pool.loadableDescriptor(field.constantValue) != (isIntLike ? "I" : field.descriptor))
    failInFile("Inconsistent constant value type");
}

void ClassReader::readMethodAttributes(MethodInfo& method) {
  readAttributes([&](std::string_view name) {
    if (name == "Synthetic") method.flags.bits |= kAccSynthetic;
    if (name == "Code") {
      readCode(method);
    } else if (name == "Exceptions") {
      method.exceptions = readClassList("a declared exception");
    } else if (name == "MethodParameters") {
      for (MethodParameter& parameter : method.parameters.emplace(u1())) parameter = {u2(), {u2()}};
    } else if (name == "RuntimeVisibleParameterAnnotations" && since(49)) {
      method.parameterAnnotations = take(remaining());
    } else if (name == "AnnotationDefault" && since(49)) {
      method.annotationDefault = take(remaining());
    } else {
      return readCommonAttribute(name, method);
    }
    return true;
  });
}

void ClassReader::readCode(MethodInfo& method) {
  Code& code = method.code.emplace();
  code.maxStack = u2();
  code.maxLocals = u2();
  const uint32_t length = u4();
  if (length == 0 || length > kMaxCodeLength) failInFile("Invalid method Code length {}", length);
  if (!options_.trusted && parameterSlotsOf(method.descriptor) + (method.flags.isStatic() ? 0 : 1) > code.maxLocals)
    failInFile("Arguments can't fit into locals");
  const ByteSpan bytes = take(length);
  code.bytes.assign(bytes.begin(), bytes.end());

  code.handlers.resize(count(8));
  for (ExceptionHandler& entry : code.handlers) {
    entry = {u2(), u2(), u2(), optionalConstant(ConstantTag::Class, "a catch type")};
    if (entry.start >= entry.end || entry.end > length) failInFile("Illegal exception table range");
    if (entry.handler >= length) failInFile("Illegal exception table handler");
  }

  std::vector<LineNumber> positions;
  readAttributes([&](std::string_view name) {
    if (name == "LineNumberTable")
      readLineNumbers(code);
    else if (name == kSourcePositions)
      positions = readSourcePositions(code);
    else if (name == "StackMapTable" && since(50))
      code.stackMapTable = take(remaining());
    else if (name == "LocalVariableTable")
      readLocalVariables(code, /*generic=*/false);
    else if (name == "LocalVariableTypeTable" && since(49))
      readLocalVariables(code, /*generic=*/true);
    else
      return false;
    return true;
  });

  if (!positions.empty()) code.lines = std::move(positions);

  // A failure here is a VerifyError, which must wait until the class is linked.
  if (!failed() && !since(51) && !options_.keepSubroutines && hasSubroutines(code))
    if (auto inlined = inlineSubroutines(code, file_)) code = std::move(*inlined);
}

void ClassReader::readLineNumbers(Code& code) {
  const size_t first = code.lines.size();
  code.lines.resize(first + count(4));
  for (LineNumber& entry : std::span(code.lines).subspan(first)) {
    entry = {u2(), u2()};
    if (entry.start >= code.bytes.size()) failInFile("Invalid pc in LineNumberTable");
  }
}

std::vector<LineNumber> ClassReader::readSourcePositions(const Code& code) {
  std::vector<LineNumber> positions(count(10));
  for (LineNumber& entry : positions) {
    entry = {u2(), u4(), u4()};
    if (entry.start >= code.bytes.size() || entry.line > INT32_MAX || entry.column > INT32_MAX)
      failInFile("Invalid entry in {}", kSourcePositions);
  }
  return positions;
}

void ClassReader::readLocalVariables(Code& code, bool generic) {
  const uint16_t entries = count(10);
  if (!generic && code.localVariables.empty()) code.localVariables.reserve(entries);
  for (unsigned i = 0; i < entries && !failed(); ++i) {
    LocalVariable variable;
    variable.start = u2();
    variable.end = variable.start + u2();
    variable.name = utf8("a local variable's name");
    variable.descriptor = utf8("a local variable's signature");
    variable.slot = u2();
    if (variable.start >= code.bytes.size()) failInFile("Invalid pc {} in {}", variable.start, attribute_);
    if (variable.end > code.bytes.size())
      failInFile("Invalid length {} in {}", variable.end - variable.start, attribute_);
    if (!options_.trusted) checkField(variable.name, generic ? "I" : variable.descriptor);
    const bool twoSlots = variable.descriptor == "J" || variable.descriptor == "D";
    if (variable.slot + (twoSlots ? 1 : 0) >= code.maxLocals)
      failInFile("Invalid index {} in {}", variable.slot, attribute_);
    if (!generic) code.localVariables.push_back(variable);
  }
}

void ClassReader::readClassAttributes() {
  bool hasNestMembers = false;
  readAttributes([&](std::string_view name) {
    if (name == "Synthetic") file_.flags.bits |= kAccSynthetic;
    if (name == "SourceFile") {
      file_.sourceFile = utf8("the SourceFile attribute");
    } else if (name == kBareAttribute) {
      file_.isForBarePlatform = true;
    } else if (name == "InnerClasses") {
      readInnerClasses();
    } else if (name == "EnclosingMethod" && since(49)) {
      file_.enclosingMethod = {constant(ConstantTag::Class, "the enclosing class"),
                               optionalConstant(ConstantTag::NameAndType, "the enclosing method")};
    } else if (name == "BootstrapMethods" && since(51)) {
      readBootstrapMethods();
    } else if (name == "NestHost" && since(55)) {
      file_.nestHost = constant(ConstantTag::Class, "the nest host");
    } else if (name == "NestMembers" && since(55)) {
      file_.nestMembers = readClassList("a nest member");
      hasNestMembers = true;
    } else if (name == "Record" && since(60)) {
      readRecord();
    } else if (name == "PermittedSubclasses" && since(61)) {
      file_.permittedSubclasses = readClassList("a permitted subclass");
      if (file_.flags.isFinal()) failInFile("PermittedSubclasses attribute in final class");
    } else {
      return readCommonAttribute(name, file_);
    }
    return true;
  });
  if (hasNestMembers && file_.nestHost != 0) failInFile("Conflicting NestHost and NestMembers attributes");
}

void ClassReader::readInnerClasses() {
  constexpr uint16_t kInnerClassFlags = kAccPublic | kAccPrivate | kAccProtected | kAccStatic | kAccFinal | kAccSuper |
                                        kAccInterface | kAccAbstract | kAccSynthetic | kAccAnnotation | kAccEnum;
  file_.innerClasses.resize(count(8));
  for (InnerClass& entry : file_.innerClasses) {
    entry.innerClass = constant(ConstantTag::Class, "an inner class");
    entry.outerClass = optionalConstant(ConstantTag::Class, "an outer class");
    entry.innerName = optionalConstant(ConstantTag::Utf8, "an inner class's name");
    entry.flags.bits = u2() & kInnerClassFlags;
    if (entry.innerClass == entry.outerClass) failInFile("Class is both outer and inner class");
    if (entry.outerClass != 0 && file_.pool.className(entry.outerClass).starts_with('['))
      failInFile("Outer class is an array class in InnerClasses attribute");
    checkClassFlags(entry.flags);
  }
  if (!since(49)) take(remaining()); // Old compilers got the length wrong.
}

void ClassReader::readBootstrapMethods() {
  file_.bootstrapMethods.resize(count(4));
  for (BootstrapMethod& method : file_.bootstrapMethods) {
    method.methodHandle = constant(ConstantTag::MethodHandle, "a bootstrap method");
    method.arguments.resize(count(2));
    for (uint16_t& argument : method.arguments) {
      argument = u2();
      if (file_.pool.loadableDescriptor(argument).empty())
        failInFile("Invalid constant pool index {} for a bootstrap argument", argument);
    }
  }
}

void ClassReader::readRecord() {
  for (RecordComponent& component : file_.recordComponents.emplace(count(6))) {
    component.name = utf8("a record component's name");
    component.descriptor = utf8("a record component's descriptor");
    if (!options_.trusted) checkField(component.name, component.descriptor);
    readAttributes([&](std::string_view name) { return readCommonAttribute(name, component); });
  }
}

std::vector<uint16_t> ClassReader::readClassList(std::string_view what) {
  std::vector<uint16_t> classes(count(2));
  for (uint16_t& index : classes) index = constant(ConstantTag::Class, what);
  return classes;
}

} // namespace hunch::bytecode
