#include "bytecode/Descriptor.h"

#include <algorithm>

namespace hunch::bytecode {
namespace {

bool isReserved(char c) { return c == '.' || c == ';' || c == '[' || c == '/'; }

/// Removes a field descriptor from the start of `text`, if one is there.
bool skipFieldDescriptor(std::string_view& text) {
  const size_t dimensions = text.find_first_not_of('[');
  if (dimensions > kMaxArrayDimensions) return false;
  size_t last = dimensions;
  if (text[last] == 'L') {
    last = text.find(';', last);
    if (last == std::string_view::npos || !isValidClassName(text.substr(dimensions + 1, last - dimensions - 1)))
      return false;
  } else if (basicTypeOf(text[last]) >= BasicType::Reference) {
    return false;
  }
  text.remove_prefix(last + 1);
  return true;
}

} // namespace

MethodDescriptor parseMethodDescriptor(std::string_view descriptor) {
  MethodDescriptor parsed;
  parsed.result = forEachParameter(descriptor, [&](std::string_view parameter) {
    parsed.parameters.push_back(parameter);
    parsed.parameterSlots += slotCount(basicTypeOf(parameter));
  });
  return parsed;
}

unsigned parameterSlotsOf(std::string_view methodDescriptor) {
  unsigned slots = 0;
  forEachParameter(methodDescriptor, [&](std::string_view parameter) { slots += slotCount(basicTypeOf(parameter)); });
  return slots;
}

std::string_view resultDescriptorOf(std::string_view methodDescriptor) {
  // A search for ')' would not do, since a class name may hold one.
  return forEachParameter(methodDescriptor, [](std::string_view) {});
}

std::string descriptorOfClassName(std::string_view className) {
  return className.starts_with('[') ? std::string(className) : "L" + std::string(className) + ";";
}

std::string_view packageOf(std::string_view className) {
  const size_t slash = className.rfind('/');
  return className.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string externalName(std::string_view className) {
  std::string name(className);
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string sourceTypeName(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  std::string name =
      element.front() == 'L' ? externalName(classNameOfDescriptor(element)) : std::string(nameOf(basicTypeOf(element)));
  for (size_t i = 0; i < dimensions; ++i) name += "[]";
  return name;
}

std::string sourceMethodName(std::string_view className, std::string_view name, std::string_view descriptor) {
  std::string parameters;
  const std::string_view result = forEachParameter(descriptor, [&](std::string_view parameter) {
    if (!parameters.empty()) parameters += ", ";
    parameters += sourceTypeName(parameter);
  });
  return sourceTypeName(result) + " " + externalName(className) + "." + std::string(name) + "(" + parameters + ")";
}

bool isValidFieldName(std::string_view name) { return !name.empty() && std::ranges::none_of(name, isReserved); }

bool isValidMethodName(std::string_view name) {
  if (name == "<init>" || name == "<clinit>") return true;
  return !name.empty() && std::ranges::none_of(name, [](char c) { return isReserved(c) || c == '<' || c == '>'; });
}

bool isValidClassName(std::string_view name) {
  char previous = '/';
  for (const char c : name) {
    if (c == '/' ? previous == '/' : isReserved(c)) return false;
    previous = c;
  }
  return previous != '/';
}

bool isValidFieldDescriptor(std::string_view descriptor) {
  return skipFieldDescriptor(descriptor) && descriptor.empty();
}

bool isValidMethodDescriptor(std::string_view descriptor) {
  if (!descriptor.starts_with('(')) return false;
  descriptor.remove_prefix(1);
  while (!descriptor.starts_with(')'))
    if (!skipFieldDescriptor(descriptor)) return false;
  descriptor.remove_prefix(1);
  return descriptor == "V" || isValidFieldDescriptor(descriptor);
}

} // namespace hunch::bytecode
