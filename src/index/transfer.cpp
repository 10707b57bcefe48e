#include "index/transfer.hpp"

#include <curl/curl.h>
#include <unistd.h>

#include "base/shared_library.hpp"
#include "index/conda_settings.hpp"
#include "index/url.hpp"

namespace varsolve {
namespace {

/// The functions of libcurl. It is loaded on first use, since linking it and its thirty
/// dependencies would slow every start.
struct CurlLibrary {
    CurlLibrary() {
        const decltype(&curl_global_init) global_init = library["curl_global_init"];
        if (global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) throw library.unavailable();
    }

    const SharedLibrary library{
        "libcurl.so.4", "a download needs libcurl",
        "install libcurl (Debian: libcurl4), or give a local folder instead of a URL"};
    decltype(&curl_easy_init) init = library["curl_easy_init"];
    decltype(&curl_easy_cleanup) cleanup = library["curl_easy_cleanup"];
    decltype(&curl_easy_setopt) setopt = library["curl_easy_setopt"];
    decltype(&curl_easy_getinfo) getinfo = library["curl_easy_getinfo"];
    decltype(&curl_easy_perform) perform = library["curl_easy_perform"];
    decltype(&curl_easy_strerror) strerror = library["curl_easy_strerror"];
    decltype(&curl_easy_unescape) unescape = library["curl_easy_unescape"];
    decltype(&curl_free) free = library["curl_free"];
    decltype(&curl_getdate) getdate = library["curl_getdate"];
    decltype(&curl_slist_append) append = library["curl_slist_append"];
    decltype(&curl_slist_free_all) free_list = library["curl_slist_free_all"];
};

/// Throws Error if libcurl is not installed.
const CurlLibrary& curl_library() {
    static const CurlLibrary curl;
    return curl;
}

/// How long the server may stay silent, while connecting or later.
long timeout_seconds() {
    const auto seconds = parse_integer(environment_variable("VARSOLVE_TIMEOUT").value_or("30"));
    if (!seconds || *seconds < 1 || *seconds > 86'400) {
        throw bad_call("VARSOLVE_TIMEOUT must be a number of seconds from 1 to 86400");
    }
    return *seconds;
}

bool is_broken_connection(CURLcode code) {
    constexpr CURLcode kCodes[] = {CURLE_PARTIAL_FILE, CURLE_GOT_NOTHING, CURLE_SEND_ERROR,
                                   CURLE_RECV_ERROR,   CURLE_HTTP2,       CURLE_HTTP2_STREAM};
    return contains(kCodes, code);
}

class Transfer {
public:
    Transfer(const std::string& url, std::FILE* out, std::uint64_t max_bytes)
        : url_(url), out_(out), max_bytes_(max_bytes) {}
    Transfer(const Transfer&) = delete;
    ~Transfer() {
        curl_.cleanup(handle_);
        curl_.free_list(headers_);
    }

    Reply run(const std::string& condition) {
        const long timeout = timeout_seconds();
        if (!condition.empty()) headers_ = curl_.append(nullptr, condition.c_str());
        configure(timeout);
        use_certificates();
        use_proxy();
        const CURLcode code = curl_.perform(handle_);
        if (drawn_ >= 0) std::fputs("\r\x1b[K", stderr);
        if (bytes_ > max_bytes_)
            return {0, fmt::format("it is past the limit of {} bytes", max_bytes_)};
        if (code == CURLE_FILE_COULDNT_READ_FILE) return {404, "there is no such file"};
        if (code == CURLE_OPERATION_TIMEDOUT)
            return {0, "no answer within " + counted(timeout, "second")};
        if (code == CURLE_PEER_FAILED_VERIFICATION) {
            return {0,
                    "its certificate is not trusted; name your CA bundle in conda's ssl_verify or "
                    "in REQUESTS_CA_BUNDLE"};
        }
        if (code != CURLE_OK) return {0, curl_.strerror(code), is_broken_connection(code)};
        Reply reply{.condition = next_condition()};
        curl_.getinfo(handle_, CURLINFO_RESPONSE_CODE, &reply.status);
        if (reply.status == 0) reply.status = 200;
        reply.failure = fmt::format("the server answered {}", reply.status);
        reply.is_passing = reply.status == 429 || reply.status >= 500;
        curl_off_t wait = 0;
        curl_.getinfo(handle_, CURLINFO_RETRY_AFTER, &wait);
        reply.retry_after = wait;
        return reply;
    }

private:
    template <class T>
    void set(CURLoption option, T value) {
        curl_.setopt(handle_, option, value);
    }

