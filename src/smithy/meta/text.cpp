#include "smithy/meta/text.hpp"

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
    }

    std::pair<std::size_t, std::size_t> outputs;
    std::pair<std::size_t, std::size_t> requirements;
    std::vector<LineRole> raw_roles;
    std::vector<LineRole> selected_roles;
    std::vector<LineMentions> in_selector;
    std::vector<LineMentions> in_content;
};

MetaText::MetaText(const RecipeTarget& target)
    : file_(*target.inputs.recipe),
      spec_(target.space.spec()),
      selected_(file_.attached<SelectedText>()),
      layout_(file_.attached<Layout>()),
      line_keys_(2 * file_.lines().size()) {}

MetaText::Lines MetaText::lines_of(const TextPart& part,
                                   const SelectedText::Outcome* outcome) const {
    const auto [outputs_begin, outputs_end] = layout_.outputs;
    Lines lines;
    lines.reserve(file_.lines().size());
    Lines block;
    std::size_t blocks = 0;
    bool in_block = false;
    for (std::size_t index = 0; index < file_.lines().size(); ++index) {
        if (outcome != nullptr && !selected_.keeps(*outcome, index)) continue;
        const bool in_outputs = index >= outputs_begin && index < outputs_end;
        if (in_outputs ? part.all_outputs : part.top_level) lines.push_back(index);
        if (!in_outputs || !part.output) continue;
        const LineRole role =
            (outcome != nullptr ? layout_.selected_roles : layout_.raw_roles)[index];
        if (role.ends_block) {
            in_block = role.starts_output;
            blocks += in_block ? 1 : 0;
        }
        if (in_block && blocks == *part.output + 1) block.push_back(index);
    }
    if (blocks > 0 && block.empty()) {
        throw invalid("invalid-recipe", Span{&file_, static_cast<int>(outputs_begin) + 1},
                      fmt::format("Jinja makes more outputs than the {} that conda-build finds in "
                                  "the text, and it fails on output number {}",
                                  counted(blocks, "`- name:` line"), *part.output + 1),
                      "write each output out, or do not indent the `- name:` lines");
    }
    lines.insert(lines.end(), block.begin(), block.end());
    return lines;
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
        if (entries_.empty()) entries_ = spec_.entries();
        for (const Entry* entry : entries_) {
            const auto holds_key = [&](const auto& text) { return has_text(text, entry->key); };
            if ((mentions.calls_cdt && entry->key.starts_with("cdt_")) ||
                std::ranges::any_of(mentions.conditions, holds_key))
                add_key(keys, entry);
        }
    }
    if (has_key(keys, "c_stdlib") || has_key(keys, "c_compiler") || has_key(keys, "cxx_compiler"))
        add_key(keys, spec_.find("CONDA_BUILD_SYSROOT"));
    return keys;
}

const TextKeys& MetaText::keys(const SelectedText::Outcome& outcome, const TextPart& part) {
    const auto known = part_keys_.find({part, outcome});
    if (known != part_keys_.end()) return known->second;
    TextKeys keys;
    for (const std::size_t index : lines_of(part, nullptr))
        add_keys(keys.all, keys_in(index, false));
    const Lines lines = lines_of(part, &outcome);
    for (const std::size_t index : lines) {
        add_keys(keys.all, keys_in(index, true));
        if (layout_.selected_roles[index].names_package) keys.has_package_section = true;
    }
    for (const std::size_t index : requirement_lines(lines))
        add_keys(keys.in_requirements, keys_in(index, true));
    return part_keys_[{part, outcome}] = std::move(keys);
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
        &outcome);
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
