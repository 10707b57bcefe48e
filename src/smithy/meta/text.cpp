#include "smithy/meta/text.hpp"

#include <array>

#include "base/error.hpp"
#include "smithy/meta/key_mentions.hpp"

namespace varsolve {

/// What a line means to conda-build's search through the text.
struct LineRole {
    bool ends_block;
    bool starts_output;
    bool names_package;
    bool names_requirements;
};

namespace {

/// The text after the dash of an indented list item; empty for any other line.
std::string_view item_text(std::string_view line) {
    const std::string_view rest = trim_left(line);
    return rest.size() < line.size() && rest.starts_with("- ") ? trim_left(rest.substr(2)) : "";
}

LineRole role_of(std::string_view line) {
    const std::string_view item = item_text(line);
    return {
        (!line.empty() && is_word(line[0])) || item.starts_with("name") || item.starts_with("type"),
        item.starts_with("name:") || item.starts_with("type:"), has_text(line, "package:"),
        has_text(line, "requirements:")};
}

/// The lines from the one that starts with `heading` up to one that starts with any of `next`.
std::pair<std::size_t, std::size_t> section_range(const SourceFile& file, std::string_view heading,
                                                  std::initializer_list<std::string_view> next) {
    const auto& lines = file.lines();
    const auto begin =
        std::ranges::find_if(lines, [&](auto line) { return line.starts_with(heading); });
    const auto end = std::find_if(begin, lines.end(), [&](std::string_view line) {
        return std::ranges::any_of(next, [&](auto other) { return line.starts_with(other); });
    });
    return {begin - lines.begin(), end - lines.begin()};
}

}  // namespace

/// What holds for the file on every platform.
struct MetaText::Layout {
    explicit Layout(const SourceFile& file)
        : outputs(section_range(file, "outputs:", {"test:", "extra:", "about:"})),
          requirements(
              section_range(file, "requirements:", {"test:", "extra:", "about:", "outputs:"})) {
        const auto& selected = file.attached<SelectedText>().lines();
        for (std::size_t index = 0; index < selected.size(); ++index) {
            raw_roles.push_back(role_of(file.lines()[index]));
            selected_roles.push_back(role_of(selected[index].content));
            in_selector.push_back(selector_mentions(file.lines()[index]));
            in_content.push_back(content_mentions(selected[index].content));
        }
        as_written = cut(file.attached<SelectedText>(), nullptr);
    }

    Parts cut(const SelectedText& selected, const SelectedText::Outcome* outcome) const {
        Parts parts;
        parts.whole.reserve(raw_roles.size());
        bool in_block = false;
        for (std::size_t index = 0; index < raw_roles.size(); ++index) {
            if (outcome != nullptr && !selected.keeps(*outcome, index)) continue;
            parts.whole.push_back(index);
            if (index < outputs.first || index >= outputs.second) {
                parts.top_level.push_back(index);
                continue;
            }
            const LineRole role = (outcome != nullptr ? selected_roles : raw_roles)[index];
            if (role.ends_block) in_block = role.starts_output;
            if (role.ends_block && in_block) parts.blocks.emplace_back();
            if (in_block) parts.blocks.back().push_back(index);
        }
        return parts;
    }

    std::pair<std::size_t, std::size_t> outputs;
    std::pair<std::size_t, std::size_t> requirements;
    std::vector<LineRole> raw_roles;
    std::vector<LineRole> selected_roles;
    std::vector<LineMentions> in_selector;
    std::vector<LineMentions> in_content;
    Parts as_written;
};

struct MetaText::PartsByOutcome {
    explicit PartsByOutcome(const SourceFile& /*file*/) {}

