#pragma once

#include "jdk/Guest.h"

#include <vector>

// Between the runtime's members and the objects of java.lang.reflect.
namespace hunch::jdk {

Object* reflectField(Thread& thread, const Field& field);
/// A java.lang.reflect.Method or Constructor.
Object* reflectMethod(Thread& thread, const Method& method);

Field& fieldOf(const Object* reflected);
Method& methodOf(const Object* reflected);

/// Whether the method only carries a reflective or method-handle call, and so is nobody's caller.
bool isPlumbing(const Method& method);

/// The class or primitive type that a descriptor names, as `from` sees it.
Class* resolveType(Thread& thread, Class& from, std::string_view descriptor);
Array* resolveParameterTypes(Thread& thread, Class& from, std::string_view methodDescriptor);
/// Resolves Class constants.
Array* resolveClasses(Thread& thread, Class& from, std::span<const uint16_t> indices);

/// The base for Unsafe of a static field, whose offset is its address. It is there only to keep the class alive, so it
/// is null unless that can be unloaded.
inline Object* baseOfStatic(const Field& field) { return field.holder->isMortal() ? field.holder->mirror() : nullptr; }

} // namespace hunch::jdk
