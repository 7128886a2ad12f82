#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>

static void sayGoodbye(void) { puts("exit handler"); }

int main(int argc, char** argv) {
  atexit(sayGoodbye);
  jint (*create)(JavaVM**, void**, void*) = dlsym(dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL), "JNI_CreateJavaVM");
  JavaVMOption option = {"-Xnonesuch"};
  JavaVMInitArgs arguments = {JNI_VERSION_10, 1, &option, JNI_FALSE};
  JavaVM* vm;
  JNIEnv* env;
  printf("unknown option: %d\n", create(&vm, (void**)&env, &arguments));
  option.optionString = "-Xmx32m";
  if (create(&vm, (void**)&env, &arguments) != JNI_OK) return 1;

  jclass system = (*env)->FindClass(env, "java/lang/System");
  jmethodID get = (*env)->GetStaticMethodID(env, system, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");
  jstring name = (*env)->CallStaticObjectMethod(env, system, get, (*env)->NewStringUTF(env, "java.vm.name"));
  puts((*env)->GetStringUTFChars(env, name, NULL));

  JavaVM* second;
  printf("second VM: %d\n", create(&second, (void**)&env, &arguments));
  printf("destroyed: %d\n", (*vm)->DestroyJavaVM(vm));
  return 0;
}
