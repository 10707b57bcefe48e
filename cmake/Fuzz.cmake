# libFuzzer targets, which need Clang. They link only the parsers; scripts/fuzz builds and runs them.
add_library(varsolve-parsers STATIC)
varsolve_add_folders(varsolve-parsers src base syntax spec)
varsolve_embed(varsolve-parsers data)
target_include_directories(varsolve-parsers PUBLIC src)
target_link_libraries(varsolve-parsers PUBLIC ${VARSOLVE_LIBRARIES})
target_compile_definitions(varsolve-parsers PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(varsolve-parsers PUBLIC
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_link_options(varsolve-parsers PUBLIC -fsanitize=fuzzer,address,undefined)

foreach(name selectors jinja version match_spec yaml)
    add_executable(fuzz-${name} tools/fuzz/entry.cpp tools/fuzz/${name}.cpp)
    target_link_libraries(fuzz-${name} PRIVATE varsolve-parsers)
endforeach()
