#pragma once

#include "jdk/Guest.h"
#include "runtime/Objects.h"

#include <initializer_list>

// Creating and calling the library's objects from C++. Classes are named as the boot loader knows them.
namespace hunch::jdk {

/// An argument that is read only when the call is made, so that a collection before then does not leave it stale.
class Argument {
public:
  Argument(const Handle& handle) : handle_(&handle) {}
  Argument(const Class* type) : type_(type) {} ///< Passes the mirror, or null.
  Argument(std::nullptr_t) {}
  Argument(int32_t number) : number_(number) {}
  Argument(int64_t number) : number_(number) {}

  Value value() const {
    if (handle_) return handle_->get();
    return type_ ? type_->mirror() : number_;
  }

private:
  const Handle* handle_ = nullptr;
  const Class* type_ = nullptr;
  Value number_ = nullptr;
};

using ArgumentList = std::initializer_list<Argument>;

/// Loads and initializes a class.
Class* bootClass(Thread& thread, std::string_view name);

/// Whether `type` is the boot loader's class of that name, or a subclass of it. Loads nothing.
bool extendsBootClass(const Class& type, std::string_view name);

/// A method that the library is known to have.
Method& requireMethod(const Class& type, std::string_view name, std::string_view descriptor);

Value callStatic(Thread& thread, std::string_view className, std::string_view name, std::string_view descriptor,
                 ArgumentList arguments = {});
/// Dispatches on the first argument, which is not null.
Value callVirtual(Thread& thread, std::string_view name, std::string_view descriptor, ArgumentList arguments);

/// An instance on which no constructor has run.
Object* allocate(Thread& thread, std::string_view className);
/// Runs a constructor of exactly the object's class.
void initialize(Thread& thread, const Handle& object, std::string_view descriptor, ArgumentList arguments);
Object* construct(Thread& thread, std::string_view className, std::string_view descriptor, ArgumentList arguments = {});

/// Sets a field by name, for objects that the library leaves to the VM to fill in.
void setField(Object* holder, std::string_view name, Value value);

Array* newPrimitiveArray(Thread& thread, BasicType type, size_t length);
Array* newObjectArray(Thread& thread, std::string_view elementClass, size_t length);
/// Null for no bytes, which is how reflection wants an absent attribute.
Array* newByteArrayOrNull(Thread& thread, std::span<const uint8_t> bytes);

/// An array with the object that `make` returns for each item.
template <class Items, class Make>
Array* mapToArray(Thread& thread, std::string_view elementClass, Items&& items, Make make) {
  const Handle result(thread, newObjectArray(thread, elementClass, std::size(items)));
  if (!result) return nullptr;
  int32_t index = 0;
  for (auto&& item : items) {
    Object* element = make(item);
    if (thread.hasException()) return nullptr;
    storeElement(result.array(), index++, element);
  }
  return result.array();
}

Array* newMirrorArray(Thread& thread, std::span<Class* const> classes);

} // namespace hunch::jdk
