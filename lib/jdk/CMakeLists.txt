find_path(HUNCH_JNI_HEADERS jni.h HINTS /usr/lib/jvm/java-17-openjdk-amd64/include ENV JAVA_HOME PATH_SUFFIXES include
          REQUIRED)
find_library(HUNCH_LIBFFI ffi REQUIRED)

hunch_layer(jdk USES tiering LINKS ${HUNCH_LIBFFI} ${CMAKE_DL_LIBS})
target_include_directories(hunch_jdk SYSTEM PUBLIC ${HUNCH_JNI_HEADERS} ${HUNCH_JNI_HEADERS}/linux)
target_compile_definitions(hunch_jdk PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
