#include "api/c/Handles.h"

using namespace hunch;
using namespace hunch::api::c;

// NOLINTNEXTLINE(readability-identifier-naming): the C API names it.
struct hunch_error {
  hunch_error_kind kind;
  const char* message;
  /// Keeps the texts alive, and lets an error go back through the guest as what it was.
  std::exception_ptr cause;

  hunch_ref object;
  std::vector<hunch_frame> frames;
  hunch_exception exception;
};

namespace {

/// For when there is no memory to describe a failure. It is never freed.
hunch_error outOfMemory{HUNCH_HOST_ERROR, "The host's memory has run out"};

std::unique_ptr<hunch_error> describeCurrentException() {
  auto error = std::make_unique<hunch_error>(HUNCH_HOST_ERROR, "A host function failed", std::current_exception());
  try {
    std::rethrow_exception(error->cause);
  } catch (const GuestException& thrown) {
    error->kind = dynamic_cast<const Interrupted*>(&thrown) ? HUNCH_INTERRUPTED : HUNCH_GUEST_EXCEPTION;
    error->message = thrown.what();
    error->object.ref = thrown.object();
    for (const StackFrame& frame : thrown.trace())
      error->frames.push_back(
          {frame.className.c_str(), frame.method.c_str(), frame.file.c_str(), frame.line, frame.column});
    error->exception = {&error->object, thrown.className().c_str(), thrown.message().c_str(), error->frames.data(),
                        error->frames.size()};
  } catch (const std::exception& other) {
    if (dynamic_cast<const UsageError*>(&other)) error->kind = HUNCH_USAGE_ERROR;
    error->message = other.what();
  }
  return error;
}

} // namespace

hunch_error* hunch::api::c::captureError() noexcept {
  try {
    return describeCurrentException().release();
  } catch (...) {
    return &outOfMemory;
  }
}

void hunch::api::c::rethrow(hunch_error* error) {
  if (!error) return;
  if (error == &outOfMemory) throw std::bad_alloc();
  std::rethrow_exception(std::unique_ptr<hunch_error>(error)->cause);
}

hunch_error* hunch_error_new(const char* message) {
  return attempt([&] { throw std::runtime_error(std::string(optionalText(message))); });
}

void hunch_error_free(hunch_error* error) {
  if (error != &outOfMemory) delete error;
}

hunch_error_kind hunch_error_kind_of(const hunch_error* error) { return error->kind; }
const char* hunch_error_message(const hunch_error* error) { return error->message; }
const hunch_exception* hunch_error_exception(const hunch_error* error) {
  return error->exception.object ? &error->exception : nullptr;
}
