#include "bytecode/ClassFile.h"

#include <algorithm>

namespace hunch::bytecode {
namespace {

/// Walks the body of an annotations attribute, which the reader leaves unchecked, as JVMS 4.8 asks.
class AnnotationScanner {
public:
  explicit AnnotationScanner(ByteSpan bytes) : rest_(bytes) {}

  std::optional<std::string_view> find(const ConstantPool& pool, std::string_view descriptor) {
    for (unsigned count = take(2); count > 0 && !rest_.empty(); --count) {
      const unsigned type = take(2);
      if (pool.tag(type) == ConstantTag::Utf8 && pool.utf8(type) == descriptor) return firstText(pool);
      skipValues(/*named=*/true, 0);
    }
    return std::nullopt;
  }

  /// For the body of a parameter annotations attribute.
  std::optional<size_t> findParameter(const ConstantPool& pool, std::string_view descriptor) {
    for (size_t index = 0, count = take(1); index < count; ++index)
      if (find(pool, descriptor)) return index;
    return std::nullopt;
  }

private:
  static constexpr unsigned kMaxNesting = 64;

  unsigned take(size_t width) {
    const unsigned value = rest_.size() < width ? 0 : width == 1 ? rest_[0] : readU2(rest_.data());
    rest_ = rest_.subspan(std::min(width, rest_.size()));
    return value;
  }

  std::string_view firstText(const ConstantPool& pool) {
    const unsigned elements = take(2);
    take(2);
    const unsigned index = elements > 0 && take(1) == 's' ? take(2) : 0;
    return pool.tag(index) == ConstantTag::Utf8 ? pool.utf8(index) : std::string_view();
  }

  void skipValues(bool named, unsigned depth) {
    if (depth > kMaxNesting) rest_ = {};
    for (unsigned count = take(2); count > 0 && !rest_.empty(); --count) {
      if (named) take(2);
      const unsigned tag = take(1);
      if (tag != '[') take(2);
      if (tag == 'e') take(2);
      if (tag == '[' || tag == '@') skipValues(tag == '@', depth + 1);
    }
  }

  ByteSpan rest_;
};

template <class Member>
const Member* findMember(const std::vector<Member>& members, std::string_view name, std::string_view descriptor) {
  for (const Member& member : members)
    if (member.name == name && member.descriptor == descriptor) return &member;
  return nullptr;
}

} // namespace

const FieldInfo* ClassFile::findField(std::string_view fieldName, std::string_view descriptor) const {
  return findMember(fields, fieldName, descriptor);
}

const MethodInfo* ClassFile::findMethod(std::string_view methodName, std::string_view descriptor) const {
  return findMember(methods, methodName, descriptor);
}

std::optional<std::string_view> ClassFile::annotationText(const CommonAttributes& owner,
                                                          std::string_view descriptor) const {
  return owner.annotations.empty() ? std::nullopt : AnnotationScanner(owner.annotations).find(pool, descriptor);
}

std::optional<size_t> ClassFile::annotatedParameter(const MethodInfo& method, std::string_view descriptor) const {
  return AnnotationScanner(method.parameterAnnotations).findParameter(pool, descriptor);
}

std::string_view ConstantPool::loadableDescriptor(uint32_t i) const {
  switch (tag(i)) {
  case ConstantTag::Integer: return "I";
  case ConstantTag::Float: return "F";
  case ConstantTag::Long: return "J";
  case ConstantTag::Double: return "D";
  case ConstantTag::Class: return "Ljava/lang/Class;";
  case ConstantTag::String: return "Ljava/lang/String;";
  case ConstantTag::MethodHandle: return "Ljava/lang/invoke/MethodHandle;";
  case ConstantTag::MethodType: return "Ljava/lang/invoke/MethodType;";
  case ConstantTag::Dynamic: return descriptorOf(i);
  default: return {};
  }
}

int Code::lineAt(uint32_t bci) const {
  const LineNumber* position = positionAt(bci);
  return position ? static_cast<int>(position->line) : -1;
}

const LineNumber* Code::positionAt(uint32_t bci) const {
  // Among entries with one start, HotSpot reports the first for that very bci and the last for those after it.
  const LineNumber* best = nullptr;
  for (const LineNumber& entry : lines) {
    if (entry.start == bci) return &entry;
    if (entry.start < bci && (!best || entry.start >= best->start)) best = &entry;
  }
  return best;
}

const LocalVariable* Code::localVariableAt(uint32_t bci, uint32_t slot) const {
  for (const LocalVariable& variable : localVariables)
    if (variable.slot == slot && variable.start <= bci && bci < variable.end) return &variable;
  return nullptr;
}

} // namespace hunch::bytecode
