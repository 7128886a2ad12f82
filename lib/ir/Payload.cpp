#include "ir/Payload.h"

#include "support/Check.h"

namespace hunch::ir {

namespace {

template <class T>
Payload blank() {
  if constexpr (std::is_default_constructible_v<T>)
    return T();
  else
    fatal("this payload has no blank form");
}

template <class T>
bool holds(const Payload& payload) {
  return std::holds_alternative<T>(payload);
}

struct PayloadType {
  Payload (*blank)();
  bool (*holds)(const Payload&);
};

constexpr PayloadType kPayloadTypes[] = {
#define HUNCH_OP(name, text, inputs, payload, traits) {blank<payload>, holds<payload>},
    HUNCH_OPS(HUNCH_OP)
#undef HUNCH_OP
};

} // namespace

Payload blankPayloadOf(Op op) { return kPayloadTypes[static_cast<size_t>(op)].blank(); }

bool suits(const Payload& payload, Op op) { return kPayloadTypes[static_cast<size_t>(op)].holds(payload); }

} // namespace hunch::ir
