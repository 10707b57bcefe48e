#include "smithy/recipe/loaded_files.hpp"

#include "feedstock/repository.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"
#include "syntax/template/regex_search.hpp"
#include "syntax/template/unknowns.hpp"
#include "syntax/toml/toml.hpp"
#include "syntax/yaml/parse.hpp"
#include "syntax/yaml/plain_scalar.hpp"

namespace varsolve {
namespace {

/// Kept with the file, so that every variant shares the parse.
template <YamlPtr (*kParse)(const SourceFile&)>
struct ParsedData {
    explicit ParsedData(const SourceFile& file) : root(kParse(file)) {}
    YamlPtr root;
};

/// `by_pyyaml`: whether `yes` and `off` are booleans.
Value data_value(const YamlNode& node, bool by_pyyaml) {
    if (node.is_null()) return {};
    if (node.is_sequence()) {
        Values items;
        for (const YamlPtr& item : node.items) items.push_back(data_value(*item, by_pyyaml));
        return Value::list(std::move(items));
    }
    if (node.is_mapping()) {
        std::vector<std::pair<Value, Value>> items;
        for (const auto& [key, value] : node.merged_pairs())
            items.emplace_back(data_value(*key, by_pyyaml), data_value(*value, by_pyyaml));
        return Value::dict(std::move(items));
    }
    if (node.quoted) return node.text;
    if (by_pyyaml ? reads_as_boolean(node.text) : is_one_of(to_lower(node.text), {"true", "false"}))
        return node.truthy();
    if (const auto whole = parse_integer(node.text)) return *whole;
    const auto real = reads_as_number_or_date(node.text) ? to_float(node.text) : std::nullopt;
    return real ? Value(*real) : Value(node.text);
}

std::optional<Value> parsed_data(const SourceFile& file, const std::string& format,
                                 bool by_pyyaml) {
    if (format == "toml") return data_value(*file.attached<ParsedData<parse_toml>>().root, false);
    if (!is_one_of(format, {"yaml", "yml", "json"})) return std::nullopt;
    return data_value(*file.attached<ParsedData<parse_yaml>>().root, by_pyyaml);
}

Value conda_build_data(const SourceFile& file, const std::string& format) {
    if (auto value = parsed_data(file, to_lower(format), true)) return std::move(*value);
    throw type_error(fmt::format("the format `{}` is none of json, toml and yaml", format));
}

std::string ending_of(const std::string& path) {
    const std::string ending = fs::path(path).extension();
    return ending.empty() ? "" : ending.substr(1);
}

/// The folder that meta.yaml gives as its one source, from the recipe's folder.
struct SourceFolder {
    explicit SourceFolder(const SourceFile& recipe) {
        Strings lines;
        bool in_source = false;
        for (const std::string_view line : recipe.lines()) {
            const std::string_view content = trim(line);
            if (content.empty() || content[0] == '#') continue;
            if (!is_space(line[0]) && line[0] != '-' && line[0] != '{') {
                in_source = first_word(line) == "source:";
            } else if (in_source) {
                lines.emplace_back(trim(content.starts_with("- ") ? content.substr(2) : content));
            }
        }
        // Any further line may choose, move or patch the source.
        if (lines.size() != 1 || !lines[0].starts_with("path:") || has_text(lines[0], "[")) return;
        std::string text =
            replace_all(lines[0].substr(0, lines[0].find(" #")).substr(5), "{{ RECIPE_DIR }}", ".");
        std::erase_if(text, [](char c) { return c == '"' || c == '\''; });
        if (!has_text(text, "{")) path = trim(text);
    }

    std::optional<std::string> path;
};

FilePtr file_beside_recipe(const Inputs& inputs, const fs::path& path) {
    if (!inputs.repository) return nullptr;
    return inputs.repository->read((inputs.recipe_folder() / path).lexically_normal());
}

/// conda-build's _find_file. RECIPE_DIR and SRC_DIR have placeholders for values.
FilePtr file_for_meta_yaml(const Inputs& inputs, std::string path, bool from_recipe_dir) {
    for (const std::string_view folder : {"/recipe_dir/", "/src_dir/"}) {
        if (!path.starts_with(folder)) continue;
        path.erase(0, folder.size());
        from_recipe_dir = folder == "/recipe_dir/";
    }
    if (from_recipe_dir) return file_beside_recipe(inputs, path);
    // A rerender has no source.
    const auto& source = inputs.recipe->attached<SourceFolder>().path;
    return source && inputs.is_bare() ? file_beside_recipe(inputs, fs::path(*source) / path)
                                      : nullptr;
}

Value not_loaded(const Inputs& inputs, std::string_view function, const Arguments& given) {
    if (!inputs.is_bare()) throw not_supported(fmt::format("`{}`", function));
    const Value* path = given.find(0, function == "load_file_regex" ? "load_file" : "filename");
    const bool lacks_file = function.starts_with("load_file_") && path != nullptr &&
                            !Unknowns::is_marked(*path) &&
                            given.get(2, "from_recipe_dir", {}).truthy();
    const Value call = Unknowns::make(
        fmt::format("{}({})", function, path != nullptr ? path->repr() : ""), lacks_file);
    // Two searches of one file are two values.
    Values parts = given.positional;
    for (const auto& [name, value] : given.named) parts.push_back(value);
    parts.push_back(call);
    return Unknowns::result_of("load", parts).value_or(call);
}

Value call_meta_yaml_loader(const std::string& name, const Inputs& inputs, const Arguments& given) {
    if (name == "load_str_data") {
        const FilePtr text = SourceFile::make("the text of load_str_data", given.text(0, "string"));
        return conda_build_data(*text, given.text(1, "fmt"));
    }
    if (name == "load_file_regex") {
        if (const FilePtr file = file_for_meta_yaml(inputs, given.text(0, "load_file"),
                                                    given.get(2, "from_recipe_dir", {}).truthy()))
            return regex_search(given.text(1, "regex_pattern"), file->text());
    } else if (name == "load_file_data") {
        const std::string& path = given.text(0, "filename");
        const Value format = given.get(1, "fmt", {});
        if (const FilePtr file =
                file_for_meta_yaml(inputs, path, given.get(2, "from_recipe_dir", {}).truthy()))
            return conda_build_data(*file, format.truthy() ? format.str() : ending_of(path));
    }
    return not_loaded(inputs, name, given);
}

}  // namespace

std::optional<Value> meta_yaml_loader(std::string_view name, const Inputs& inputs) {
    if (!is_one_of(name, {"load_setup_py_data", "load_setuptools", "load_npm", "load_file_regex",
                          "load_file_data", "load_str_data"}))
        return std::nullopt;
    return Value::function([&inputs, called = std::string(name)](const Arguments& given) {
        return call_meta_yaml_loader(called, inputs, given);
    });
}

Value load_from_file(const Inputs& inputs) {
    return Value::function([&inputs](const Arguments& given) {
        const std::string& path = given.text(0);
        FilePtr file = file_beside_recipe(inputs, path);
        if (!file && inputs.repository) file = inputs.repository->read_from_current_folder(path);
        if (!file) return not_loaded(inputs, "load_from_file", given);
        return parsed_data(*file, ending_of(path), false).value_or(file->text());
    });
}

}  // namespace varsolve
