#include "index/repodata.hpp"

#include <simdjson.h>

#include <cstring>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

Error broken_repodata(const IndexFile& file, std::size_t offset, std::string_view cause) {
    return bad_call(
        fmt::format("{} is not a valid repodata.json: {} (byte {})", file.shown(), cause, offset));
}

void read_specs(simdjson::dom::element list, std::vector<std::string_view>& specs) {
    for (const simdjson::dom::element spec : list.get_array()) specs.emplace_back(spec);
}

void read_record(simdjson::dom::object fields, RawRecord& record) {
    // Old records count in seconds. As milliseconds, this is a day in 1978.
    constexpr std::int64_t kLastSecond = 253'402'300'799;
    record.version = record.build = record.subdir = {};
    record.build_number = record.timestamp = 0;
    record.depends.clear();
    record.constrains.clear();
    for (const auto [key, value] : fields) {
        if (value.is_null()) continue;
        if (key == "version") record.version = value;
        if (key == "build") record.build = value;
        if (key == "subdir") record.subdir = value;
        if (key == "build_number") record.build_number = value;
        if (key == "depends") read_specs(value, record.depends);
        if (key == "constrains") read_specs(value, record.constrains);
        if (key == "timestamp") {
            record.timestamp = static_cast<std::int64_t>(std::clamp(double(value), 0.0, 1e18));
        }
    }
    if (record.timestamp <= kLastSecond) record.timestamp *= 1000;
}

}  // namespace

/// Finds the extent and the name of each record by following strings and brackets alone. A JSON
/// parser would hold the whole file and an index of it, which is twice the file's size.
class Repodata::Scanner {
public:
    explicit Scanner(Repodata& repodata) : repodata_(repodata), text_(repodata.file_.bytes()) {
        if (text_.starts_with("\xEF\xBB\xBF")) at_ = 3;
    }

    void run() {
        if (!trim_left(text_.substr(at_)).starts_with('{')) fail("it is not a JSON object");
        do {
            if (at_ == text_.size()) fail("it is cut off");
            step(text_[at_++]);
        } while (depth_ > 0 || !opened_);
        if (!trim(text_.substr(at_)).empty()) fail("text follows its end");
        if (!section_.empty() && !is_index_) fail("it has no \"packages\"");
        repodata_.file_.release();
    }

private:
    static constexpr int kRecordDepth = 3;
    static constexpr std::size_t kReleaseBytes = std::size_t{16} << 20;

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
        if (depth_ == kRecordDepth && key_ == "name") name_ = text;
        if (depth_ == 2 && section_ == "info" && key_ == "subdir") repodata_.subdir_ = text;
    }

    void on_key() {
        key_ = string_;
        if (depth_ != 1) return;
        section_ = key_;
        in_records_ = section_ == "packages" || section_ == "packages.conda";
        is_index_ = is_index_ || in_records_ || section_ == "info";
    }

    void on_open() {
        opened_ = true;
        key_ = {};
        if (++depth_ > limits::kNesting) fail("it is nested too deeply");
        if (depth_ != kRecordDepth) return;
        start_ = at_ - 1;
        name_ = {};
    }

    void on_close() {
        if (depth_-- != kRecordDepth || !in_records_) return;
        if (name_.empty()) fail("a record has no name");
        if (at_ - start_ > limits::kFileBytes) fail("a record is past the size limit");
        if (name_ != last_name_) {
            places_ = &repodata_.places_[to_lower(name_)];
            last_name_ = name_;
        }
        places_->push_back(
            {static_cast<std::uint32_t>(start_), static_cast<std::uint32_t>(at_ - start_)});
        if (at_ - released_ < kReleaseBytes) return;
        repodata_.file_.release();
        released_ = at_;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw broken_repodata(repodata_.file_, at_, cause);
    }

    Repodata& repodata_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t released_ = 0;
    int depth_ = 0;
    bool opened_ = false;
    bool is_index_ = false;
    bool in_records_ = false;
    /// The last string, the key whose value comes next, and the last key of the top level.
    std::string_view string_, key_, section_;
    /// The open record.
    std::size_t start_ = 0;
    std::string_view name_;
    /// Records come grouped by name, so this saves most look-ups.
    std::string_view last_name_;
    std::vector<Place>* places_ = nullptr;
};

Repodata::Repodata(const fs::path& path, std::string shown) : file_(path, std::move(shown)) {
    Scanner(*this).run();
    if (!subdir_.empty() || empty()) return;
    visit(places_.begin()->first, [&](const RawRecord& record) { subdir_ = record.subdir; });
}

void Repodata::visit(const std::string& name, const Visitor& visitor) const {
    const auto found = places_.find(name);
    if (found == places_.end()) return;
    simdjson::dom::parser parser;
    std::string text;
    RawRecord record;
    for (const Place& place : found->second) {
        text.resize(place.size + simdjson::SIMDJSON_PADDING);
        file_.read(place.offset, place.size, text.data());
        try {
            read_record(parser.parse(text.data(), place.size, false), record);
        } catch (const simdjson::simdjson_error& error) {
            throw broken_repodata(file_, place.offset, error.what());
        }
        visitor(record);
    }
}

void Repodata::verify() const {
    for (const auto& entry : places_) visit(entry.first, [](const RawRecord&) {});
}

}  // namespace varsolve