    void configure(long timeout) {
        set(CURLOPT_URL, url_.c_str());
        set(CURLOPT_HTTPHEADER, headers_);
        set(CURLOPT_USERAGENT, "varsolve/" VARSOLVE_VERSION);
        set(CURLOPT_PROTOCOLS_STR, "http,https,file");
        set(CURLOPT_REDIR_PROTOCOLS_STR, scheme_of(url_) == "https" ? "https" : "http,https");
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, 10L);
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_CONNECTTIMEOUT, timeout);
        set(CURLOPT_LOW_SPEED_TIME, timeout);
        set(CURLOPT_LOW_SPEED_LIMIT, 64L);
        set(CURLOPT_NETRC, static_cast<long>(CURL_NETRC_OPTIONAL));
        if (const auto file = environment_variable("NETRC")) set(CURLOPT_NETRC_FILE, file->c_str());
        set(CURLOPT_WRITEFUNCTION, &on_body);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &on_header);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_XFERINFOFUNCTION, &on_progress);
        set(CURLOPT_XFERINFODATA, this);
        set(CURLOPT_NOPROGRESS, ::isatty(STDERR_FILENO) == 1 ? 0L : 1L);
    }

    void use_certificates() {
        std::string place = CondaSettings::own().ssl_verify;
        if (is_one_of(to_lower(place), {"false", "no", "off", "0", "<false>"})) {
            set(CURLOPT_SSL_VERIFYPEER, 0L);
            set(CURLOPT_SSL_VERIFYHOST, 0L);
            return;
        }
        if (is_one_of(to_lower(place), {"true", "yes", "on", "1", "truststore", "<system>"}))
            place.clear();
        for (const char* name : {"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"}) {
            if (place.empty()) place = environment_variable(name).value_or("");
        }
        std::error_code ignored;
        if (!place.empty())
            set(fs::is_directory(place, ignored) ? CURLOPT_CAPATH : CURLOPT_CAINFO, place.c_str());
    }

    /// libcurl reads the usual variables itself, except for HTTP_PROXY in capitals.
    void use_proxy() {
        const std::string scheme = scheme_of(url_);
        const std::string shown = shown_url(url_);
        const std::string host = shown.substr(0, shown.find_first_of(":/", scheme.size() + 3));
        const auto& servers = CondaSettings::own().proxy_servers;
        for (const std::string& key : {host, scheme, std::string("all")}) {
            if (const auto found = servers.find(key); found != servers.end())
                return set(CURLOPT_PROXY, found->second.c_str());
        }
        const auto capitals = environment_variable("HTTP_PROXY");
        if (capitals && scheme == "http" && !environment_variable("http_proxy"))
            set(CURLOPT_PROXY, capitals->c_str());
    }

    /// A time has whole seconds, so it cannot vouch for a file that has only just been written.
    std::string next_condition() {
        if (const std::string& etag = received_["etag"]; !etag.empty())
            return "If-None-Match: " + etag;
        const std::string& changed = received_["last-modified"];
        const time_t then = curl_.getdate(changed.c_str(), nullptr);
        const bool is_settled =
            then > 0 && curl_.getdate(received_["date"].c_str(), nullptr) > then;
        return is_settled ? "If-Modified-Since: " + changed : "";
    }

    static std::size_t on_body(char* data, std::size_t, std::size_t size, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        transfer.bytes_ += size;
        if (transfer.bytes_ > transfer.max_bytes_) return 0;
        return std::fwrite(data, 1, size, transfer.out_);
    }

    static std::size_t on_header(char* data, std::size_t, std::size_t size, void* self) {
        auto& received = static_cast<Transfer*>(self)->received_;
        const std::string_view line(data, size);
        // Each redirect starts a new set of headers.
        if (line.starts_with("HTTP/")) received.clear();
        if (const std::size_t colon = line.find(':'); colon != line.npos)
            received[to_lower(line.substr(0, colon))] = trim(line.substr(colon + 1));
        return size;
    }

    static int on_progress(void* self, curl_off_t total, curl_off_t done, curl_off_t, curl_off_t) {
        static_cast<Transfer*>(self)->draw(done, total);
        return 0;
    }

    void draw(curl_off_t done, curl_off_t total) {
        constexpr curl_off_t kWidth = 24;
        const curl_off_t tenths = done / 100'000;
        if (done == 0 || tenths == drawn_) return;
        drawn_ = tenths;
        std::string url = shown_url(url_);
        std::erase_if(url, [](char c) { return c < ' ' || c > '~'; });
        const std::string bar(total > 0 ? std::min(done, total) * kWidth / total : 0, '=');
        const std::string line = fmt::format("\r{} [{:{}}] {}.{} MB\x1b[K",
                                             url.substr(url.size() - std::min(url.size(), 36UL)),
                                             bar, kWidth, tenths / 10, tenths % 10);
        std::fputs(line.c_str(), stderr);
    }

    const CurlLibrary& curl_ = curl_library();
    const std::string& url_;
    std::FILE* out_;
    std::uint64_t max_bytes_;
    CURL* handle_ = curl_.init();
    curl_slist* headers_ = nullptr;
    std::uint64_t bytes_ = 0;
    std::map<std::string, std::string> received_;
    curl_off_t drawn_ = -1;
};

}  // namespace

Reply transfer(const std::string& url, const std::string& condition, std::FILE* out,
               std::uint64_t max_bytes) {
    return Transfer(url, out, max_bytes).run(condition);
}

fs::path path_of_file_url(std::string_view url) {
    url.remove_prefix(url.find("://") + 3);
    if (url.starts_with("localhost/")) url.remove_prefix(url.find('/'));
    std::error_code ignored;
    if (!has_text(url, "%") || fs::exists(url, ignored)) return url;
    const CurlLibrary& curl = curl_library();
    const std::unique_ptr<char, decltype(curl.free)> path(
        curl.unescape(nullptr, url.data(), static_cast<int>(url.size()), nullptr), curl.free);
    return path.get();
}

}  // namespace varsolve
