cmake_path(GET HUNCH_JNI_HEADERS PARENT_PATH java_home)
set_source_files_properties(${folder}/LibraryRoundTripTest.cpp PROPERTIES COMPILE_DEFINITIONS HUNCH_JAVA_HOME="${java_home}")
