#include "index/channel_store.hpp"

#include "index/conda_settings.hpp"
#include "index/transfer.hpp"
#include "index/url.hpp"
#include "spec/platform.hpp"

namespace varsolve {
namespace {

bool names_repodata(const std::string& place) {
    const std::string name = last_part(place);
    return name.ends_with(".json") || has_text(name, ".json.");
}

bool holds_repodata(const std::string& folder) {
    return std::ranges::any_of(json_spellings(folder, "repodata"), is_file_at);
}

ChannelSource source_at(std::string place) {
    using Kind = ChannelSource::Kind;
    const std::string scheme = scheme_of(place);
    if (!scheme.empty() && !is_url(place)) {
        throw bad_call(fmt::format("the channel {} cannot be read: {}:// is not supported",
                                   shown_url(place), scheme),
                       "give an http, https or file URL, or a local copy of the channel");
    }
    if (scheme == "file") place = path_of_file_url(place);
    while (place.size() > 1 && place.ends_with('/')) place.pop_back();
    if (is_url(place)) {
        const std::string last = last_part(place);
        if (last.starts_with("Packages")) return {Kind::Apt, place};
        if (last == "noarch" || std::ranges::count(Platform::known(), last, &Platform::str) > 0)
            place = place_below(place, "..");
        return {names_repodata(place) ? Kind::Repodata : Kind::Channel, place};
    }
    if (is_file_at(place)) return {names_repodata(place) ? Kind::Repodata : Kind::Apt, place};

    const auto has_subdir = [&](const Platform& platform) {
        return holds_repodata(place + "/" + platform.str());
    };
    if (holds_repodata(place + "/noarch") || std::ranges::any_of(Platform::known(), has_subdir)) {
        return {Kind::Channel, place};
    }
    for (const char* name :
         {"repodata.json", "repodata.json.zst", "Packages", "Packages.gz", "Packages.zst"}) {
        if (is_file_at(place + "/" + name)) return source_at(place + "/" + name);
    }
    std::error_code ignored;
    throw bad_call(fmt::format("the channel {} {}", shown_url(place),
                               fs::exists(place, ignored) ? "holds no index" : "does not exist"),
                   "give a channel's name, a folder with SUBDIR/repodata.json, a repodata.json, an "
                   "apt Packages file, or the full URL of one of these");
}

}  // namespace

bool is_channel_name(const std::string& text, bool may_be_relative) {
    std::error_code ignored;
    return !text.empty() && is_word(text[0]) && !has_text(text, ":") && !has_text(text, "..") &&
           !names_repodata(text) && !last_part(text).starts_with("Packages") &&
           !(may_be_relative && fs::exists(text, ignored));
}

ChannelSources channel_sources(const Strings& places, bool may_be_relative) {
    ChannelSources sources;
    for (const std::string& place : places) {
        const bool is_name = is_channel_name(place, may_be_relative);
        for (const std::string& url : is_name ? urls_of_channel(place) : Strings{place})
            sources.emplace_back(source_at(url)).name = shown_url(place);
    }
    return sources;
}

PackageIndex& ChannelStore::index(const ChannelSources& sources, const std::string& subdir,
                                  Priority priority) {
    std::string key = fmt::format("{} {}", subdir, static_cast<int>(priority));
    for (const ChannelSource& source : sources) key.append("\n").append(source.place);
    return *indexes_.get(key, [&] {
        std::vector<PackageIndex::Channel> channels;
        Strings places;
        for (const ChannelSource& source : sources) {
            if (source.kind == ChannelSource::Kind::Apt || contains(places, source.place)) continue;
            places.push_back(source.place);
            PackageIndex::Channel channel = open(source, subdir);
            // The parts of a name such as `defaults` have one priority.
            if (channels.empty() || channels.back().name != channel.name) {
                channels.push_back(std::move(channel));
                continue;
            }
            append(channels.back().files, std::move(channel.files));
            channels.back().has_subdir |= channel.has_subdir;
        }
        return std::make_unique<PackageIndex>(subdir, std::move(channels), priority, options.as_of);
    });
}

PackageIndex::Channel ChannelStore::open(const ChannelSource& source, const std::string& subdir) {
    PackageIndex::Channel channel{source.name};
    if (source.kind == ChannelSource::Kind::Repodata) {
        const auto file = repodata({source.place});
        if (!file) throw downloads.not_found(source.place);
        channel.has_subdir = is_one_of(file->subdir(), {"", subdir});
        if (channel.has_subdir || file->subdir() == "noarch") channel.files.push_back(file);
        return channel;
    }
    for (const std::string& part : {subdir, std::string("noarch")}) {
        auto file = repodata(json_spellings(place_below(source.place, part), "repodata"));
        if (!file) continue;
        channel.has_subdir |= part == subdir;
        channel.files.push_back(std::move(file));
    }
    if (channel.files.empty() && is_url(source.place))
        throw downloads.not_found(place_below(source.place, subdir + "/repodata.json"));
    return channel;
}

std::shared_ptr<const Repodata> ChannelStore::repodata(const Strings& spellings) {
    return repodata_.get(spellings.front(), [&] {
        const std::string& first = spellings.front();
        const std::string folder =
            place_below(is_url(first) ? first : fs::absolute(first).string(), "..");
        std::shared_ptr<const Repodata> opened;
        const auto open = [&](const IndexSource& source) {
            opened = std::make_shared<Repodata>(source, folder);
        };
        return downloads.read(spellings, open) ? opened : nullptr;
    });
}

}  // namespace varsolve
