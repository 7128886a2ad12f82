#include <jni.h>

JNIEXPORT void Java_NativeWrites_rewrite(JNIEnv* env, jclass type, jobject object, jint step) {
  if (step == 1) (*env)->SetStaticIntField(env, type, (*env)->GetStaticFieldID(env, type, "limit", "I"), 2);
  if (step == 2) (*env)->SetIntField(env, object, (*env)->GetFieldID(env, type, "size", "I"), 20);
  if (step == 3) (*env)->CallNonvirtualVoidMethod(env, object, type, (*env)->GetMethodID(env, type, "<init>", "()V"));
}
