#include "index/json_index.hpp"

#include "base/limits.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kEndings[] = {"", "conda", "tar.bz2"};

/// A file is called NAME-VERSION-BUILD.
std::string_view name_in_file_name(std::string_view file) {
    for (int part = 0; part < 2; ++part) file = file.substr(0, file.rfind('-'));
    return file;
}

}  // namespace

/// Finds the extent and the name of each record by following strings and brackets alone. A JSON
/// parser would hold the whole file and an index of it, which is twice the file's size.
class JsonIndex::Scanner {
public:
    explicit Scanner(JsonIndex& index) : index_(index), text_(index.file_.bytes()) {
        if (text_.starts_with("\xEF\xBB\xBF")) at_ = 3;
    }

    void run() {
        const std::string_view start = trim_left(text_.substr(at_));
        if (start.empty()) return;
        if (!start.starts_with('{')) fail("it is not a JSON object");
        do {
            if (at_ == text_.size()) fail("it is cut off");
            step(text_[at_++]);
        } while (depth_ > 0 || !opened_);
        if (!trim(text_.substr(at_)).empty()) fail("text follows its end");
        if (!section_.empty() && !is_index_) fail("it has no \"packages\"");
        index_.file_.release();
    }

private:
    static constexpr std::size_t kReleaseBytes = std::size_t{16} << 20;
    static constexpr std::size_t kKeyBytes = 4096;

    void step(char c) {
        switch (c) {
            case '"':
                return on_string(read_string());
            case ':':
                return on_key();
            case ',':
                key_ = {};
                return;
            case '{':
            case '[':
                return on_open();
            case '}':
            case ']':
                return on_close();
            default:
                return;
        }
    }

    std::string_view read_string() {
        const std::size_t start = at_;
        while (true) {
            const std::size_t quote = text_.find('"', at_);
            if (quote == std::string_view::npos) fail("it is cut off");
            at_ = quote + 1;
            std::size_t slashes = 0;
            while (text_[quote - 1 - slashes] == '\\') ++slashes;
            if (slashes % 2 == 0) return {text_.data() + start, quote - start};
        }
    }

    void on_string(std::string_view text) {
        string_ = text;
        if (depth_ == record_depth_ && key_ == "name") name_ = text;
    }

    void on_key() {
        key_ = string_;
        if (depth_ == 2 && section_ == "v3") {
            // conda's build tools install no other kind of file, such as a wheel.
            const auto* ending = std::ranges::find(kEndings, key_);
            ending_ = static_cast<std::uint8_t>(ending - kEndings);
            record_depth_ = ending != std::end(kEndings) ? 4 : 0;
        }
        if (depth_ != 1) return;
        section_ = key_;
        ending_ = 0;
        const bool has_records = is_one_of(section_, {"packages", "packages.conda"});
        record_depth_ = has_records ? 3 : section_ == "info" ? 2 : 0;
        is_index_ = is_index_ || record_depth_ > 0 ||
                    is_one_of(section_, {"v3", "removed", "repodata_version", "signatures"});
    }

    void on_open() {
        opened_ = true;
        if (++depth_ > limits::kNesting) fail("it is nested too deeply");
        if (depth_ == record_depth_) {
            record_key_ = key_;
            start_ = at_ - 1;
            name_ = {};
        }
        key_ = {};
    }

    void on_close() {
        if (depth_-- != record_depth_) return;
        if (record_key_.empty()) fail("a record has no name");
        const auto offset = static_cast<std::size_t>(record_key_.data() - text_.data());
        if (at_ - offset > limits::kFileBytes || start_ - offset > kKeyBytes)
            fail("a record is past the size limit");
        if (name_.empty()) name_ = name_in_file_name(record_key_);
        if (section_ == "info") name_ = "";
        if (places_ == nullptr || name_ != last_name_) {
            places_ = &index_.places_[to_lower(name_)];
            last_name_ = name_;
        }
        places_->push_back({static_cast<std::uint32_t>(offset),
                            static_cast<std::uint32_t>(at_ - offset),
                            static_cast<std::uint16_t>(record_key_.size()),
                            static_cast<std::uint16_t>(start_ - offset), ending_});
        if (at_ - released_ < kReleaseBytes) return;
        index_.file_.release();
        released_ = at_;
    }

    [[noreturn]] void fail(std::string_view cause) const { throw index_.broken(at_, cause); }

    JsonIndex& index_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t released_ = 0;
    int depth_ = 0;
    /// Where this section has its records; 0 if it has none.
    int record_depth_ = 0;
    bool opened_ = false;
    bool is_index_ = false;
    /// The last string, the key whose value comes next, and the last key of the top level.
    std::string_view string_, key_, section_;
    std::uint8_t ending_ = 0;
    /// The open record.
    std::size_t start_ = 0;
    std::string_view record_key_, name_;
    /// Records come grouped by name, so this saves most look-ups.
    std::string_view last_name_;
    Places* places_ = nullptr;
};

JsonIndex::JsonIndex(const IndexSource& source, std::string_view kind)
    : file_(source.path, source.shown), kind_(kind) {
    Scanner(*this).run();
}

void JsonIndex::visit(const Places& places, const Visitor& visitor) {
    std::string file;
    for (const Place& place : places) {
        text_.resize(place.size + simdjson::SIMDJSON_PADDING);
        file_.read(place.offset, place.size, text_.data());
        file.assign(text_, 0, place.key_size);
        if (place.ending != 0) file.append(".").append(kEndings[place.ending]);
        try {
            visitor(file, parser_.parse(text_.data() + place.gap, place.size - place.gap, false));
        } catch (const simdjson::simdjson_error& error) {
            throw broken(place.offset, error.what());
        }
    }
}

Error JsonIndex::broken(std::size_t offset, std::string_view cause) const {
    return bad_call(
        fmt::format("{} is not a valid {}: {} (byte {})", file_.shown(), kind_, cause, offset));
}

}  // namespace varsolve
