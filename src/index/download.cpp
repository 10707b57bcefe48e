#include "index/download.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <thread>

#include "index/conda_settings.hpp"
#include "index/transfer.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kStagedPrefix = ".part-";

Error download_error(const std::string& url, std::string_view cause) {
    return bad_call(fmt::format("cannot download {}: {}", shown_url(url), cause));
}

/// What is kept beside a download.
struct Receipt {
    explicit Receipt(const fs::path& file) : path(file.string() + ".receipt") {
        if (!is_file_at(path)) return;
        const FilePtr lines = read_source(path);
        stamp = lines->line(1);
        condition = lines->line(2);
    }

    fs::path path;
    std::string stamp;
    std::string condition;
};

bool has_same_bytes(const fs::path& left, const fs::path& right) {
    if (first_word(file_stamp(left)) != first_word(file_stamp(right))) return false;
    const OpenFile files[] = {OpenFile(std::fopen(left.c_str(), "rb")),
                              OpenFile(std::fopen(right.c_str(), "rb"))};
    const auto block = [](const OpenFile& file) {
        std::string bytes(std::size_t{1} << 16, '\0');
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        return bytes;
    };
    while (files[0] && files[1]) {
        const std::string bytes = block(files[0]);
        if (bytes != block(files[1])) return false;
        if (bytes.empty()) return true;
    }
    return false;
}

/// A download in progress, beside its target. It is deleted unless it is renamed. Its lock tells it
/// from what a killed run has left.
class StagedDownload {
public:
    StagedDownload(const std::string& url, const fs::path& target) : url_(url) {
        const fs::path folder = target.parent_path();
        std::error_code ignored;
        fs::create_directories(folder, ignored);
        // The name keeps its ending, by which a check may tell the format.
        const std::string name = target.filename().string();
        for (const auto& entry : fs::directory_iterator(folder, ignored)) {
            const std::string other = entry.path().filename().string();
            if (!other.starts_with(kStagedPrefix) || !other.ends_with(name)) continue;
            const OpenFile left(std::fopen(entry.path().c_str(), "rb"));
            if (left && lock(left)) fs::remove(entry.path(), ignored);
        }
        path_ = folder / fmt::format("{}{}-{}", kStagedPrefix, ::getpid(), name);
        file_.reset(std::fopen(path_.c_str(), "wb"));
        if (!file_) throw write_error();
        lock(file_);
    }
    StagedDownload(const StagedDownload&) = delete;
    ~StagedDownload() { ::unlink(path_.c_str()); }

    Reply fetch(const std::string& condition, std::uint64_t max_bytes) {
        std::rewind(file_.get());
        if (::ftruncate(::fileno(file_.get()), 0) != 0) throw write_error();
        Reply reply = transfer(url_, condition, file_.get(), max_bytes);
        if (std::fflush(file_.get()) != 0 || std::ferror(file_.get()) != 0) throw write_error();
        return reply;
    }

    const fs::path& path() const { return path_; }

    void rename_to(const fs::path& target) const {
        if (::fsync(::fileno(file_.get())) != 0 || std::rename(path_.c_str(), target.c_str()) != 0)
            throw write_error();
    }

private:
    static bool lock(const OpenFile& file) {
        return ::flock(::fileno(file.get()), LOCK_EX | LOCK_NB) == 0;
    }

    Error write_error() const {
        return download_error(url_,
                              fmt::format("cannot write in {}: {}", path_.parent_path().string(),
                                          std::strerror(errno)));
    }

    const std::string& url_;
    fs::path path_;
    OpenFile file_;
};

Reply fetch_with_retries(StagedDownload& staged, const std::string& condition,
                         std::uint64_t max_bytes) {
    constexpr double kFirstWait = 0.25;
    constexpr double kLongestWait = 60;
    const CondaSettings& settings = CondaSettings::own();
    for (int tries = 1;; ++tries) {
        Reply reply = staged.fetch(condition, max_bytes);
        if (!reply.is_passing || tries > settings.retries) {
            if (reply.is_passing && tries > 1) reply.failure += fmt::format(" ({} tries)", tries);
            return reply;
        }
        const double wait = std::fmax(std::ldexp(kFirstWait * settings.backoff_factor, tries - 1),
                                      static_cast<double>(reply.retry_after));
        std::this_thread::sleep_for(std::chrono::duration<double>(std::fmin(wait, kLongestWait)));
    }
}

}  // namespace

bool download(const std::string& url, const fs::path& file, const DownloadOptions& options) {
    if (!is_url(url)) throw download_error(url, "it is not an http, https or file URL");
    const Receipt receipt(file);
    const bool is_untouched = !receipt.stamp.empty() && receipt.stamp == file_stamp(file);
    const std::string condition = is_untouched ? receipt.condition : "";

    StagedDownload staged(url, file);
    const Reply reply = fetch_with_retries(staged, condition, options.max_bytes);
    if (options.is_denied != nullptr) *options.is_denied = reply.status == 403;
    if (reply.status == 304 && !condition.empty()) return true;
    if (reply.status == 403 || reply.status == 404 || reply.status == 410 ||
        (options.is_optional && reply.status / 100 == 4))
        return false;
    if (reply.status == 401)
        throw download_error(url, reply.failure + "; it wants a token, or a login from ~/.netrc");
    if (reply.status != 200) throw download_error(url, reply.failure);

    // The old file keeps its time, and so whatever was made from it.
    if (!has_same_bytes(staged.path(), file)) {
        if (options.check) options.check(staged.path());
        std::error_code ignored;
        fs::remove(receipt.path, ignored);
        staged.rename_to(file);
    } else if (is_untouched && reply.condition == condition) {
        return true;
    }
    write_atomically({{receipt.path, file_stamp(file) + "\n" + reply.condition + "\n"}});
    return true;
}

bool is_whole_download(const fs::path& file) {
    const std::string stamp = Receipt(file).stamp;
    return is_file_at(file) && (stamp.empty() || first_word(stamp) == first_word(file_stamp(file)));
}

void forget_download(const fs::path& file) {
    std::error_code ignored;
    for (const char* ending : {".receipt", ".table", ""})
        fs::remove(file.string() + ending, ignored);
}

}  // namespace varsolve
