// A library that says when it is unloaded.
#include <jni.h>
#include <stdio.h>

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* reserved) { return JNI_VERSION_1_8; }

JNIEXPORT void JNICALL JNI_OnUnload(JavaVM* vm, void* reserved) {
  puts("the library is unloaded");
  fflush(stdout);
}

JNIEXPORT jint JNICALL Java_Unloading_00024FreshNative_answer(JNIEnv* env, jclass type) { return 42; }
