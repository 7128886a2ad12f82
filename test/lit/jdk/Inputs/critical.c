#include <jni.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool isHolding, isReleased;
static jint* opened;

JNIEXPORT void JNICALL Java_CriticalRegions_open(JNIEnv* env, jclass type, jintArray array) {
  opened = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
}

JNIEXPORT void JNICALL Java_CriticalRegions_close(JNIEnv* env, jclass type, jintArray array) {
  opened[0] = 42;
  (*env)->ReleasePrimitiveArrayCritical(env, array, opened, 0);
}

JNIEXPORT void JNICALL Java_CriticalRegions_hold(JNIEnv* env, jclass type, jintArray array) {
  Java_CriticalRegions_open(env, type, array);
  isHolding = 1;
  while (!isReleased) usleep(1000);
  // Regions nest, even while a collection waits.
  (*env)->ReleasePrimitiveArrayCritical(env, array, (*env)->GetPrimitiveArrayCritical(env, array, NULL), 0);
  Java_CriticalRegions_close(env, type, array);
}

JNIEXPORT jboolean JNICALL Java_CriticalRegions_isHolding(JNIEnv* env, jclass type) { return isHolding; }

JNIEXPORT void JNICALL Java_CriticalRegions_release(JNIEnv* env, jclass type) { isReleased = 1; }
