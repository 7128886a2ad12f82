#include "support/HostHooks.h"

namespace hunch {
namespace {

constinit HostHooks hooks;

void printFormatted(std::FILE* stream, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (hooks.vfprintf ? hooks.vfprintf : std::vfprintf)(stream, format, arguments);
  va_end(arguments);
}

} // namespace

HostHooks& hostHooks() { return hooks; }

void printMessage(std::FILE* stream, std::string_view text) {
  printFormatted(stream, "%.*s", static_cast<int>(text.size()), text.data());
}

} // namespace hunch
