#include "api/c/Handles.h"

using namespace hunch;
using namespace hunch::api::c;

void hunch_text_free(char* text) { delete[] text; } // NOLINT(readability-non-const-parameter): it takes ownership.
void hunch_ref_free(hunch_ref* object) { delete object; }

hunch_error* hunch_ref_copy(const hunch_ref* object, hunch_ref** copy) {
  return attempt([&] { give(refOf(object), copy); });
}

hunch_error* hunch_ref_is_same(const hunch_ref* object, const hunch_ref* other, bool* isSame) {
  return attempt([&] { give(refOf(object) == refOf(other), isSame); });
}

hunch_error* hunch_ref_is_instance_of(const hunch_ref* object, const char* type, bool* isInstance) {
  return attempt([&] { give(refOf(object).isInstanceOf(typeOf(type)), isInstance); });
}

hunch_error* hunch_ref_class_name(const hunch_ref* object, char** name) {
  return attempt([&] { give(refOf(object).className(), name); });
}

hunch_error* hunch_ref_text(const hunch_ref* string, char** text, size_t* length) {
  return attempt([&] {
    const std::string characters = refOf(string).text();
    give(characters, text);
    give(characters.size(), length);
  });
}

hunch_error* hunch_ref_get(const hunch_ref* object, const char* field, hunch_value* value) {
  return attempt([&] { give(refOf(object).get(textOf(field)), value); });
}

hunch_error* hunch_ref_set(const hunch_ref* object, const char* field, const hunch_value* value) {
  return attempt([&] { refOf(object).set(textOf(field), valueOf(required(value))); });
}

hunch_error* hunch_ref_call(const hunch_ref* object, const char* method, const hunch_value* arguments, size_t count,
                            hunch_value* result) {
  return attempt([&] { give(refOf(object).invoke(textOf(method), valuesOf(arguments, count)), result); });
}

hunch_error* hunch_ref_length(const hunch_ref* array, int32_t* length) {
  return attempt([&] { give(refOf(array).length(), length); });
}

hunch_error* hunch_ref_at(const hunch_ref* array, int32_t index, hunch_value* value) {
  return attempt([&] { give(refOf(array).at(index), value); });
}

hunch_error* hunch_ref_set_at(const hunch_ref* array, int32_t index, const hunch_value* value) {
  return attempt([&] { refOf(array).setAt(index, valueOf(required(value))); });
}

hunch_error* hunch_ref_copy_to(const hunch_ref* array, const char* element, void* target, int32_t start, size_t count) {
  return attempt(
      [&] { withElement(element, [&]<class T>(T*) { refOf(array).copyTo(static_cast<T*>(target), start, count); }); });
}

hunch_error* hunch_ref_copy_from(const hunch_ref* array, const char* element, const void* source, int32_t start,
                                 size_t count) {
  return attempt([&] {
    withElement(element, [&]<class T>(T*) { refOf(array).copyFrom(static_cast<const T*>(source), start, count); });
  });
}

hunch_error* hunch_ref_when_collected(const hunch_ref* object, void (*release)(void*), void* data) {
  return attempt([&] { refOf(object).whenCollected([function = &required(release), data] { function(data); }); });
}
