#include "lint/selectors.hpp"

#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

class SiteList {
public:
    SelectorSites sites() const {
        SelectorSites all;
        for (const SelectorSite& site : sites_) all.push_back(&site);
        return all;
    }

protected:
    void add(std::string_view text, Span place, bool is_condition) {
        const auto [known, added] = by_text_.try_emplace(std::string(text));
        if (added) {
            try {
                const Dialect dialect = is_condition ? Dialect::MiniJinja : Dialect::Python;
                known->second = &sites_.emplace_back(
                    SelectorSite{known->first, parse_expression(text, dialect), {}, is_condition});
            } catch (const EvalError&) {
                return;
            }
        }
        // An alias brings the same place again.
        if (known->second != nullptr && seen_.emplace(place.line, place.column).second)
            known->second->places.push_back(place);
    }

private:
    std::deque<SelectorSite> sites_;
    std::map<std::string, SelectorSite*> by_text_;
    std::set<std::pair<int, int>> seen_;
};

struct CommentSelectors : SiteList {
    explicit CommentSelectors(const SourceFile& file) {
        int number = 0;
        for (const SelectorLine& line : file.attached<SelectedText>().lines()) {
            ++number;
            if (line.commented && !has_text(line.selector, "{{") &&
                !is_commit_message({&file, number}))
                add(line.selector, Span::of(file, number, line.selector), false);
        }
    }
};

struct YamlConditions : SiteList {
    explicit YamlConditions(const SourceFile& file) {
        if (AsWritten::of(file).is_whole()) collect(AsWritten::of(file).root());
    }

    void collect(const YamlNode& node) {
        for (const YamlPtr& item : node.items) collect(*item);
        for (const auto& [key, value] : node.pairs) {
            collect(*value);
            if (!is_one_of(key->text, {"if", "skip"})) continue;
            for (const YamlNode* each : value->as_list()) {
                if (each->is_scalar()) add(each->text, each->span, true);
            }
        }
    }
};

struct CommitMessage {
    explicit CommitMessage(const SourceFile& file) {
        if (!has_text(file.text(), "commit_message")) return;
        const auto* pair = AsWritten::of(file).root()["__migrator"].find_pair("commit_message");
        if (pair != nullptr) lines = {pair->key->span.line, pair->value->span.last_line()};
    }

    std::pair<int, int> lines{0, 0};
};

void collect_names(const Expression& node, std::vector<const Expression*>& names) {
    if (node.kind == Expression::Kind::Name &&
        std::ranges::count(names, node.name, &Expression::name) == 0)
        names.push_back(&node);
    for (const Expression& operand : node.operands) {
        const bool is_callee = node.kind == Expression::Kind::Call &&
                               &operand == node.operands.data() && operand.operands.empty();
        if (!is_callee) collect_names(operand, names);
    }
}

}  // namespace

std::vector<const Expression*> SelectorSite::names() const {
    std::vector<const Expression*> found;
    collect_names(parsed, found);
    return found;
}

std::string_view SelectorSite::spelling(const Expression& part) const {
    return std::string_view(text).substr(part.offset, part.length);
}

Fault& SelectorSite::report(Linter& linter, std::string message) const {
    constexpr std::size_t kMostPlaces = 4;
    Fault& fault = linter.report(text, places[0], std::move(message));
    for (std::size_t i = 1; i < std::min(places.size(), kMostPlaces); ++i)
        fault.culprits.emplace_back(places[i]);
    return fault;
}

void SelectorSite::correct(Fault& fault, std::string_view part, const std::string& better,
                           std::string remark, bool is_certain) const {
    fault.where = {places[0].part(text, part), std::move(remark)};
    TextEdits edits;
    for (const Span& place : places) {
        edits.push_back({place.part(text, part), better});
        if (edits.back().span.text() != part) return;
    }
    const std::string mended =
        std::string(text).replace(part.data() - text.data(), part.size(), better);
    fault.offer({fault.where, fmt::format("write `{}` in {}", mended, places[0].file->path()),
                 std::move(edits), is_certain});
}

std::string SelectorSite::in_words() const {
    return fmt::format("the {} in {}",
                       is_condition ? "condition `" + text + "`" : "selector [" + text + "]",
                       places[0].file_name());
}

SelectorSites comment_selectors(const SourceFile& file) {
    return file.attached<CommentSelectors>().sites();
}

SelectorSites recipe_sites(const Inputs& inputs) {
    if (!inputs.recipe) return {};
    if (!inputs.is_recipe_yaml()) return comment_selectors(*inputs.recipe);
    SelectorSites sites = inputs.recipe->attached<YamlConditions>().sites();
    if (inputs.variants_yaml)
        append(sites, inputs.variants_yaml->attached<YamlConditions>().sites());
    return sites;
}

SelectorSites all_sites(const Matrix& matrix) {
    SelectorSites sites = recipe_sites(matrix.inputs);
    for (const SourceFile* file : selected_configs(matrix)) append(sites, comment_selectors(*file));
    return sites;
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

bool is_commit_message(Span line) {
    const auto [first, last] = line.file->attached<CommitMessage>().lines;
    return line.line >= first && line.line <= last;
}

}  // namespace varsolve
