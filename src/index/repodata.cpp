#include "index/repodata.hpp"

#include "index/json_index.hpp"
#include "index/url.hpp"

namespace varsolve {
namespace {

/// Reads records into lists that it uses again for the next.
class RecordReader {
public:
    RawRecord read(simdjson::dom::object fields) {
        // Old records count in seconds. As milliseconds, this is a day in 1978.
        constexpr std::int64_t kLastSecond = 253'402'300'799;
        for (auto* list : {&depends_, &constrains_, &flags_, &extras_}) list->clear();
        RawRecord record;
        for (const auto [key, value] : fields) {
            if (!value.is_null()) read_field(key, value, record);
        }
        if (record.timestamp <= kLastSecond) record.timestamp *= 1000;
        record.depends = depends_;
        record.constrains = constrains_;
        record.flags = flags_;
        record.extras = extras_;
        return record;
    }

private:
    using List = std::vector<std::string_view>;

    static void read_list(simdjson::dom::element list, List& texts) {
        for (const simdjson::dom::element text : list.get_array()) texts.emplace_back(text);
    }

    void read_field(std::string_view key, simdjson::dom::element value, RawRecord& record) {
        if (key == "version") record.version_text = value;
        if (key == "build") record.build = value;
        if (key == "build_number") record.build_number = value;
        if (key == "depends") read_list(value, depends_);
        if (key == "constrains") read_list(value, constrains_);
        if (key == "flags") read_list(value, flags_);
        if (key == "timestamp")
            record.timestamp = static_cast<std::int64_t>(std::clamp(double(value), 0.0, 1e18));
        if (key == "track_features") {
            record.features = value.is_array() ? value.get_array().size()
                                               : split_words(replace_all(value, ",", " ")).size();
        }
        if (key != "extra_depends") return;
        for (const auto [extra, specs] : value.get_object()) {
            for (const simdjson::dom::element spec : specs.get_array()) {
                extras_.push_back(extra);
                extras_.emplace_back(spec);
            }
        }
    }

    List depends_, constrains_, flags_, extras_;
};

void pack_repodata(const IndexSource& source, const PackedTable::Add& add) {
    JsonIndex index(source, "repodata.json");
    RecordReader reader;
    std::string subdir;
    std::string base_url;
    // The table starts with what is said of the whole file.
    for (const auto& [name, places] : index.places()) {
        index.visit({places.front()}, [&](const std::string&, simdjson::dom::element fields) {
            std::string_view text;
            if (fields["subdir"].get(text) == simdjson::SUCCESS) subdir = text;
            if (fields["base_url"].get(text) == simdjson::SUCCESS) base_url = text;
        });
        if (!subdir.empty() || !name.empty()) break;
    }
    std::string about;
    put_text(about, subdir);
    put_text(about, base_url);
    add("", about);
    for (const auto& [name, places] : index.places()) {
        if (name.empty()) continue;
        RecordPacker packer;
        index.visit(places, [&](const std::string& file, simdjson::dom::element fields) {
            RawRecord record = reader.read(fields);
            record.file = file;
            packer.add(record);
        });
        add(name, packer.bytes());
    }
}

}  // namespace

void RecordPacker::put_shared(std::string_view text) {
    const auto [place, is_new] = numbers_.try_emplace(key_.assign(text), numbers_.size());
    if (is_new) put_text(texts_, text);
    put_number(records_, place->second);
}

void RecordPacker::add(const RawRecord& record) {
    ++record_count_;
    put_shared(record.version_text);
    put_text(records_, record.build);
    put_text(records_, record.file);
    put_number(records_, record.build_number);
    put_number(records_, record.timestamp);
    put_number(records_, record.features);
    for (const Texts list : {record.depends, record.constrains, record.flags, record.extras}) {
        put_number(records_, list.size());
        for (const std::string_view text : list) put_shared(text);
        listed_ += list.size();
    }
}

std::string RecordPacker::bytes() const {
    std::string bytes;
    for (const std::size_t count : {numbers_.size(), record_count_, listed_})
        put_number(bytes, count);
    return bytes.append(texts_).append(records_);
}

RawPackage::RawPackage(std::vector<char> packed) : bytes(std::move(packed)) {
    Unpacker in{{bytes.data(), bytes.size()}};
    std::vector<std::string_view> shared(in.number());
    records.resize(in.number());
    // The records point into this list, so it must never grow.
    texts.reserve(in.number());
    for (std::string_view& text : shared) text = in.text();
    for (RawRecord& record : records) {
        record.version_text = shared.at(in.number());
        record.build = in.text();
        record.file = in.text();
        record.build_number = static_cast<std::int64_t>(in.number());
        record.timestamp = static_cast<std::int64_t>(in.number());
        record.features = in.number();
        for (Texts* list : {&record.depends, &record.constrains, &record.flags, &record.extras}) {
            const std::size_t count = in.number();
            for (std::size_t i = 0; i < count; ++i) texts.push_back(shared.at(in.number()));
            *list = Texts(texts).last(count);
        }
    }
}

Repodata::Repodata(const IndexSource& source, std::string folder)
    : table_(source, pack_repodata), folder_(std::move(folder)) {
    const std::vector<char> bytes = table_.find("");
    Unpacker about{{bytes.data(), bytes.size()}};
    subdir_ = about.text();
    base_url_ = about.text();
}

RawPackage Repodata::package(std::string_view name) const {
    return RawPackage(name.empty() ? std::vector<char>() : table_.find(name));
}

std::string Repodata::place_of(const RawRecord& record) const {
    const std::string file = last_part(record.file);
    // A server's index may not point at this machine's files.
    if (is_url(base_url_) && (scheme_of(base_url_) != "file" || !is_url(folder_)))
        return place_below(base_url_, file);
    if (!base_url_.starts_with('/')) return place_below(folder_, base_url_ + "/" + file);
    const std::size_t host = is_url(folder_) ? folder_.find('/', folder_.find("://") + 3) : 0;
    return place_below(folder_.substr(0, host), base_url_ + "/" + file);
}

}  // namespace varsolve
