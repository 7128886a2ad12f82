#include "jdk/foreign/Storage.h"

namespace hunch::jdk {

std::vector<Storage> readStorages(const Array& storages) {
  std::vector<Storage> all;
  for (const Object* each : storages.references()) {
    const auto read = [&](std::string_view name) { return requireField(classOf(each), name).load(each).asInt(); };
    all.push_back(each ? Storage{static_cast<Storage::Kind>(read("type")), read("indexOrOffset")}
                       : Storage{Storage::Kind::Offset, 0});
  }
  return all;
}

Value fromNative(uint64_t bits, BasicType type) {
  if (type == BasicType::Long || type == BasicType::Double) return Value::fromBits(bits);
  if (type == BasicType::Boolean) return static_cast<uint8_t>(bits) != 0;
  return runtime::narrow(static_cast<int32_t>(bits), type);
}

} // namespace hunch::jdk
