/* A library with threads, a fault handler and an exit handler of its own. */
#include "own_page.h"

#include <jni.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct Call {
  JavaVM* vm;
  jclass type;
  jmethodID method;
  jboolean asDaemon;
};

static void* attachAndCall(void* argument) {
  const struct Call* call = argument;
  JavaVM* vm = call->vm;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, NULL);
  for (int round = 0; round < 2; round++) {
    JNIEnv* env;
    (call->asDaemon ? (*vm)->AttachCurrentThreadAsDaemon : (*vm)->AttachCurrentThread)(vm, (void**)&env, NULL);
    if (round == 1) (*env)->CallStaticVoidMethod(env, call->type, call->method);
    (*vm)->DetachCurrentThread(vm);
    if (!isBlocked(SIGSEGV) || !isBlocked(SIGTERM)) puts("the thread's mask was not restored");
  }
  return NULL;
}

JNIEXPORT void Java_Neighbour_onNativeThread(JNIEnv* env, jclass type, jstring name, jboolean asDaemon) {
  struct Call call = {.type = (*env)->NewGlobalRef(env, type), .asDaemon = asDaemon};
  call.method = (*env)->GetStaticMethodID(env, type, (*env)->GetStringUTFChars(env, name, NULL), "()V");
  (*env)->GetJavaVM(env, &call.vm);
  pthread_t thread;
  pthread_create(&thread, NULL, attachAndCall, &call);
  pthread_join(thread, NULL);
}

JNIEXPORT void Java_Neighbour_guardOwnPage(JNIEnv* env, jclass type) { guardOwnPage(openOwnPage); }
JNIEXPORT jint Java_Neighbour_touchOwnPage(JNIEnv* env, jclass type) { return touchOwnPage(); }

JNIEXPORT void Java_Neighbour_popUnpushedFrame(JNIEnv* env, jclass type) { (*env)->PopLocalFrame(env, NULL); }

static int isNew(jobject reference) {
  static jobject seen[4096];
  for (jobject* each = seen; each < seen + 4096; each++) {
    if (*each == reference) return 0;
    if (!*each) return (*each = reference) != NULL;
  }
  return 1;
}

/* References are deleted before, inside and after other frames. Few distinct ones may be handed out. */
JNIEXPORT jboolean Java_Neighbour_reusesLocals(JNIEnv* env, jclass type) {
  jmethodID callBack = (*env)->GetStaticMethodID(env, type, "callBack", "()V");
  jobject kept = (*env)->NewLocalRef(env, type);
  int distinct = 0;
  for (int i = 0; i < 10000; i++) {
    jobject early = (*env)->NewLocalRef(env, type);
    jobject outer = (*env)->NewLocalRef(env, type);
    (*env)->DeleteLocalRef(env, early);
    (*env)->PushLocalFrame(env, 4);
    (*env)->DeleteLocalRef(env, outer);
    jobject inner = (*env)->NewStringUTF(env, "inner");
    (*env)->CallStaticVoidMethod(env, type, callBack);
    jobject other = (*env)->NewStringUTF(env, "another");
    jobject survivor = (*env)->PopLocalFrame(env, inner);
    if ((*env)->GetStringLength(env, survivor) != 5) return JNI_FALSE;
    distinct += isNew(early) + isNew(outer) + isNew(other) + isNew(survivor);
    (*env)->DeleteLocalRef(env, survivor);
  }
  return distinct < 1000 && (*env)->IsSameObject(env, kept, type);
}

static atomic_long ticks;
static int expectsUnload;

JNIEXPORT void Java_Neighbour_tick(JNIEnv* env, jclass type) { ticks++; }

static void atExit(void) {
  const long before = ticks;
  usleep(20000);
  printf("exit handler%s\n", ticks > before + 1 ? ", while Java code runs" : "");
}

__attribute__((destructor)) static void atUnload(void) {
  if (expectsUnload) puts("destructor");
}

JNIEXPORT void Java_Neighbour_prepareForExit(JNIEnv* env, jclass type) {
  setvbuf(stdout, NULL, _IOFBF, 4096);
  puts("buffered");
  atexit(atExit);
  expectsUnload = 1;
}

JNIEXPORT void Java_Neighbour_exitNatively(JNIEnv* env, jclass type, jint status) { exit(status); }
