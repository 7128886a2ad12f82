/* A program with handlers and hooks of its own that creates a VM. Arguments: libjvm.so, a scenario, and VM options. */
#include "own_page.h"

#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int (*offerToVm)(int, siginfo_t*, void*, int);

static void askVmFirst(int signal, siginfo_t* info, void* context) {
  if (!offerToVm(signal, info, context, 0)) openOwnPage(signal, info, context);
}

static void onPipe(int signal) { puts("SIGPIPE handler"); }
static void onAbort(void) { puts("abort hook"); }
static void onExit(int status) { printf("exit hook: %d\n", status); }
static void atExit(void) { puts("exit handler"); }

static int onPrint(FILE* stream, const char* format, va_list arguments) {
  printf("vfprintf hook: ");
  return vprintf(format, arguments);
}

static void call(JNIEnv* env, const char* name) {
  jclass type = (*env)->FindClass(env, "Neighbour");
  (*env)->CallStaticVoidMethod(env, type, (*env)->GetStaticMethodID(env, type, name, "()V"));
}

int main(int argc, char** argv) {
  const char* scenario = argv[2];
  setvbuf(stdout, NULL, _IONBF, 0);
  atexit(atExit);
  signal(SIGPIPE, onPipe);
  if (!strcmp(scenario, "earlier")) guardOwnPage(openOwnPage);

  void* library = dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL);
  jint (*create)(JavaVM**, void**, void*) = dlsym(library, "JNI_CreateJavaVM");
  JavaVMOption options[16] = {{"abort", onAbort}, {"exit", onExit}, {"vfprintf", onPrint}};
  for (int i = 3; i < argc; i++) options[i].optionString = argv[i];
  JavaVMInitArgs arguments = {JNI_VERSION_10, argc, options, JNI_FALSE};
  JavaVM* vm;
  JNIEnv* env;
  if (create(&vm, (void**)&env, &arguments) != JNI_OK) return 2;

  if (!strcmp(scenario, "later")) {
    offerToVm = dlsym(library, "JVM_handle_linux_signal");
    guardOwnPage(askVmFirst);
  }
  if (!strcmp(scenario, "fatal")) (*env)->FatalError(env, "on purpose");
  if (!strcmp(scenario, "crash")) *(volatile int*)NULL = 1;
  if (!strcmp(scenario, "exit")) call(env, "exit");
  call(env, "failNullCheck");
  printf("own page: %d\n", touchOwnPage());
  raise(SIGPIPE);
  return (*vm)->DestroyJavaVM(vm);
}
