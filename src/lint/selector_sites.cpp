#include "lint/selector_sites.hpp"

#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "smithy/variants/selector_names.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {
namespace {

class SiteList {
public:
    explicit SiteList(std::vector<SelectorSite>& sites) : sites_(sites) {}

    void add(std::string_view text, Span line, bool is_condition) {
        const auto [place, added] = places_.try_emplace(std::string(text));
        if (added) {
            try {
                const Budget budget;
                const Dialect dialect = is_condition ? Dialect::MiniJinja : Dialect::Python;
                sites_.push_back({place->first, parse_expression(text, dialect), {}, is_condition});
                place->second = sites_.size() - 1;
            } catch (const EvalError&) {
                return;
            }
        }
        if (place->second) sites_[*place->second].lines.push_back(line);
    }

private:
    std::vector<SelectorSite>& sites_;
    std::map<std::string, std::optional<std::size_t>> places_;
};

struct YamlConditions {
    explicit YamlConditions(const SourceFile& file) {
        SiteList list(sites);
        try {
            collect(*parse_yaml(file), list);
        } catch (const Error&) {
            sites.clear();
        }
    }

    static void collect(const YamlNode& node, SiteList& list) {
        for (const YamlPtr& item : node.items) collect(*item, list);
        for (const auto& [key, value] : node.pairs) {
            collect(*value, list);
            if (!is_one_of(key->text, {"if", "skip"})) continue;
            for (const YamlNode* each : value->as_list()) {
                if (each->is_scalar()) list.add(each->text, each->span, true);
            }
        }
    }

    std::vector<SelectorSite> sites;
};

void collect_names(const Expression& node, Strings& names) {
    if (node.kind == Expression::Kind::Name) add_once(names, node.name);
    for (const Expression& operand : node.operands) {
        const bool is_callee = node.kind == Expression::Kind::Call &&
                               &operand == node.operands.data() && operand.operands.empty();
        if (!is_callee) collect_names(operand, names);
    }
}

/// The top-level keys of a file, whatever their selectors.
struct WrittenKeys {
    explicit WrittenKeys(const SourceFile& file) {
        for (std::string_view line : file.lines()) {
            line = trim_left(line);
            const std::size_t colon = line.find(':');
            if (colon != line.npos && is_word(line[0])) keys.insert(trim(line.substr(0, colon)));
        }
    }
    std::set<std::string_view> keys;
};

}  // namespace

Finding SelectorSite::finding(std::string rule, std::string message) const {
    constexpr std::size_t kMostLines = 4;
    Finding result{std::move(rule), Severity::Warning, std::move(message), {lines[0], text}};
    for (std::size_t i = 1; i < std::min(lines.size(), kMostLines); ++i)
        result.culprits.emplace_back(lines[i], text);
    return result;
}

Edits SelectorSite::rewrite(std::string_view from, std::string_view to) const {
    const std::size_t at = find_word(text, from);
    if (at == std::string::npos) return {};
    const std::string changed = std::string(text).replace(at, from.size(), to);
    const SourceFile& file = *lines[0].file;
    LineEdits edits;
    for (const Span line : lines) {
        std::string content(file.line(line.line));
        const std::size_t start = content.rfind(text);
        if (start == std::string::npos) return {};
        edits.push_back({line.line, 1, {content.replace(start, text.size(), changed)}});
    }
    return {{.description = fmt::format("write `{}` in {}", changed, file.path()),
             .changes = {edit_lines(file, std::move(edits))},
             .chooses = true,
             .narrows = true}};
}

CommitMessage::CommitMessage(const SourceFile& file) {
    const auto start = std::ranges::find_if(file.lines(), [](std::string_view line) {
        return trim_left(line).starts_with("commit_message:");
    });
    if (start == file.lines().end()) return;
    first = static_cast<int>(start - file.lines().begin()) + 1;
    const std::vector<int> lines = value_lines({&file, first});
    last = lines.empty() ? first : lines.back();
}

CommentSelectors::CommentSelectors(const SourceFile& file) {
    SiteList list(sites);
    int number = 0;
    const CommitMessage& prose = file.attached<CommitMessage>();
    for (const SelectorLine& line : file.attached<SelectedText>().lines()) {
        ++number;
        if (line.commented && !has_text(line.selector, "{{") && !prose.has(number))
            list.add(line.selector, {&file, number}, false);
    }
}

std::vector<const SourceFile*> selected_configs(const Matrix& matrix) {
    std::vector<const SourceFile*> files;
    if (matrix.inputs.local_config) files.push_back(matrix.inputs.local_config.get());
    for (const FilePtr& file : matrix.inputs.extra_configs) {
        if (!has_text(file->text(), "- if:")) files.push_back(file.get());
    }
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied) files.push_back(choice.applied.get());
    }
    return files;
}

std::vector<const SelectorSite*> recipe_sites(const Inputs& inputs) {
    std::vector<const SelectorSite*> sites;
    const auto add = [&](const std::vector<SelectorSite>& more) {
        for (const SelectorSite& site : more) sites.push_back(&site);
    };
    if (!inputs.recipe) return sites;
    if (inputs.is_recipe_yaml()) {
        add(inputs.recipe->attached<YamlConditions>().sites);
        if (inputs.variants_yaml) add(inputs.variants_yaml->attached<YamlConditions>().sites);
    } else {
        add(inputs.recipe->attached<CommentSelectors>().sites);
    }
    return sites;
}

Strings names_in(const Expression& expression) {
    Strings names;
    collect_names(expression, names);
    return names;
}

bool is_language_name(std::string_view name) {
    return is_one_of(name, {"py", "np", "pl", "lua", "luajit", "py2k", "py3k", "py26", "py27",
                            "py33", "py34", "py35", "py36"});
}

bool is_platform_name(std::string_view name) {
    return platform_selector(Platform::known().front(), name).has_value();
}

bool is_variant_key(const Matrix& matrix, std::string_view name) {
    const Inputs& inputs = matrix.inputs;
    const auto defines = [&](const SourceFile* file) {
        return file != nullptr && file->attached<WrittenKeys>().keys.contains(name);
    };
    const auto has_default = [&](const PlatformMatrix& each) {
        return default_config(each.platform)->find(name) != nullptr;
    };
    return (inputs.pinning && defines(inputs.pinning->config.get())) ||
           defines(inputs.variants_yaml.get()) ||
           std::ranges::any_of(selected_configs(matrix), defines) ||
           std::ranges::any_of(inputs.extra_configs,
                               [&](const FilePtr& file) { return defines(file.get()); }) ||
           std::ranges::any_of(matrix.platforms, has_default);
}

}  // namespace varsolve
