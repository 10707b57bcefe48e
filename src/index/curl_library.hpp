#pragma once

#include <curl/curl.h>

namespace varsolve {

/// The functions of libcurl. It is loaded on first use, since linking it and its thirty
/// dependencies would add more to every start than a whole render takes.
struct CurlLibrary {
    decltype(&curl_easy_init) init;
    decltype(&curl_easy_cleanup) cleanup;
    decltype(&curl_easy_setopt) setopt;
    decltype(&curl_easy_getinfo) getinfo;
    decltype(&curl_easy_perform) perform;
    decltype(&curl_easy_strerror) strerror;
    decltype(&curl_slist_append) append;
    decltype(&curl_slist_free_all) free_list;

    /// Throws Error if libcurl is not installed.
    static const CurlLibrary& get();
};

}  // namespace varsolve
