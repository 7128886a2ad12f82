#include <jni.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static JavaVM* vm;
static jclass nativeClass;

static jint registered(JNIEnv* env, jclass type) { return 17; }

JNIEXPORT jint JNI_OnLoad(JavaVM* loader, void* reserved) {
  JNIEnv* env;
  vm = loader;
  (*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_10);
  nativeClass = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "Native"));
  (*env)->RegisterNatives(env, nativeClass, &(JNINativeMethod){"registered", "()I", registered}, 1);
  return JNI_VERSION_10;
}

JNIEXPORT jdouble Java_Native_mix(JNIEnv* env, jclass type, jbyte b, jchar c, jshort s, jint i, jlong j, jfloat f,
                                  jdouble d, jboolean z, jintArray array, jbyte last) {
  jint second;
  (*env)->GetIntArrayRegion(env, array, 1, 1, &second);
  return b + c + s + i + j + (double)f + d + z + second + last;
}

JNIEXPORT jstring Java_Native__000fcberladen__Ljava_lang_String_2(JNIEnv* env, jclass type, jstring text) {
  char joined[32];
  const char* utf = (*env)->GetStringUTFChars(env, text, NULL);
  snprintf(joined, sizeof joined, "%s%d", utf, (*env)->GetStringUTFLength(env, text));
  (*env)->ReleaseStringUTFChars(env, text, utf);
  return (*env)->NewStringUTF(env, joined);
}

JNIEXPORT jbyte Java_Native__000fcberladen__I(JNIEnv* env, jclass type, jint number) { return (jbyte)number; }

JNIEXPORT jstring Java_Native_useMembers(JNIEnv* env, jobject self) {
  jfieldID ratio = (*env)->GetFieldID(env, nativeClass, "ratio", "F");
  jfieldID label = (*env)->GetFieldID(env, nativeClass, "label", "Ljava/lang/String;");
  jfieldID total = (*env)->GetStaticFieldID(env, nativeClass, "total", "J");
  (*env)->SetFloatField(env, self, ratio, (*env)->GetFloatField(env, self, ratio) * 3);
  (*env)->SetStaticLongField(env, nativeClass, total, (*env)->GetStaticLongField(env, nativeClass, total) + 1);
  jmethodID constructor = (*env)->GetMethodID(env, nativeClass, "<init>", "(Ljava/lang/String;)V");
  jobject other = (*env)->NewObject(env, nativeClass, constructor, (*env)->GetObjectField(env, self, label));
  (*env)->SetObjectField(env, self, label, (*env)->NewStringUTF(env, "new"));
  jmethodID describe = (*env)->GetMethodID(env, nativeClass, "describe", "(BCFJZ)Ljava/lang/String;");
  return (*env)->CallObjectMethod(env, other, describe, (jbyte)-5, 'x', 2.5f, (jlong)1 << 33, JNI_TRUE);
}

JNIEXPORT void Java_Native_translateException(JNIEnv* env, jclass type) {
  (*env)->CallStaticVoidMethod(env, type, (*env)->GetStaticMethodID(env, type, "fail", "()V"));
  jthrowable thrown = (*env)->ExceptionOccurred(env);
  (*env)->ExceptionClear(env);
  if ((*env)->IsInstanceOf(env, thrown, (*env)->FindClass(env, "java/lang/IllegalStateException")))
    (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalArgumentException"), "from C");
}

JNIEXPORT jobjectArray Java_Native_churn(JNIEnv* env, jclass type, jint count) {
  jobjectArray last = (*env)->NewObjectArray(env, 3, (*env)->FindClass(env, "java/lang/String"), NULL);
  jweak weak = (*env)->NewWeakGlobalRef(env, last);
  for (jint i = 0; i < count; ++i) {
    char text[16];
    snprintf(text, sizeof text, "%d", i);
    (*env)->PushLocalFrame(env, 2);
    (*env)->NewIntArray(env, i);
    jobject survivor = (*env)->PopLocalFrame(env, (*env)->NewStringUTF(env, text));
    (*env)->SetObjectArrayElement(env, last, i % 3, survivor);
    (*env)->DeleteLocalRef(env, survivor);
  }
  return (*env)->NewLocalRef(env, weak);
}

JNIEXPORT void Java_Native_scaleWhileCollecting(JNIEnv* env, jclass type, jintArray array) {
  jclass runtimeClass = (*env)->FindClass(env, "java/lang/Runtime");
  jmethodID getRuntime = (*env)->GetStaticMethodID(env, runtimeClass, "getRuntime", "()Ljava/lang/Runtime;");
  jobject runtime = (*env)->CallStaticObjectMethod(env, runtimeClass, getRuntime);
  jmethodID collect = (*env)->GetMethodID(env, runtimeClass, "gc", "()V");

  jint* copy = (*env)->GetIntArrayElements(env, array, NULL);
  (*env)->CallVoidMethod(env, runtime, collect);
  copy[0] *= 10;
  (*env)->ReleaseIntArrayElements(env, array, copy, 0);

  jint* pinned = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  if (!getenv("ON_HOTSPOT")) (*env)->CallVoidMethod(env, runtime, collect); // Since JDK 21 it would hang there.
  pinned[1] *= 100;
  (*env)->ReleasePrimitiveArrayCritical(env, array, pinned, 0);
}

JNIEXPORT jobject Java_Native_wrap(JNIEnv* env, jclass type) {
  static char bytes[4];
  jobject buffer = (*env)->NewDirectByteBuffer(env, bytes, sizeof bytes);
  ((char*)(*env)->GetDirectBufferAddress(env, buffer))[2] = (char)(*env)->GetDirectBufferCapacity(env, buffer);
  return buffer;
}

static void* attachAndReport(void* unused) {
  JNIEnv* env;
  (*vm)->AttachCurrentThread(vm, (void**)&env, &(JavaVMAttachArgs){JNI_VERSION_10, "attached", NULL});
  (*env)->CallStaticVoidMethod(env, nativeClass, (*env)->GetStaticMethodID(env, nativeClass, "report", "()V"));
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

JNIEXPORT void Java_Native_callFromNewThread(JNIEnv* env, jclass type) {
  pthread_t thread;
  pthread_create(&thread, NULL, attachAndReport, NULL);
  pthread_join(thread, NULL);
}
