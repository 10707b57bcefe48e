cmake_minimum_required(VERSION 3.25)
project(varsolve VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Solve, check and lint the build matrix of a conda recipe")

option(VARSOLVE_TESTS "Build the tests" OFF)
option(VARSOLVE_FUZZ "Build the fuzz targets" OFF)
option(VARSOLVE_WERROR "Treat compiler warnings as errors" OFF)
option(VARSOLVE_STATIC "Link the small libraries into the program, which then starts sooner" ON)
option(CMAKE_UNITY_BUILD "Compile each folder as one unit, which takes half the time" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# GCC 12 reports -Wrestrict inside std::string's own operator+.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                    $<$<BOOL:${VARSOLVE_WERROR}>:-Werror>)

# Having a conda environment on PATH must not mix its fmt and libsolv with the system's. To build
# against an environment, name it in CMAKE_PREFIX_PATH, as conda's own compilers do.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)

include(cmake/Sources.cmake)
include(cmake/Dependencies.cmake)
unset(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH)

if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    # Without it, fmt/core.h no longer declares fmt::format.
    add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()

add_library(varsolve-core STATIC)
varsolve_add_folders(varsolve-core src
    base syntax spec feedstock smithy index solve edit lint repair explain compare rerender gpu report api)
varsolve_embed(varsolve-core data)
target_include_directories(varsolve-core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(varsolve-core PUBLIC ${VARSOLVE_LIBRARIES})
target_compile_definitions(varsolve-core PUBLIC
    $<BUILD_INTERFACE:VARSOLVE_VERSION="${PROJECT_VERSION}">)
target_compile_features(varsolve-core INTERFACE cxx_std_17)

add_executable(varsolve)
varsolve_add_folders(varsolve src cli)
target_link_libraries(varsolve PRIVATE varsolve-core CLI11::CLI11)
include(cmake/Speed.cmake)

include(cmake/Install.cmake)

if(VARSOLVE_TESTS)
    enable_testing()
    include(cmake/Tests.cmake)
endif()

if(VARSOLVE_FUZZ)
    include(cmake/Fuzz.cmake)
endif()
