#pragma once

#include "runtime/classes/Method.h"
#include "runtime/guests/ObjectTable.h"

#include <mutex>

namespace hunch::runtime {

class Engine;

/// The object that a version was made for.
struct GuestFunction {
  GuestFunction(Engine& engine, Object* object, std::string name, uint32_t ordinal);
  GuestFunction(const GuestFunction&) = delete;
  GuestFunction& operator=(const GuestFunction&) = delete;
  ~GuestFunction();

  Engine& engine;
  /// Weak. A frame of the version may outlive the object.
  const Root object;
  /// The text of the object's field `name`, or else of its first string, or else the name of its class.
  const std::string name;
  /// Tells it from the method's other versions of that name. The first is 1.
  const uint32_t ordinal;

  std::string uniqueName() const;
};

/// The versions of a @Specialize method: one for each hot object, and the cold one for all the others.
///
/// An object gets heat from its calls, and from the loops that run for it in the cold version. Each version has a
/// MetadataOwner of its own, which lives while the object does.
class Specializations {
public:
  using Table = ObjectTable<MethodVersion>;

  /// `argument` counts the receiver.
  Specializations(Method& method, size_t argument);

  /// A row's count is its object's heat.
  Table table;
  Method& method;
  const size_t argument;
  MethodVersion& cold;

  /// The local that the object arrives in.
  uint16_t local() const { return method.slotOfArgument[argument]; }

  // The caller of these is Running. None collects.

  /// What is to run for the object, which may be null, once `heat` has been added to it.
  MethodVersion& select(Object* object, uint64_t heat);
  /// The same, however cold the object is.
  MethodVersion& require(Object* object) { return select(object, threshold_); }
  std::vector<MethodVersion*> versions();

  /// After a full collection has marked: keeps the versions of the objects that live.
  void keepLiving();
  void forgetDying();

private:
  MethodVersion& create(Object* object);

  const uint64_t threshold_;
  std::mutex mutex_;
  std::vector<MethodVersion*> versions_;
};

} // namespace hunch::runtime
