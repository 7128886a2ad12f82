#pragma once

#include "api/Session.h"
#include "hunch/ClassFile.h"

namespace hunch::api {

/// What is behind a ClassUnit. Each definition gets a loader of its own: see runtime/classes/Units.h.
class UnitState {
public:
  explicit UnitState(std::weak_ptr<Session> session) : session_(std::move(session)) {}
  UnitState(const UnitState&) = delete;
  UnitState& operator=(const UnitState&) = delete;
  ~UnitState();

  /// As ClassUnit::define.
  void define(const std::vector<ClassFile>& classes);

private:
  const std::weak_ptr<Session> session_;
  runtime::ClassLoader* current_ = nullptr; ///< Null while it has no class.
};

} // namespace hunch::api
