#include "index/download.hpp"

#include <curl/curl.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "base/error.hpp"
#include "base/shared_library.hpp"

namespace varsolve {
namespace {

/// The functions of libcurl. It is loaded on first use, since linking it and its thirty
/// dependencies would add more to every start than a whole render takes.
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
    decltype(&curl_slist_append) append = library["curl_slist_append"];
    decltype(&curl_slist_free_all) free_list = library["curl_slist_free_all"];
};

/// Throws Error if libcurl is not installed.
const CurlLibrary& curl_library() {
    static const CurlLibrary curl;
    return curl;
}

Error download_error(const std::string& url, std::string_view cause) {
    return bad_call(fmt::format("cannot download {}: {}", shown_url(url), cause));
}

/// How long the server may stay silent, while connecting or later.
long timeout_seconds() {
    const auto seconds = parse_integer(environment_variable("VARSOLVE_TIMEOUT").value_or("30"));
    if (!seconds || *seconds < 1 || *seconds > 86'400) {
        throw bad_call("VARSOLVE_TIMEOUT must be a number of seconds from 1 to 86400");
    }
    return *seconds;
}

/// One request, whose body goes to a file that is deleted unless it is renamed.
class Transfer {
public:
    Transfer(const std::string& url, fs::path file, std::uint64_t max_bytes)
        : url_(url), path_(std::move(file)), max_bytes_(max_bytes) {
        std::error_code ignored;
        fs::create_directories(path_.parent_path(), ignored);
        file_ = std::fopen(path_.c_str(), "wb");
        if (file_ == nullptr) throw write_error();
        handle_ = curl_.init();
    }
    Transfer(const Transfer&) = delete;
    ~Transfer() {
        curl_.cleanup(handle_);
        curl_.free_list(headers_);
        std::fclose(file_);
        ::unlink(path_.c_str());
    }

    /// The HTTP status, once the whole body is on disk.
    long run(const std::string& known_etag, long timeout) {
        configure(known_etag, timeout);
        const CURLcode code = curl_.perform(handle_);
        if (drawn_ >= 0) std::fputs("\r\x1b[K", stderr);
        if (bytes_ > max_bytes_) {
            throw download_error(url_, fmt::format("it is past the limit of {} bytes", max_bytes_));
        }
        if (code == CURLE_FILE_COULDNT_READ_FILE) return 404;
        if (code == CURLE_OPERATION_TIMEDOUT) {
            throw download_error(url_, "no answer within " + counted(timeout, "second"));
        }
        if (std::fflush(file_) != 0 || std::ferror(file_) != 0) throw write_error();
        if (code != CURLE_OK) throw download_error(url_, curl_.strerror(code));
        if (::fdatasync(::fileno(file_)) != 0) throw write_error();
        long status = 0;
        curl_.getinfo(handle_, CURLINFO_RESPONSE_CODE, &status);
        return status == 0 ? 200 : status;
    }

    const fs::path& path() const { return path_; }
    const std::string& etag() const { return etag_; }

    void rename_to(const fs::path& target) const {
        if (std::rename(path_.c_str(), target.c_str()) != 0) throw write_error();
    }

private:
    template <class T>
    void set(CURLoption option, T value) {
        curl_.setopt(handle_, option, value);
    }

