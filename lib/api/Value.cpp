#include "api/Conversion.h"
#include "api/Text.h"
#include "runtime/Engine.h"
#include "runtime/Objects.h"
#include "runtime/Platform.h"

#include "api/Overloads.h"
#include <cstring>
#include <fmt/format.h>

namespace hunch {

using api::Entry;

namespace {

[[noreturn]] void refuseAs(std::string_view found, std::string_view wanted) {
  throw UsageError(fmt::format("Expected {}, but found {}", wanted, found));
}

runtime::Class& classOf(const Entry& entry, const Ref& ref) { return runtime::classOf(entry.objectOf(ref)); }

runtime::Array& arrayOf(const Entry& entry, const Ref& ref) {
  if (!classOf(entry, ref).isArray()) refuseAs(api::describe(entry, ref), "an array");
  return *entry.objectOf(ref)->asArray();
}

size_t offsetOfElement(const Entry& entry, const Ref& ref, int32_t index) {
  const runtime::Array& array = arrayOf(entry, ref);
  if (index < 0 || index >= array.length())
    throw UsageError(fmt::format("Index {} out of bounds for length {}", index, array.length()));
  return array.offsetOf(index);
}

} // namespace

bool Ref::operator==(const Ref& other) const {
  if (!*this || !other || root_ == other.root_) return root_ == other.root_;
  const Entry entry(*this);
  return entry.session().owns(other) && entry.objectOf(*this) == entry.objectOf(other);
}

std::string Ref::className() const { return bytecode::toStandardUtf8(classOf(Entry(*this), *this).externalName()); }

bool Ref::isInstanceOf(const Type& type) const {
  if (!*this) return false;
  const Entry entry(*this);
  return classOf(entry, *this).isSubtypeOf(entry.load(type));
}

std::string Ref::text() const {
  const Entry entry(*this);
  if (classOf(entry, *this).name != "java/lang/String") refuseAs(api::describe(entry, *this), "a string");
  return entry.engine().platform().textOf(entry.objectOf(*this));
}

Value Ref::get(std::string_view field) const {
  const Entry entry(*this);
  return api::readField(entry, classOf(entry, *this), *this, field);
}

void Ref::set(std::string_view field, const Value& value) const {
  const Entry entry(*this);
  api::writeField(entry, classOf(entry, *this), *this, field, value);
}

int32_t Ref::length() const {
  const Entry entry(*this);
  return arrayOf(entry, *this).length();
}

Value Ref::at(int32_t index) const {
  const Entry entry(*this);
  const size_t offset = offsetOfElement(entry, *this, index);
  const runtime::BasicType type = classOf(entry, *this).component->basicType;
  return api::fromGuest(entry.session(), runtime::loadValue(*entry.objectOf(*this), offset, type), type);
}

void Ref::setAt(int32_t index, const Value& value) const {
  const Entry entry(*this);
  const runtime::Class& array = runtime::classOf(&arrayOf(entry, *this));
  const Value admitted = api::admit(entry, value, {array, array.name.substr(1)}, [] { return "The array"; });
  const runtime::BasicType type = array.component->basicType;
  const runtime::Value raw = api::toGuest(entry.session(), admitted, type);
  runtime::storeValue(*entry.objectOf(*this), offsetOfElement(entry, *this, index), type, raw);
}

void Ref::copyElements(void* target, const void* source, api::ElementForm form, int32_t start, size_t count) const {
  using runtime::BasicType;
  const Entry entry(*this);
  runtime::Array& array = arrayOf(entry, *this);
  const BasicType type = runtime::classOf(&array).component->basicType;
  if (type == BasicType::Reference || form.bytes != array.shape()->elementSize ||
      form.isBool != (type == BasicType::Boolean) ||
      form.isFloating != (type == BasicType::Float || type == BasicType::Double))
    refuseAs(api::describe(entry, *this),
             form.isBool ? "an array of booleans"
                         : fmt::format("an array of {} of {} bits",
                                       form.isFloating ? "floating-point numbers" : "integers", 8 * form.bytes));
  if (start < 0 || start > array.length() || std::cmp_greater(count, array.length() - start))
    throw UsageError(
        fmt::format("{} elements from index {} are out of bounds for length {}", count, start, array.length()));
  if (count == 0) return;
  if (!target && !source) throw UsageError("The host's memory is a null pointer");

  char* elements = array.address() + array.offsetOf(start);
  std::memcpy(target ? target : elements, source ? source : elements, count * form.bytes);
}

void Ref::whenCollected(std::function<void()> release) const {
  const Entry entry(*this);
  entry.session().cleanups().add(entry.objectOf(*this), std::move(release));
}

Value Ref::invoke(std::string_view method, const std::vector<Value>& arguments) const {
  // Compiled code counts on an object being constructed once.
  if (method == "<init>") throw UsageError("A constructor can be called only by Engine::construct");
  const Entry entry(*this);
  return api::Overloads(entry, classOf(entry, *this), method, false).call(entry, *this, arguments);
}

std::string Value::describe() const {
  if (const auto* truth = std::get_if<bool>(&variant_)) return fmt::to_string(*truth);
  if (const auto* number = std::get_if<int64_t>(&variant_)) return fmt::format("the integer {}", *number);
  if (const auto* number = std::get_if<double>(&variant_)) return fmt::format("the floating-point number {}", *number);
  if (const auto* ref = std::get_if<Ref>(&variant_)) return *ref ? "a " + ref->className() : "null";
  return std::holds_alternative<std::string>(variant_) ? "text" : "no value";
}

bool Value::asBool() const {
  if (!std::holds_alternative<bool>(variant_)) refuseAs(describe(), "a bool");
  return std::get<bool>(variant_);
}

int64_t Value::asInteger(size_t bytes, bool isSigned) const {
  const auto* number = std::get_if<int64_t>(&variant_);
  const int64_t excess = number ? *number >> std::min<size_t>((8 * bytes) - (isSigned ? 1 : 0), 63) : 0;
  if (!number || (excess != 0 && !(isSigned && excess == -1)))
    refuseAs(describe(), fmt::format("{} integer of {} bits", isSigned ? "a signed" : "an unsigned", 8 * bytes));
  return *number;
}

double Value::asDouble() const {
  if (const auto* number = std::get_if<int64_t>(&variant_)) return static_cast<double>(*number);
  if (!std::holds_alternative<double>(variant_)) refuseAs(describe(), "a number");
  return std::get<double>(variant_);
}

std::string Value::asText() const {
  if (const auto* text = std::get_if<std::string>(&variant_)) return *text;
  const auto* ref = std::get_if<Ref>(&variant_);
  if (!ref || !*ref) refuseAs(describe(), "a string");
  return ref->text();
}

Ref Value::asRef() const {
  if (!std::holds_alternative<Ref>(variant_)) refuseAs(describe(), "an object");
  return std::get<Ref>(variant_);
}

} // namespace hunch
