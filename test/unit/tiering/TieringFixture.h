#pragma once

#include "../runtime/RuntimeFixture.h"
#include "profile/MethodProfile.h"
#include "support/FlagParser.h"

namespace hunch::tiering {

inline Flags flagsOf(const std::vector<std::string>& options) {
  Expected<Flags> flags = parseFlags(options);
  HUNCH_CHECK(flags, flags.error().message);
  return *flags;
}

/// Three methods that never run: a test sets their counters.
class TieringTest : public runtime::RuntimeTest {
protected:
  void SetUp() override {
    boot(R"(.class Methods
.method static a ()V
  return
.end
.method static b ()V
  return
.end
.method static c ()V
  return
.end
)");
  }

  runtime::MethodVersion& version(size_t index = 0) { return load("Methods").methods[index].main; }
  profile::MethodProfile& profileOf(size_t index = 0) { return profile::MethodProfile::of(version(index)); }
};

} // namespace hunch::tiering
