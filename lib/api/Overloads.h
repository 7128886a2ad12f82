#pragma once

#include "api/Entry.h"

#include <span>

namespace hunch::api {

/// The methods of a class that a name stands for.
class Overloads {
public:
  /// Throws if there is none. An empty descriptor means any.
  Overloads(const Entry& entry, runtime::Class& type, std::string_view name, bool isStatic,
            std::string_view descriptor = {});

  /// Calls the one that suits the arguments best. `receiver` is null for static methods.
  Value call(const Entry& entry, const Ref& receiver, std::span<const Value> arguments) const;

  const std::weak_ptr<Session> session;

private:
  runtime::Method& choose(const Entry& entry, size_t first, std::span<const Value> arguments) const;
  bool takesAsTheyAre(const Entry& entry, const runtime::Method& method, size_t first,
                      std::span<const Value> arguments) const;

  Ref mirror_; ///< Keeps the methods alive, if their class can be unloaded.
  std::vector<runtime::Method*> methods_;
  /// If there is one method: the classes of its parameters, for those that a call has needed.
  mutable std::vector<const runtime::Class*> parameterClasses_;
};

} // namespace hunch::api