    void configure(const std::string& known_etag, long timeout) {
        if (!known_etag.empty()) {
            headers_ = curl_.append(nullptr, ("If-None-Match: " + known_etag).c_str());
        }
        set(CURLOPT_URL, url_.c_str());
        set(CURLOPT_HTTPHEADER, headers_);
        set(CURLOPT_USERAGENT, "varsolve/" VARSOLVE_VERSION);
        set(CURLOPT_PROTOCOLS_STR, "http,https,file");
        set(CURLOPT_REDIR_PROTOCOLS_STR, url_.starts_with("https:") ? "https" : "http,https");
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, 10L);
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_CONNECTTIMEOUT, timeout);
        set(CURLOPT_LOW_SPEED_TIME, timeout);
        set(CURLOPT_LOW_SPEED_LIMIT, 64L);
        set(CURLOPT_WRITEFUNCTION, &on_body);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &on_header);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_XFERINFOFUNCTION, &on_progress);
        set(CURLOPT_XFERINFODATA, this);
        set(CURLOPT_NOPROGRESS, ::isatty(STDERR_FILENO) == 1 ? 0L : 1L);
    }

    static std::size_t on_body(char* data, std::size_t, std::size_t size, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        transfer.bytes_ += size;
        if (transfer.bytes_ > transfer.max_bytes_) return 0;
        return std::fwrite(data, 1, size, transfer.file_);
    }

    static std::size_t on_header(char* data, std::size_t, std::size_t size, void* self) {
        std::string& etag = static_cast<Transfer*>(self)->etag_;
        const std::string_view line(data, size);
        // Each redirect starts a new set of headers.
        if (line.starts_with("HTTP/")) etag.clear();
        if (to_lower(line.substr(0, 5)) == "etag:") etag = trim(line.substr(5));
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
        const std::string url = shown_url(url_);
        const std::string bar(total > 0 ? std::min(done, total) * kWidth / total : 0, '=');
        const std::string line = fmt::format("\r{} [{:{}}] {}.{} MB\x1b[K",
                                             url.substr(url.size() - std::min(url.size(), 36UL)),
                                             bar, kWidth, tenths / 10, tenths % 10);
        std::fputs(line.c_str(), stderr);
    }

    Error write_error() const {
        return download_error(url_,
                              fmt::format("cannot write in {}: {}", path_.parent_path().string(),
                                          std::strerror(errno)));
    }

    const CurlLibrary& curl_ = curl_library();
    std::string url_;
    fs::path path_;
    std::uint64_t max_bytes_;
    std::FILE* file_ = nullptr;
    CURL* handle_ = nullptr;
    curl_slist* headers_ = nullptr;
    std::uint64_t bytes_ = 0;
    std::string etag_;
    curl_off_t drawn_ = -1;
};

}  // namespace

bool download(const std::string& url, const fs::path& file, const DownloadOptions& options) {
    if (!is_url(url)) throw download_error(url, "it is not an http, https or file URL");
    const fs::path etag_file = file.string() + ".etag";
    std::error_code ignored;
    const bool known = fs::exists(file, ignored) && fs::exists(etag_file, ignored);
    const std::string etag = known ? std::string(read_source(etag_file)->line(1)) : "";

    // The name keeps its ending, by which a check may tell the format.
    const std::string staged = fmt::format(".part-{}-{}", ::gettid(), file.filename().string());
    Transfer transfer(url, file.parent_path() / staged, options.max_bytes);
    const long status = transfer.run(etag, timeout_seconds());
    if (status == 304 && !etag.empty()) return true;
    if (status == 403 || status == 404 || status == 410) return false;
    if (status != 200) throw download_error(url, fmt::format("the server answered {}", status));
    if (options.check) options.check(transfer.path());

    // In this order, no ETag ever stands beside a file that it does not describe.
    fs::remove(etag_file, ignored);
    transfer.rename_to(file);
    if (!transfer.etag().empty()) write_atomically({{etag_file, transfer.etag() + "\n"}});
    return true;
}

bool is_url(std::string_view text) {
    return text.starts_with("http://") || text.starts_with("https://") ||
           text.starts_with("file://");
}

std::string shown_url(std::string_view url) {
    std::string shown(url.substr(0, url.find('?')));
    const std::size_t scheme = shown.find("://");
    if (scheme == std::string::npos) return shown;
    const std::size_t host = scheme + 3;
    const std::size_t at = shown.rfind('@', shown.find('/', host));
    if (at != std::string::npos && at >= host) shown.erase(host, at + 1 - host);
    const std::size_t path = shown.find('/', host);
    if (path != std::string::npos && shown.compare(path, 3, "/t/") == 0) {
        shown.replace(path + 3, shown.find('/', path + 3) - path - 3, "***");
    }
    return shown;
}

}  // namespace varsolve
