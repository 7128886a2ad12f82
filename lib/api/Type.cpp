#include "api/Text.h"
#include "bytecode/Descriptor.h"

#include <algorithm>

namespace hunch {

Type Type::named(std::string_view className) {
  std::string name(className);
  std::ranges::replace(name, '.', '/');
  Type type;
  type.descriptor_ = name.starts_with('[') ? name : 'L' + name + ';';
  if (!bytecode::isValidFieldDescriptor(api::toGuestText(type.descriptor_)))
    throw UsageError("'" + std::string(className) + "' is not the name of a class");
  return type;
}

Type Type::array() const {
  if (*this == Void) throw UsageError("There is no array of void");
  if (descriptor_.find_first_not_of('[') == bytecode::kMaxArrayDimensions)
    throw UsageError("An array can have at most 255 dimensions");
  return named('[' + descriptor_);
}

std::string Type::className() const {
  if (!isReference()) throw UsageError("Expected a class, but found " + bytecode::sourceTypeName(descriptor_));
  return std::string(bytecode::classNameOfDescriptor(descriptor_));
}

std::string MethodRef::descriptor() const {
  std::string text = "(";
  for (const Type& parameter : parameters) text += parameter.descriptor();
  return text + ')' + result.descriptor();
}

} // namespace hunch
