# How the program is linked on a Linux whose own libraries it uses. None of this changes a result.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT VARSOLVE_YAML MATCHES "^/usr/" OR VARSOLVE_FUZZ
   OR CMAKE_CXX_FLAGS MATCHES sanitize)
    return()
endif()
get_filename_component(system_libraries "${VARSOLVE_YAML}" DIRECTORY)

# Loading a shared library costs as much as rendering a small platform does. An archive that comes
# first leaves the shared one of its name unused.
set(linked_first "")
if(VARSOLVE_STATIC)
    foreach(name IN ITEMS md pcre2-8 yaml yaml-cpp z zstd)
        if(EXISTS "${system_libraries}/lib${name}.a")
            list(APPEND linked_first "${system_libraries}/lib${name}.a")
        endif()
    endforeach()
endif()

# A render makes and frees millions of small blocks, and glibc's malloc takes a seventh more time.
find_library(VARSOLVE_MIMALLOC mimalloc PATHS "${system_libraries}" NO_DEFAULT_PATH)
if(VARSOLVE_MIMALLOC)
    list(APPEND linked_first "${VARSOLVE_MIMALLOC}")
endif()

set_target_properties(varsolve PROPERTIES
    LINK_LIBRARIES "$<TARGET_FILE:varsolve-core>;${linked_first};varsolve-core;CLI11::CLI11")
target_link_options(varsolve PRIVATE LINKER:--as-needed)
