#include "bytecode/verifier/TypeTable.h"

#include "bytecode/Descriptor.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace hunch::bytecode {
namespace {

/// The most dimensions that an array of Object can have and still be a supertype.
uint32_t referenceDimensionsOf(std::string_view className) {
  const uint32_t dimensions = dimensionsOf(className);
  return dimensions == 0 || className[dimensions] == 'L' ? dimensions : dimensions - 1;
}

} // namespace

Type TypeTable::intern(ClassSet classes) {
  const Type next{static_cast<uint32_t>(static_cast<uint32_t>(Type::Null) + sets_.size())};
  const auto [entry, isNew] = typeOfSet_.try_emplace(std::move(classes), next);
  if (isNew) sets_.emplace_back(entry->first);
  return entry->second;
}

Type TypeTable::ofClass(std::string_view name) {
  const auto [entry, isNew] = typeOfClass_.try_emplace(name);
  if (isNew) entry->second = intern({name});
  return entry->second;
}

Type TypeTable::ofDescriptor(std::string_view descriptor) {
  return basicTypeOf(descriptor) == BasicType::Reference ? ofClass(classNameOfDescriptor(descriptor)) : Type::Unusable;
}

Type TypeTable::arrayOf(std::string_view elementClass) {
  const auto [entry, isNew] = typeOfArray_.try_emplace(elementClass);
  if (isNew) entry->second = ofClass(arrayNames_.emplace_back("[" + descriptorOfClassName(elementClass)));
  return entry->second;
}

Type TypeTable::elementsOf(Type arrays) {
  if (arrays == Type::Null) return Type::Null;
  ClassSet elements;
  for (const std::string_view name : classesOf(arrays)) elements.push_back(classNameOfDescriptor(name.substr(1)));
  work_ += elements.size();
  std::ranges::sort(elements);
  return intern(std::move(elements));
}

Type TypeTable::merge(Type a, Type b) {
  if (a == b) return a;
  if (!isInitialized(a) || !isInitialized(b)) return Type::Unusable;
  if (a == Type::Null || b == Type::Null) return std::max(a, b);
  ClassSet both;
  std::ranges::set_union(classesOf(a), classesOf(b), std::back_inserter(both));
  work_ += both.size();
  return both.size() == classesOf(a).size() ? a : intern(std::move(both));
}

std::string_view TypeTable::objectArrayName(uint32_t dimensions) {
  std::string_view name = kObjectClass;
  for (uint32_t i = 0; i < dimensions; ++i) name = classesOf(arrayOf(name)).front();
  work_ += dimensions;
  return name;
}

Type TypeTable::widenArrays(Type type, uint32_t dimensions) {
  const std::span<const std::string_view> classes = classesOf(type);
  ClassSet widened(classes.begin(), classes.end());
  work_ += 1 + classes.size();
  if (std::erase_if(widened, [&](std::string_view name) { return dimensionsOf(name) > dimensions; }) == 0) return type;
  const Type objects = ofClass(objectArrayName(dimensions));
  return widened.empty() ? objects : merge(intern(std::move(widened)), objects);
}

std::span<const std::string_view> TypeTable::classesOf(Type type) const {
  return sets_[isInitialized(type) ? static_cast<uint32_t>(type) - static_cast<uint32_t>(Type::Null) : 0];
}

std::string TypeTable::describe(Type type) const {
  if (type == Type::Null) return "null";
  if (type == Type::Unusable) return "a value that is uninitialized on some path";
  if (type == Type::UninitializedThis) return "an uninitialized this";
  if (!isInitialized(type)) return fmt::format("the uninitialized object from bci {}", allocationBci(type));
  std::string out;
  for (const std::string_view name : classesOf(type))
    out += (out.empty() ? "" : " or ") + sourceTypeName(descriptorOfClassName(name));
  return out;
}

std::optional<bool> TypeTable::isAssignable(Type type, std::string_view target) {
  const std::span<const std::string_view> classes = classesOf(type);
  if (classes.empty() || target == kObjectClass || (classes.size() == 1 && classes[0] == target)) return true;
  const std::pair key(type, ofClass(target));
  if (const auto known = assignable_.find(key); known != assignable_.end()) return known->second;
  work_ += classes.size();
  std::optional<bool> answer = true;
  for (size_t i = 0; i < classes.size() && answer == true; ++i) answer = isAssignable(classes[i], target);
  // Where an array has met another class, other JVMs go on with Object, or an array of it. That passes for an
  // interface, though the array alone would not.
  if (answer == false && classes.size() > 1)
    answer =
        isAssignable(objectArrayName(std::ranges::min(classes | std::views::transform(referenceDimensionsOf))), target);
  if (answer) assignable_[key] = *answer;
  return answer;
}

std::optional<bool> TypeTable::isAssignable(std::string_view source, std::string_view target) {
  if (source == target || target == kObjectClass) return true;
  if (target.starts_with('[')) {
    if (!source.starts_with('[') || basicTypeOf(source[1]) != BasicType::Reference ||
        basicTypeOf(target[1]) != BasicType::Reference)
      return false;
    return isAssignable(classNameOfDescriptor(source.substr(1)), classNameOfDescriptor(target.substr(1)));
  }
  if (source.starts_with('[')) {
    if (target == "java/lang/Cloneable" || target == "java/io/Serializable") return true;
    // HotSpot's verifier of old classes lets an array of primitives pass for any interface.
    return majorVersion_ <= 50 && referenceDimensionsOf(source) == 0 ? hierarchy_.isInterface(target) : false;
  }
  // The source is loaded only if the target is a class, as programs with optional dependencies expect.
  const std::optional<bool> isInterface = hierarchy_.isInterface(target);
  return isInterface == false ? hierarchy_.isSubclass(source, target) : isInterface;
}

} // namespace hunch::bytecode
