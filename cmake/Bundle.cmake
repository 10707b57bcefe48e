# A wheel that runs anywhere: the program in bin/, and the libraries that it links in lib/varsolve/.
# VARSOLVE_BUNDLE is the conda environment that they come from. Its libraries find each other in
# their own folder. libcurl and libarchive stay the system's, which knows its certificates.
if(APPLE)
    set_target_properties(varsolve PROPERTIES INSTALL_RPATH "@loader_path/../lib/varsolve")
else()
    set_target_properties(varsolve PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/varsolve")
endif()
# A search path that is padded for a later change hides the environment's libraries from the search
# below, which then takes the system's for them and leaves them out.
set_target_properties(varsolve PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" environment "${VARSOLVE_BUNDLE}")
install(TARGETS varsolve RUNTIME_DEPENDENCY_SET libraries
    DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT program)
install(RUNTIME_DEPENDENCY_SET libraries
    DESTINATION "${SKBUILD_DATA_DIR}/lib/varsolve" COMPONENT program
    DIRECTORIES "${VARSOLVE_BUNDLE}/lib"
    PRE_EXCLUDE_REGEXES "^(ld-linux.*|libc|libdl|libm|libpthread|librt)\\.so" "^/usr/lib/"
    POST_INCLUDE_REGEXES "^${environment}/lib/"
    POST_EXCLUDE_REGEXES ".*")
install(DIRECTORY "${PROJECT_BINARY_DIR}/licenses"
    DESTINATION "${SKBUILD_DATA_DIR}/lib/varsolve" COMPONENT program)
