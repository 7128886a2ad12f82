#include "runtime/CompiledCode.h"

#include "support/Check.h"

#include <algorithm>

namespace hunch::runtime {

const CallSite& CompiledCode::siteAt(uintptr_t returnAddress) const {
  const auto site = std::ranges::lower_bound(sites, returnAddress, {}, &CallSite::returnAddress);
  HUNCH_CHECK(site != sites.end() && site->returnAddress == returnAddress, "a call in compiled code has no stack map");
  return *site;
}

} // namespace hunch::runtime
