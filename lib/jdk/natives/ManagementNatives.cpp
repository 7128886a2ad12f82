#include "jdk/natives/Natives.h"

namespace hunch::jdk {

void addManagementNatives(Natives& natives) {}

} // namespace hunch::jdk
