#include "jdk/Strings.h"

#include "jdk/Jvm.h"
#include "jdk/jni/Entry.h"

#include <algorithm>
#include <dlfcn.h>

namespace hunch::jdk {
namespace {

constexpr uint8_t kUtf16 = 1;

bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= 0; });
}

/// Copies characters into a new string whose encoding has units of type Unit.
template <class Unit, class Characters>
Object* newStringOf(Thread& thread, Characters characters) {
  const Handle bytes(thread, newPrimitiveArray(thread, BasicType::Byte, characters.size() * sizeof(Unit)));
  if (!bytes) return nullptr;
  std::ranges::copy(characters, bytes.array()->data<Unit>());
  Object* string = thread.engine().heap().allocateInstance(thread.buffer, *jvm().stringClass);
  if (!string) {
    runtime::throwOutOfMemory(thread);
    return nullptr;
  }
  known::stringValue.set(string, bytes);
  if (sizeof(Unit) > 1) known::stringCoder.set(string, kUtf16);
  return string;
}

uint32_t hashOf(std::u16string_view characters) {
  return std::max(static_cast<uint32_t>(std::hash<std::u16string_view>()(characters)), 1U);
}

bool equals(StringView string, std::u16string_view characters) {
  if (static_cast<size_t>(string.length()) != characters.size()) return false;
  for (int32_t i = 0; i < string.length(); ++i)
    if (string[i] != characters[i]) return false;
  return true;
}

} // namespace

StringView::StringView(const Object* string)
    : bytes_(known::stringValue.array(string)), coder_(known::stringCoder.get(string)) {}

std::u16string StringView::substring(int32_t start, int32_t count) const {
  if (coder_) return {bytes_->data<char16_t>() + start, static_cast<size_t>(count)};
  const uint8_t* first = bytes_->data<uint8_t>() + start;
  return {first, first + count};
}

std::u16string charactersOf(const Object* string) {
  const StringView view(string);
  return view.substring(0, view.length());
}

std::string textOf(const Object* string) { return bytecode::encodeModifiedUtf8(charactersOf(string)); }

Object* newString(Thread& thread, std::u16string_view characters) {
  const bool isLatin1 = std::ranges::all_of(characters, [](char16_t c) { return c <= UINT8_MAX; });
  return isLatin1 ? newStringOf<uint8_t>(thread, characters) : newStringOf<char16_t>(thread, characters);
}

Object* newString(Thread& thread, std::string_view text) {
  return isAscii(text) ? newStringOf<char>(thread, text) : newString(thread, bytecode::decodeModifiedUtf8(text));
}

Object* newStringOrNull(Thread& thread, std::string_view text) {
  return text.empty() ? nullptr : newString(thread, text);
}

Object* newInternedString(Thread& thread, std::string_view text) {
  const std::u16string characters = bytecode::decodeModifiedUtf8(text);
  if (Object* found = jvm().strings.find(characters)) return found;
  Object* string = newString(thread, characters);
  return string ? jvm().strings.intern(string) : nullptr;
}

Object* newStringWithoutCollecting(Thread& thread, std::string_view text) {
  const runtime::Engine& engine = thread.engine();
  const auto length = static_cast<int32_t>(text.size());
  Object* bytes = engine.heap().allocateWithoutCollecting(thread.buffer, engine.arrayClass(BasicType::Byte), length);
  std::ranges::copy(text, bytes->asArray()->data<char>());
  Object* string = engine.heap().allocateWithoutCollecting(thread.buffer, *jvm().stringClass);
  known::stringValue.set(string, bytes);
  return string;
}

Object* newPlatformString(Thread& thread, const std::string& text) {
  if (isAscii(text) || thread.hasException()) return newString(thread, text);
  auto* decode = reinterpret_cast<jstring (*)(JNIEnv*, const char*)>(dlsym(jvm().libjava, "JNU_NewStringPlatform"));
  jni::NativeFrame frame(thread);
  return jni::objectOf(frame.run([&] { return decode(frame.env(), text.c_str()); }));
}

StringTable::Entry& StringTable::probe(std::u16string_view characters, uint32_t hash) {
  for (size_t i = hash;; ++i) {
    Entry& entry = entries_[i & (entries_.size() - 1)];
    if (entry.hash == 0) return entry;
    if (entry.hash == hash && entry.string && equals(StringView(entry.string), characters)) return entry;
  }
}

Object* StringTable::find(std::u16string_view characters) {
  const std::scoped_lock lock(mutex_);
  return probe(characters, hashOf(characters)).string;
}

Object* StringTable::intern(Object* string) {
  const std::u16string characters = charactersOf(string);
  const uint32_t hash = hashOf(characters);
  const std::scoped_lock lock(mutex_);
  Entry& entry = probe(characters, hash);
  if (entry.string) return entry.string;
  entry = {string, hash};
  if (++used_ * 4 > entries_.size() * 3) rebuild();
  return string;
}

void StringTable::rebuild() {
  std::vector<Entry> live = std::move(entries_);
  std::erase_if(live, [](const Entry& entry) { return !entry.string; });
  used_ = live.size();
  entries_.assign(std::bit_ceil(used_ * 2), {});
  for (const Entry& entry : live) {
    size_t i = entry.hash;
    while (entries_[i & (entries_.size() - 1)].hash != 0) ++i;
    entries_[i & (entries_.size() - 1)] = entry;
  }
}

void StringTable::visit(heap::RootVisitor& visitor) {
  for (Entry& entry : entries_)
    if (entry.string) visitor.visit(heap::Root(&entry.string));
}

} // namespace hunch::jdk
