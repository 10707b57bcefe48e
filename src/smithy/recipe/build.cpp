#include "smithy/recipe/build.hpp"

namespace varsolve {

void add_key(KeySet& keys, const Entry* entry) {
    if (entry == nullptr) return;
    const auto place = std::ranges::lower_bound(keys, entry->key, {}, &Entry::key);
    if (place == keys.end() || *place != entry) keys.insert(place, entry);
}

void add_keys(KeySet& keys, const KeySet& more) {
    for (const Entry* entry : more) {
        // Most are there already, and pointers compare faster than names.
        if (keys.size() > 64 || !contains(keys, entry)) add_key(keys, entry);
    }
}

bool has_key(const KeySet& keys, std::string_view key) {
    return std::ranges::find(keys, key, &Entry::key) != keys.end();
}

void remove_key(KeySet& keys, std::string_view key) {
    std::erase_if(keys, [&](const Entry* entry) { return entry->key == key; });
}

Requirement Requirement::parse(Section section, std::string_view text, Span span) {
    const std::string_view spec = trim(text);
    const auto ends_name = [](char c) {
        return c == ' ' || c == '=' || c == '<' || c == '>' || c == '!' || c == '~' || c == '[';
    };
    const std::size_t end = std::ranges::find_if(spec, ends_name) - spec.begin();
    std::string_view name = spec.substr(0, end);
    std::string_view channel;
    if (has_text(name, "::")) {
        const std::size_t colons = name.rfind("::");
        channel = name.substr(0, colons);
        name.remove_prefix(colons + 2);
        if (has_text(channel, "://")) channel.remove_prefix(channel.rfind('/') + 1);
    }
    std::string constraint(trim(spec.substr(end)));
    // In `name> =1` the space is no separator.
    const std::size_t space = constraint.find_first_not_of("=<>!~");
    if (space > 0 && space < constraint.size() && spec[end] != ' ' && constraint[space] == ' ')
        constraint.erase(space, 1);
    return {section,
            std::string(name),
            std::move(constraint),
            span.part(text, name),
            span.part(text, trim(spec.substr(end))),
            std::string(channel)};
}

void RecipeBuilds::record_skip(Span skip, const VariantSpace& space, const Variant& variant,
                               const KeySet& looped) {
    const auto count = [&](const Decision& decision) {
        const auto [place, added] = skip_places.try_emplace(
            {skip.line, decision.entry, decision.position}, decisions.size());
        if (added) return decisions.push_back(decision);
        ++decisions[place->second].count;
    };
    count({Decision::Cause::Skipped, {}, skip});
    std::vector<Axis> axes;
    for (const Entry* entry : looped) add_once(axes, space.axis_of(*entry));
    for (const Axis axis : axes) {
        for (const Entry* entry : space.columns(axis))
            count(Decision::about(*entry, variant.row(axis), Decision::Cause::Skipped, skip));
    }
    add_keys(skip_keys, looped);
    ++skipped_variants;
    skipped.push_back({skip, variant});
}

Decisions RecipeBuilds::skips() const {
    Decisions found;
    std::ranges::copy_if(decisions, std::back_inserter(found), [](const Decision& decision) {
        return decision.cause == Decision::Cause::Skipped && decision.entry == nullptr;
    });
    return found;
}

}  // namespace varsolve
