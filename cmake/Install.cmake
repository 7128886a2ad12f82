# The layout is that of the build tree, since `hunch` finds lib/hunch/libjvm.so from its own place.
include(CMakePackageConfigHelpers)

set_target_properties(lox hunch-scheme PROPERTIES INSTALL_RPATH $ORIGIN/../lib/hunch)
install(TARGETS hunch lox hunch-scheme DESTINATION bin)
install(TARGETS jvm hunch_plugin EXPORT HunchTargets DESTINATION lib/hunch)
install(DIRECTORY include/hunch DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/hunch DESTINATION share)
install(FILES README.md LICENSE DESTINATION share/doc/hunch)
install(DIRECTORY docs DESTINATION share/doc/hunch)

# For plugins alone.
foreach(layer support bytecode heap runtime profile codegen ir optimizer baseline backend tiering)
  install(DIRECTORY lib/${layer} DESTINATION include/hunch-internal FILES_MATCHING PATTERN *.h)
endforeach()

install(EXPORT HunchTargets NAMESPACE Hunch:: DESTINATION lib/cmake/Hunch)
write_basic_package_version_file(HunchConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/HunchConfig.cmake ${PROJECT_BINARY_DIR}/HunchConfigVersion.cmake DESTINATION lib/cmake/Hunch)

configure_file(cmake/hunch.pc.in hunch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hunch.pc DESTINATION lib/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME hunch)
set(CPACK_PACKAGE_CONTACT "The Hunch project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "speculative JIT for JVM bytecode")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs Java programs, and languages that embed it through a C or C++ API.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openjdk-17-jre-headless)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openjdk-17-jdk-headless)
include(CPack)
