# Three components: `program`, `docs` (the manual and completions) and `library`.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(SKBUILD AND VARSOLVE_BUNDLE)
    include(cmake/Bundle.cmake)
    return()
elseif(SKBUILD)
    install(TARGETS varsolve DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT program)
    # pip in a conda environment links its libraries, which are on no search path.
    set_target_properties(varsolve PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    return()
endif()
install(TARGETS varsolve COMPONENT program)

# Installs what the built program prints for the remaining arguments.
function(varsolve_install_output folder name)
    set(file "${PROJECT_BINARY_DIR}/share/${name}")
    add_custom_command(OUTPUT "${file}" DEPENDS varsolve VERBATIM
        COMMAND varsolve ${ARGN} > "${file}.new"
        COMMAND "${CMAKE_COMMAND}" -E rename "${file}.new" "${file}")
    target_sources(varsolve-docs PRIVATE "${file}")
    install(FILES "${file}" DESTINATION "${folder}" COMPONENT docs)
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
    add_custom_target(varsolve-docs ALL)
    set(share "${CMAKE_INSTALL_DATADIR}")
    set(VARSOLVE_ZSH_DIR "${share}/zsh/site-functions" CACHE STRING "Where zsh finds completions")
    varsolve_install_output("${CMAKE_INSTALL_MANDIR}/man1" varsolve.1 manual)
    varsolve_install_output("${share}/bash-completion/completions" varsolve completions bash)
    varsolve_install_output("${VARSOLVE_ZSH_DIR}" _varsolve completions zsh)
    varsolve_install_output("${share}/fish/vendor_completions.d" varsolve.fish completions fish)
endif()
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT docs)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright COMPONENT docs)
install(DIRECTORY docs examples DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT docs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/varsolve")
set_target_properties(varsolve-core PROPERTIES OUTPUT_NAME varsolve EXPORT_NAME varsolve)
install(TARGETS varsolve-core EXPORT varsolve
    ARCHIVE COMPONENT library INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/varsolve TYPE INCLUDE COMPONENT library)
install(EXPORT varsolve NAMESPACE varsolve:: FILE varsolveTargets.cmake
    DESTINATION "${package_folder}" COMPONENT library)
write_basic_package_version_file(varsolveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/varsolveConfig.cmake.in varsolveConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/varsolveConfig.cmake"
    "${PROJECT_BINARY_DIR}/varsolveConfigVersion.cmake"
    DESTINATION "${package_folder}" COMPONENT library)

# `cpack` makes varsolve_*.deb with the program and its docs, and libvarsolve-dev_*.deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The varsolve developers" CACHE STRING "The packages' maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME varsolve)
set(CPACK_DEBIAN_MAIN_PACKAGE_SHLIBDEPS ON)
# These two are loaded on first use, so the linker's list lacks them.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "libarchive13, libcurl4")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libvarsolve-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, libmd-dev, libpcre2-dev, libsimdjson-dev, \
libsolv-dev, libyaml-cpp-dev, libyaml-dev, libzstd-dev, nlohmann-json3-dev, zlib1g-dev")
include(CPack)
cpack_add_component_group(main)
cpack_add_component(program GROUP main)
cpack_add_component(docs GROUP main)
cpack_add_component(library)
