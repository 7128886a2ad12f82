#pragma once

#include "bytecode/Verifier.h"
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace hunch::runtime {
class Class;
}

namespace hunch::tiering {

/// The classes that have passed the verifier, by a hash of their bytes. The verdict also rests on what the verifier
/// asked about other classes. So those questions are asked again, which loads the same classes in the same order, and
/// the verifier is skipped only if every answer is the same. Any thread may call it.
class Verifications {
public:
  /// `earlier` is what `encode` gave in another run.
  Verifications(std::string earlier, bool isRecording);

  Expected<void, bytecode::VerifyError> verify(const runtime::Class& type, bytecode::ClassHierarchy& hierarchy);
  std::string encode();

private:
  /// It is cryptographic, since a program may be handed classes that were made to collide.
  using Digest = std::array<uint8_t, 16>;
  struct Earlier {
    Digest digest;
    std::string_view questions;
    uint32_t age;
  };

  const std::string bytes_;
  const bool isRecording_;
  std::vector<Earlier> earlier_; ///< Sorted.
  std::mutex mutex_;
  std::map<Digest, std::string> passed_;
};

} // namespace hunch::tiering
