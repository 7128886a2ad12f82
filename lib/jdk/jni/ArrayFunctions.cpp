// The JNI functions for arrays and strings. Objects move, so native code gets copies, except in a critical region.

#include "jdk/Strings.h"
#include "jdk/Upcalls.h"
#include "jdk/jni/Entry.h"
#include "jdk/jni/Functions.h"
#include "runtime/classes/Classes.h"
#include "runtime/threads/CriticalRegions.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fmt/core.h>

namespace hunch::jdk::jni {
namespace {

/// A copy with a terminator, for std::free.
template <class T>
T* copyOut(const void* data, size_t count, jboolean* isCopy) {
  auto* copy = static_cast<T*>(std::malloc((count + 1) * sizeof(T)));
  if (!copy) return nullptr;
  std::memcpy(copy, data, count * sizeof(T));
  copy[count] = 0;
  if (isCopy) *isCopy = JNI_TRUE;
  return copy;
}

bool checkRegion(Thread& thread, const Array* array, jsize start, jsize count) {
  if (count < 0)
    throwNew(thread, kIndexOutOfBounds, fmt::format("Length {} is negative", count));
  else if (start < 0 || start > array->length() - count)
    throwNew(
        thread, kIndexOutOfBounds,
        fmt::format("Array region {}..{} out of bounds for length {}", start, int64_t{start} + count, array->length()));
  return !thread.hasException();
}

bool checkIndex(Thread& thread, const Array* array, jsize index) {
  if (index < 0 || index >= array->length()) runtime::throwIndexOutOfBounds(thread, index, array->length());
  return !thread.hasException();
}

template <BasicType type, class T, class Reference>
struct PrimitiveArray {
  static Reference create(JNIEnv* env, jsize length) {
    const Entry vm(env);
    return vm.local<Reference>(runtime::newArray(vm.thread, vm.thread.engine().arrayClass(type), length));
  }
  static T* getElements(JNIEnv* env, Reference array, jboolean* isCopy) {
    const Entry vm(env);
    return copyOut<T>(arrayOf(array)->template data<T>(), arrayOf(array)->length(), isCopy);
  }
  static void releaseElements(JNIEnv* env, Reference array, T* elements, jint mode) {
    const Entry vm(env);
    if (mode != JNI_ABORT) std::copy_n(elements, arrayOf(array)->length(), arrayOf(array)->template data<T>());
    if (mode != JNI_COMMIT) std::free(elements);
  }
  static void getRegion(JNIEnv* env, Reference array, jsize start, jsize count, T* buffer) {
    const Entry vm(env);
    if (checkRegion(vm.thread, arrayOf(array), start, count))
      std::copy_n(arrayOf(array)->template data<T>() + start, count, buffer);
  }
  static void setRegion(JNIEnv* env, Reference array, jsize start, jsize count, const T* buffer) {
    const Entry vm(env);
    if (checkRegion(vm.thread, arrayOf(array), start, count))
      std::copy_n(buffer, count, arrayOf(array)->template data<T>() + start);
  }
};

jobjectArray newFilledArray(JNIEnv* env, jsize length, jclass element, jobject initial) {
  const Entry vm(env);
  Class* type = runtime::arrayClassOf(vm.thread, classNamedBy(element));
  Array* array = type ? runtime::newArray(vm.thread, *type, length) : nullptr;
  if (array && initial)
    for (jsize i = 0; i < length; ++i) storeElement(array, i, objectOf(initial));
  return vm.local<jobjectArray>(array);
}

void setElement(JNIEnv* env, jobjectArray reference, jsize index, jobject element) {
  const Entry vm(env);
  Array* array = arrayOf(reference);
  Object* value = objectOf(element);
  if (!checkIndex(vm.thread, array, index)) return;
  if (value && !classOf(value).isSubtypeOf(*classOf(array).component))
    return runtime::throwArrayStore(vm.thread, classOf(value));
  storeElement(array, index, value);
}

std::optional<std::u16string> stringRegion(JNIEnv* env, jstring string, jsize start, jsize count) {
  const Entry vm(env);
  const StringView view(objectOf(string));
  if (start >= 0 && count >= 0 && start <= view.length() - count) return view.substring(start, count);
  throwNew(vm.thread, "java/lang/StringIndexOutOfBoundsException");
  return std::nullopt;
}

void addStringFunctions(JNINativeInterface_& table) {
  table.NewString = [](JNIEnv* env, const jchar* characters, jsize length) {
    const Entry vm(env);
    return vm.local<jstring>(
        newString(vm.thread, std::u16string_view(reinterpret_cast<const char16_t*>(characters), length)));
  };
  table.NewStringUTF = [](JNIEnv* env, const char* text) {
    const Entry vm(env);
    return text ? vm.local<jstring>(newString(vm.thread, text)) : nullptr;
  };
  table.GetStringLength = [](JNIEnv* env, jstring string) -> jsize {
    const Entry vm(env);
    return StringView(objectOf(string)).length();
  };
  table.GetStringUTFLength = [](JNIEnv* env, jstring string) -> jsize {
    const Entry vm(env);
    return textOf(objectOf(string)).size();
  };
  table.GetStringChars = table.GetStringCritical = [](JNIEnv* env, jstring string, jboolean* isCopy) -> const jchar* {
    const Entry vm(env);
    const std::u16string characters = charactersOf(objectOf(string));
    return copyOut<jchar>(characters.data(), characters.size(), isCopy);
  };
  table.GetStringUTFChars = [](JNIEnv* env, jstring string, jboolean* isCopy) -> const char* {
    const Entry vm(env);
    const std::string text = textOf(objectOf(string));
    return copyOut<char>(text.data(), text.size(), isCopy);
  };
  table.ReleaseStringChars =
      table.ReleaseStringCritical = [](JNIEnv*, jstring, const jchar* copy) { std::free(const_cast<jchar*>(copy)); };
  table.ReleaseStringUTFChars = [](JNIEnv*, jstring, const char* copy) { std::free(const_cast<char*>(copy)); };
  table.GetStringRegion = [](JNIEnv* env, jstring string, jsize start, jsize count, jchar* buffer) {
    if (const auto region = stringRegion(env, string, start, count)) std::ranges::copy(*region, buffer);
  };
  table.GetStringUTFRegion = [](JNIEnv* env, jstring string, jsize start, jsize count, char* buffer) {
    if (const auto region = stringRegion(env, string, start, count); region && buffer)
      *std::ranges::copy(bytecode::encodeModifiedUtf8(*region), buffer).out = '\0';
  };
}

} // namespace

void addArrayFunctions(JNINativeInterface_& table) {
#define HUNCH_ARRAYS(Name, T)                                                                                          \
  using Name##Array = PrimitiveArray<BasicType::Name, T, T##Array>;                                                    \
  table.New##Name##Array = Name##Array::create;                                                                        \
  table.Get##Name##ArrayElements = Name##Array::getElements;                                                           \
  table.Release##Name##ArrayElements = Name##Array::releaseElements;                                                   \
  table.Get##Name##ArrayRegion = Name##Array::getRegion;                                                               \
  table.Set##Name##ArrayRegion = Name##Array::setRegion;
  HUNCH_JNI_PRIMITIVES(HUNCH_ARRAYS)
#undef HUNCH_ARRAYS

  table.GetArrayLength = [](JNIEnv* env, jarray array) -> jsize {
    const Entry vm(env);
    return arrayOf(array)->length();
  };
  table.NewObjectArray = newFilledArray;
  table.GetObjectArrayElement = [](JNIEnv* env, jobjectArray array, jsize index) {
    const Entry vm(env);
    return checkIndex(vm.thread, arrayOf(array), index) ? vm.local(arrayOf(array)->referenceAt(index)) : nullptr;
  };
  table.SetObjectArrayElement = setElement;
  table.GetPrimitiveArrayCritical = [](JNIEnv* env, jarray array, jboolean* isCopy) -> void* {
    const Entry vm(env);
    vm.thread.engine().criticalRegions().enter(vm.thread);
    if (isCopy) *isCopy = JNI_FALSE;
    return arrayOf(array)->data<char>();
  };
  table.ReleasePrimitiveArrayCritical = [](JNIEnv* env, jarray, void*, jint) {
    const Entry vm(env);
    vm.thread.engine().criticalRegions().exit(vm.thread);
  };
  addStringFunctions(table);
}

} // namespace hunch::jdk::jni
