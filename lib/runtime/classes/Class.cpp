#include "runtime/classes/Class.h"
#include "runtime/Objects.h"
#include "runtime/classes/MetadataOwner.h"

namespace hunch::runtime {

std::string Field::qualifiedName() const { return holder->externalName().append(".").append(name); }

Value Field::load(const Object* object) const {
  return isStatic() ? loadValue(staticAddress(), type) : loadValue(*object, offset, type);
}

void Field::store(Object* object, Value value) const {
  isStatic() ? storeValue(staticAddress(), type, value) : storeValue(*object, offset, type, value);
}

heap::MetadataArena& Class::metadata() const { return owner->arena(); }

bool Class::isDying() const { return owner->isDying(); }

std::string Class::externalName() const {
  std::string text = bytecode::externalName(name);
  if (elementType().isHidden) text[text.rfind('+')] = '/';
  return text;
}

std::string_view Class::kindName() const {
  if (isInterface()) return "interface";
  return flags.isAbstract() ? "abstract class" : "class";
}

Field* Class::findField(std::string_view fieldName) const {
  for (Field& field : fields)
    if (field.name == fieldName) return &field;
  return nullptr;
}

Method* Class::findMethod(std::string_view methodName, std::string_view descriptor) const {
  for (Method& method : methods)
    if (method.descriptor.size() == descriptor.size() && method.name == methodName && method.descriptor == descriptor)
      return &method;
  return nullptr;
}

bool Class::isSubtypeOutsideDisplay(const Class& other) const {
  if (other.isInterface()) return findInterface(other) != nullptr;
  if (other.isArray()) return isArray() && component->isSubtypeOf(*other.component);
  for (const Class* ancestor = super; ancestor && ancestor->depth >= other.depth; ancestor = ancestor->super)
    if (ancestor == &other) return true;
  return false;
}

} // namespace hunch::runtime
