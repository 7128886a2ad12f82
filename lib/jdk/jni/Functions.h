#pragma once

#include <jni.h>

namespace hunch::jdk::jni {

const JNINativeInterface_& functionTable();
JavaVM& invocationInterface();

bool isSupportedVersion(jint version);

// Each fills in its share of the table.
void addMemberFunctions(JNINativeInterface_& table);
void addArrayFunctions(JNINativeInterface_& table);

} // namespace hunch::jdk::jni

/// The primitive types, as JNI's function names and its types spell them.
#define HUNCH_JNI_PRIMITIVES(V)                                                                                        \
  V(Boolean, jboolean)                                                                                                 \
  V(Byte, jbyte) V(Char, jchar) V(Short, jshort) V(Int, jint) V(Long, jlong) V(Float, jfloat) V(Double, jdouble)
