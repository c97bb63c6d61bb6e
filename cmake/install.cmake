include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/memcard")
write_basic_package_version_file(memcard-config-version.cmake COMPATIBILITY SameMinorVersion)

install(DIRECTORY include/memcard TYPE INCLUDE)
install(EXPORT memcard NAMESPACE memcard:: FILE memcard-targets.cmake DESTINATION "${package_folder}")
install(FILES cmake/memcard-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/memcard-config-version.cmake"
        DESTINATION "${package_folder}")
install(FILES LICENSE TYPE DOC)
