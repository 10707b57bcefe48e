#include "index/curl_library.hpp"

#include "base/shared_library.hpp"

namespace varsolve {
namespace {

CurlLibrary load_curl() {
    const SharedLibrary library(
        "libcurl.so.4", "a download needs libcurl",
        "install libcurl (Debian: libcurl4), or give a local folder instead of a URL");
    CurlLibrary curl{};
    library.bind("curl_easy_init", curl.init);
    library.bind("curl_easy_cleanup", curl.cleanup);
    library.bind("curl_easy_setopt", curl.setopt);
    library.bind("curl_easy_getinfo", curl.getinfo);
    library.bind("curl_easy_perform", curl.perform);
    library.bind("curl_easy_strerror", curl.strerror);
    library.bind("curl_slist_append", curl.append);
    library.bind("curl_slist_free_all", curl.free_list);
    decltype(&curl_global_init) global_init = nullptr;
    library.bind("curl_global_init", global_init);
    if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) throw library.unavailable();
    return curl;
}

}  // namespace

const CurlLibrary& CurlLibrary::get() {
    static const CurlLibrary curl = load_curl();
    return curl;
}

}  // namespace varsolve
