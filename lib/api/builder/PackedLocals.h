#pragma once

#include "api/builder/BuilderState.h"

namespace hunch::api {

/// Moves the locals of a split method between their slots and two arrays: an Object[] and a long[], each with an
/// element for every slot.
class PackedLocals {
public:
  /// The arrays are in the locals from `firstArray` on, and the method's own slots start at `firstSlot`.
  PackedLocals(bytecode::CodeBuilder& code, bytecode::ConstantPoolBuilder& pool, int32_t firstArray, int32_t firstSlot)
      : code_(code), pool_(pool), firstArray_(firstArray), firstSlot_(firstSlot) {}

  void pushInt(uint32_t value);
  void pushArrays();
  void newArrays(uint32_t length);

  void pack(const MethodState::Variable& variable);
  void unpack(const MethodState::Variable& variable);

  /// Pushes an element of the Object[], as an instance of the class.
  void loadReference(uint32_t index, std::string_view className);
  /// Pops into one.
  void storeReference(uint32_t index);

private:
  void callStatic(std::string_view owner, std::string_view name, std::string_view descriptor);

  bytecode::CodeBuilder& code_;
  bytecode::ConstantPoolBuilder& pool_;
  const int32_t firstArray_;
  const int32_t firstSlot_;
};

} // namespace hunch::api
