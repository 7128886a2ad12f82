#pragma once

#include "bytecode/ClassFile.h"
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

/// What the InnerClasses attribute of `file` says about the class of that name, or null.
const bytecode::InnerClass* findInnerClass(const bytecode::ClassFile& file, std::string_view name);
const bytecode::InnerClass* ownInnerClassEntry(const Class& type);

/// As Class.getModifiers.
int32_t modifiersOf(const Class& type);

} // namespace hunch::jdk
