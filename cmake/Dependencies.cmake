find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(VARSOLVE_MD md REQUIRED)
find_library(VARSOLVE_PCRE2 pcre2-8 REQUIRED)
find_library(VARSOLVE_SOLV solv REQUIRED)
find_library(VARSOLVE_YAML yaml REQUIRED)
find_library(VARSOLVE_ZSTD zstd REQUIRED)
# Only the headers of libarchive and libcurl are needed here: each is loaded when first used.
find_path(VARSOLVE_ARCHIVE_INCLUDE archive.h REQUIRED)
find_path(VARSOLVE_CURL_INCLUDE curl/curl.h REQUIRED)
# toml++ is used as headers alone.
find_path(VARSOLVE_TOML_INCLUDE toml++/toml.h REQUIRED)
include_directories(SYSTEM
    ${VARSOLVE_ARCHIVE_INCLUDE} ${VARSOLVE_CURL_INCLUDE} ${VARSOLVE_TOML_INCLUDE})

set(VARSOLVE_LIBRARIES
    fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson Threads::Threads yaml-cpp ZLIB::ZLIB
    ${VARSOLVE_MD} ${VARSOLVE_PCRE2} ${VARSOLVE_SOLV} ${VARSOLVE_YAML} ${VARSOLVE_ZSTD}
    ${CMAKE_DL_LIBS})