    std::mutex mutex;
    std::map<SelectedText::Outcome, std::shared_ptr<const Parts>> parts;
};

MetaText::MetaText(const RecipeTarget& target)
    : file_(*target.inputs.recipe),
      spec_(target.space.spec()),
      selected_(file_.attached<SelectedText>()),
      layout_(file_.attached<Layout>()),
      line_keys_(2 * file_.lines().size()) {}

std::shared_ptr<const MetaText::Parts> MetaText::parts_of(
    const SelectedText::Outcome& outcome) const {
    constexpr std::size_t kKept = 256;
    auto& known = file_.attached<PartsByOutcome>();
    const std::lock_guard lock(known.mutex);
    if (known.parts.size() > kKept) known.parts.clear();
    auto& slot = known.parts[outcome];
    if (!slot) slot = std::make_shared<Parts>(layout_.cut(selected_, &outcome));
    return slot;
}

const MetaText::Lines& MetaText::lines_of(const TextPart& part, const Parts& parts) const {
    static const Lines none;
    if (part.top_level) return part.all_outputs ? parts.whole : parts.top_level;
    if (!part.output || parts.blocks.empty()) return none;
    if (*part.output < parts.blocks.size()) return parts.blocks[*part.output];
    throw invalid("invalid-recipe", Span{&file_, static_cast<int>(layout_.outputs.first) + 1},
                  fmt::format("Jinja makes more outputs than the {} that conda-build finds in "
                              "the text, and it fails on output number {}",
                              counted(parts.blocks.size(), "`- name:` line"), *part.output + 1),
                  "write each output out, or do not indent the `- name:` lines");
}

MetaText::Lines MetaText::requirement_lines(const Lines& lines) const {
    const auto begin = std::ranges::find_if(
        lines, [&](std::size_t index) { return layout_.selected_roles[index].names_requirements; });
    if (begin == lines.end()) return {};
    return {begin, std::find_if(begin + 1, lines.end(), [&](std::size_t index) {
                return layout_.selected_roles[index].ends_block;
            })};
}

const KeySet& MetaText::keys_in(std::size_t index, bool selected) {
    static const KeySet none;
    const LineMentions& mentions = (selected ? layout_.in_content : layout_.in_selector)[index];
    if (mentions.empty()) return none;
    std::optional<KeySet>& known = line_keys_[2 * index + (selected ? 1 : 0)];
    if (known) return *known;
    KeySet& keys = known.emplace();
    for (const std::string& name : mentions.names) add_key(keys, spec_.find(name));
    if (mentions.calls_cdt || !mentions.conditions.empty()) {
        // Most of a pinning's keys have a character that no condition has.
        std::array<bool, 256> occurs{};
        for (const auto& text : mentions.conditions) {
            for (const unsigned char c : text) occurs[c] = true;
        }
        const auto is_mentioned = [&](std::string_view key) {
            if (mentions.calls_cdt && key.starts_with("cdt_")) return true;
            return std::ranges::all_of(key, [&](unsigned char c) { return occurs[c]; }) &&
                   std::ranges::any_of(mentions.conditions,
                                       [&](const auto& text) { return has_text(text, key); });
        };
        for (const Entry* entry : spec_.entries(is_mentioned)) add_key(keys, entry);
    }
    if (has_key(keys, "c_stdlib") || has_key(keys, "c_compiler") || has_key(keys, "cxx_compiler"))
        add_key(keys, spec_.find("CONDA_BUILD_SYSROOT"));
    return keys;
}

TextKeys MetaText::keys_of_lines(const SelectedText::Outcome& outcome, const TextPart& part) {
    if (!selector_keys_.contains(part)) {
        KeySet in_selectors;
        for (const std::size_t index : lines_of(part, layout_.as_written)) {
            if (!layout_.in_selector[index].empty()) add_keys(in_selectors, keys_in(index, false));
        }
        selector_keys_[part] = std::move(in_selectors);
    }
    TextKeys keys{selector_keys_[part]};
    const auto parts = parts_of(outcome);
    const Lines& lines = lines_of(part, *parts);
    for (const std::size_t index : lines) {
        if (!layout_.in_content[index].empty()) add_keys(keys.all, keys_in(index, true));
        if (layout_.selected_roles[index].names_package) keys.has_package_section = true;
    }
    for (const std::size_t index : requirement_lines(lines)) {
        keys.has_requirements = true;
        add_keys(keys.in_requirements, keys_in(index, true));
    }
    return keys;
}

const TextKeys& MetaText::keys(const SelectedText::Outcome& outcome, const TextPart& part) {
    auto& known = part_keys_[outcome];
    if (const auto found = known.find(part); found != known.end()) return found->second;
    if (!part.top_level || !part.output) return known[part] = keys_of_lines(outcome, part);
    TextKeys both = keys(outcome, {.top_level = true});
    const TextKeys& block = keys(outcome, {.output = part.output});
    add_keys(both.all, block.all);
    if (!both.has_requirements) both.in_requirements = block.in_requirements;
    both.has_requirements = both.has_requirements || block.has_requirements;
    both.has_package_section = both.has_package_section || block.has_package_section;
    return known[part] = std::move(both);
}

std::string MetaText::top_requirements(const SelectedText::Outcome& outcome) const {
    std::string text;
    for (auto index = layout_.requirements.first; index < layout_.requirements.second; ++index) {
        if (selected_.keeps(outcome, index)) text.append(selected_.lines()[index].content) += '\n';
    }
    return text;
}

bool MetaText::asks_for_hash(const SelectedText::Outcome& outcome,
                             const MetaPackage& package) const {
    Lines lines = lines_of(
        package.top_level ? TextPart{.top_level = true} : TextPart{.output = package.output},
        *parts_of(outcome));
    if (package.top_level) {
        const std::size_t end =
            section_range(file_, "", {"requirements:", "test:", "extra:", "about:", "outputs:"})
                .second;
        std::erase_if(lines, [&](std::size_t index) { return index >= end; });
    }
    std::string text;
    for (const std::size_t index : lines) text += selected_.lines()[index].content;
    std::erase_if(text, is_space);
    return has_text(text, "string:") && has_text(text, "h{{PKG_HASH}}");
}

}  // namespace varsolve
