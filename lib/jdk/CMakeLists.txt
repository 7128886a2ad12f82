find_path(HUNCH_JNI_HEADERS jni.h HINTS /usr/lib/jvm/java-17-openjdk-amd64/include ENV JAVA_HOME PATH_SUFFIXES include
          REQUIRED)
find_library(HUNCH_LIBFFI ffi REQUIRED)
# Static, since Hunch needs a few functions of each, and loading the whole would slow every start.
find_library(HUNCH_LIBCRYPTO libcrypto.a REQUIRED)
find_library(HUNCH_LIBDEFLATE libdeflate.a REQUIRED)

hunch_layer(jdk USES tiering LINKS ${HUNCH_LIBFFI} ${HUNCH_LIBCRYPTO} ${HUNCH_LIBDEFLATE} ${CMAKE_DL_LIBS})
target_include_directories(hunch_jdk SYSTEM PUBLIC ${HUNCH_JNI_HEADERS} ${HUNCH_JNI_HEADERS}/linux)
target_compile_definitions(hunch_jdk PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
# See StaticDestructors.cpp. Programs that link this layer keep theirs.
target_link_options(hunch_jdk INTERFACE
                    "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>:LINKER:--wrap=__cxa_atexit>")
