#include "jdk/classes/ClassEvents.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/frames/StackTrace.h"
#include "runtime/threads/Thread.h"
#include "support/EventLog.h"

namespace hunch::jdk {

namespace {

constexpr EventLog::Delivery kDelivery = EventLog::Delivery::FileOnly;

/// The method that javac has made of a lambda's body. Empty for a method reference.
std::string_view findBody(const runtime::Class& lambda) {
  const bytecode::ConstantPool& pool = lambda.file->pool;
  for (uint32_t index = 1; index < pool.size(); ++index)
    if (pool.tag(index) == bytecode::ConstantTag::Utf8 && pool.utf8(index).starts_with("lambda$"))
      return pool.utf8(index);
  return {};
}

/// The class is made while its `invokedynamic` is being linked, so that instruction is on the stack.
void logLambda(runtime::Thread& thread, const runtime::Class& lambda) {
  walkVersions(thread, [&](runtime::CodePosition position, uint8_t) {
    const runtime::Method& method = position.method();
    if (!method.code() || method.holder->name.starts_with("java/lang/")) return true;
    if (position.file().empty() || position.line() < 0) return false;

    const std::string name = lambda.externalName();
    const std::string caller = method.qualifiedName();
    const std::string_view bodyName = findBody(lambda);
    const std::string body = method.holder->externalName().append("::").append(bodyName);
    std::vector<EventField> fields = {{"method", caller},        {"descriptor", method.descriptor},
                                      {"bci", position.bci},     {"file", position.file()},
                                      {"line", position.line()}, {"class", name}};
    if (!bodyName.empty()) fields.emplace_back("body", body);
    thread.engine().events().record("lambda", fields, kDelivery);
    return false;
  });
}

} // namespace

void logDefinition(runtime::Thread& thread, const runtime::Class& type, std::string_view source) {
  EventLog& log = thread.engine().events();
  if (!log.enabled()) return;
  if (type.isHidden) {
    if (type.name.find("$$Lambda") != std::string_view::npos) logLambda(thread, type);
  } else if (!source.empty() && source != "jrt:/java.base") {
    const std::string name = type.externalName();
    const EventField fields[] = {{"class", name}, {"from", source}};
    log.record("load", fields, kDelivery);
  }
}

} // namespace hunch::jdk
