#include "optimizer/Inlining.h"

namespace hunch::optimizer {

namespace {

struct ReasonInfo {
  bool inlines;
  std::string_view words;
};

constexpr ReasonInfo kReasons[] = {
#define HUNCH_REASON(name, inlines, words) {inlines, words},
    HUNCH_INLINING_REASONS(HUNCH_REASON)
#undef HUNCH_REASON
};

} // namespace

bool InliningVerdict::inlines() const { return kReasons[static_cast<size_t>(reason)].inlines; }

std::string_view InliningVerdict::words() const { return kReasons[static_cast<size_t>(reason)].words; }

} // namespace hunch::optimizer
