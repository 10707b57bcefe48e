#include "lint/recipe_words.hpp"

#include <set>
#include <unordered_set>

#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

struct Words {
    explicit Words(const SourceFile& file) {
        for (const std::string_view word : words_in(file.text())) all.emplace(word);
        const std::string joined = replace_all(file.text(), "-", "_");
        for (const std::string_view word : words_in(joined)) all.emplace(word);
    }

    std::unordered_set<std::string> all;
};

struct TemplateNames {
    explicit TemplateNames(const SourceFile& file) {
        std::set<std::string_view> read;
        std::set<std::string_view> own;
        const std::string_view text = file.text();
        for (const auto& [opener, closer] : {std::pair("{{", "}}"), {"{%", "%}"}}) {
            for (std::size_t at = 0; (at = text.find(opener, at)) != text.npos;) {
                const std::size_t end = text.find(closer, at);
                const auto words = words_in(text.substr(at, end - at));
                read.insert(words.begin(), words.end());
                if (text[at + 1] == '%') in_statements.insert(words.begin(), words.end());
                // `set mpi = mpi or "nompi"` reads the variant's.
                if (words.size() > 1 && is_one_of(words[0], {"set", "for"}) &&
                    std::ranges::count(words, words[1]) == 1)
                    own.insert(words[1]);
                at = end;
            }
        }
        for (const OutlineLine& line : Outline::of(file).lines()) {
            if (line.parent != nullptr && line.parent->key == "context" &&
                !has_word(line.value, line.key))
                own.insert(line.key);
        }
        for (const std::string_view name : read) {
            if (!own.contains(name)) names.emplace_back(name);
        }
    }

    Strings names;
    std::set<std::string_view> in_statements;
};

/// The numbers of the lines that hold a script: all of a script's, and a recipe's under `script:`.
std::vector<int> script_lines(const SourceFile& file, bool is_recipe) {
    std::vector<int> numbers;
    std::size_t depth = std::string_view::npos;
    for (int number = 1; number <= std::ssize(file.lines()); ++number) {
        const std::string_view line = file.line(number);
        const std::size_t start = line.find_first_not_of(" -");
        if (trim(line).empty() || trim(line).starts_with('#')) continue;
        if (start <= depth)
            depth =
                start != line.npos && line.substr(start).starts_with("script:") ? start : line.npos;
        if (!is_recipe || depth != line.npos) numbers.push_back(number);
    }
    return numbers;
}

}  // namespace

bool recipe_mentions(const Inputs& inputs, std::string_view key) {
    if (!inputs.recipe) return true;
    const std::string word = replace_all(key, "-", "_");
    const auto mentions = [&](const FilePtr& file) {
        return std::ranges::all_of(word, is_word) ? file->attached<Words>().all.contains(word)
                                                  : has_word(file->text(), key);
    };
    return mentions(inputs.recipe) ||
           std::ranges::any_of(inputs.recipe_files, [&](const auto& pair) {
               return !pair.first.ends_with(".txt") && !pair.first.ends_with(".yaml") &&
                      mentions(pair.second);
           });
}

const Strings& template_names(const SourceFile& recipe) {
    return recipe.attached<TemplateNames>().names;
}

bool is_set_by_jinja(const SourceFile& recipe, std::string_view name) {
    return recipe.attached<TemplateNames>().in_statements.contains(name);
}

std::optional<Span> script_that_reads(const Inputs& inputs, const std::string& key) {
    std::vector<const SourceFile*> files;
    for (const auto& [path, file] : inputs.recipe_files) {
        if (path.ends_with(".sh") || path.ends_with(".bat")) files.push_back(file.get());
    }
    if (inputs.recipe && inputs.is_recipe_yaml()) files.push_back(inputs.recipe.get());
    std::optional<Span> found;
    for (const SourceFile* file : files) {
        if (!has_text(file->text(), key)) continue;
        const bool is_recipe = file == inputs.recipe.get();
        for (const int number : script_lines(*file, is_recipe)) {
            const std::string_view line = trim(file->line(number));
            if (!has_word(line, key)) continue;
            const bool reads = has_text(line, "$" + key) || has_text(line, "${" + key) ||
                               has_text(line, "%" + key + "%");
            const bool sets =
                has_text(line, key + "=") || (is_recipe && line.starts_with(key + ":"));
            if (!reads && sets) return std::nullopt;
            if (reads && !found)
                found = Span::of(*file, number, line.substr(line.find(key), key.size()));
        }
    }
    return found;
}

std::string script_in_words(const Inputs& inputs, Span line) {
    return (line.file == inputs.recipe.get() ? "a script in " : "") + line.file_name();
}

std::vector<std::string_view> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    for (auto at = text.begin(); (at = std::find_if(at, text.end(), is_word)) != text.end();) {
        const auto end = std::find_if_not(at, text.end(), is_word);
        words.emplace_back(at, end);
        at = end;
    }
    return words;
}

}  // namespace varsolve
