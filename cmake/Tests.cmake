find_package(doctest REQUIRED)

add_executable(varsolve-tests tests/main.cpp)
varsolve_add_folders(varsolve-tests tests
    support base syntax spec feedstock smithy index solve edit lint compare gpu report api cli)
target_include_directories(varsolve-tests PRIVATE tests)
target_link_libraries(varsolve-tests PRIVATE varsolve-core doctest::doctest)
target_compile_options(varsolve-tests PRIVATE -O0)
target_compile_definitions(varsolve-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_property(SOURCE tests/support/paths.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE tests/support/paths.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    VARSOLVE_CHECKOUT="${PROJECT_SOURCE_DIR}" VARSOLVE_PROGRAM="$<TARGET_FILE:varsolve>")
add_test(NAME varsolve-tests COMMAND varsolve-tests)

# varsolve's side of scripts/channel-bench.
add_executable(solve-queries tools/channel_bench/solve_queries.cpp)
target_link_libraries(solve-queries PRIVATE varsolve-core)
