#pragma once

#include "runtime/frames/InterpreterFrame.h"

#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

namespace hunch::profile {

/// The versions for the guest positions of one version's dispatch loop.
///
/// At each `mergePoint(pc)`, an interpreter frame changes to the version for that value. So every guest instruction
/// has its own profile, its own history of traps and its own versions of the helpers that it calls, and nothing that
/// reads a profile need know of guests. Only the interpreter runs these versions.
class GuestPositions {
public:
  static constexpr size_t kMostPositions = 100'000;

  /// A number in a frame that fits an int: that in a slot, or with an offset, a field or element of the object there.
  struct Place {
    uint32_t slot;
    uint32_t offset = 0;

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  /// Makes the table at first use. Any thread may use it, in any state.
  static GuestPositions& of(runtime::MethodVersion& whole);

  explicit GuestPositions(runtime::MethodVersion& whole) : whole_(whole) {}

  /// Makes the version if need be. Null if there is no room for more.
  runtime::MethodVersion* at(uint32_t bci, int32_t pc);
  std::vector<runtime::MethodVersion*> versions();

  static Place placeOfElement(uint32_t slot, int32_t index, runtime::BasicType type);

  /// Notes the numbers of a frame that has jumped back to its position. The caller is Running.
  void observeLoop(runtime::InterpreterFrame& frame);
  /// The value that those frames have always had there, as a stack pointer does.
  std::optional<int32_t> steadyValueAt(const runtime::MethodVersion& position, Place place);

private:
  runtime::MethodVersion& whole_;
  std::mutex mutex_;
  std::unordered_map<uint64_t, runtime::MethodVersion*> byKey_;
  std::vector<runtime::MethodVersion*> inOrder_;
  /// Nothing stands for a value that has varied.
  std::map<std::pair<const runtime::MethodVersion*, Place>, std::optional<int32_t>> observed_;
};

} // namespace hunch::profile
