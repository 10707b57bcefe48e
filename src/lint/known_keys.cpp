#include "lint/known_keys.hpp"

#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

struct TopKeys : NearNames {
    explicit TopKeys(const SourceFile& file) {
        for (const OutlineLine& line : Outline::of(file).lines()) {
            if (line.parent == nullptr && !line.key.empty()) add(keys.emplace_back(line.key));
        }
    }

    Strings keys;
};

}  // namespace

KnownKeys::KnownKeys(const Linter& linter) : linter_(linter) {
    std::vector<const SourceFile*> files = linter.own_configs();
    for (const MigratorChoice& choice : linter.matrix.migrators) {
        if (choice.applied && choice.applied != choice.local) files.push_back(choice.applied.get());
    }
    for (const SourceFile* file : files) {
        for (const std::string& key : file->attached<TopKeys>().keys) {
            own_.add(key);
            files_.emplace(key, file);
        }
    }
}

bool KnownKeys::has(const std::string& key) const {
    const auto is_in_spec = [&](const RenderedPlatform& platform) {
        return platform.spec().find(key) != nullptr;
    };
    return own_.has(key) || std::ranges::any_of(linter_.platforms, is_in_spec) || is_global(key);
}

bool KnownKeys::is_global(const std::string& key) const {
    const auto& pinning = linter_.inputs.pinning;
    const auto is_read = [&](const PlatformMatrix& each) {
        const Stage* pinned = pinning ? each.stage_of(pinning->config.get()) : nullptr;
        return default_config(each.platform)->find(key) ||
               (pinned != nullptr && pinned->file->find(key));
    };
    return std::ranges::any_of(linter_.matrix.platforms, is_read) ||
           (pinning && has_text(pinning->config->text(), key) &&
            pinning->config->attached<TopKeys>().has(key));
}

Strings KnownKeys::near(std::string_view name, std::size_t shortest) const {
    Strings keys = own_.near(name, shortest);
    if (const auto& pinning = linter_.inputs.pinning) {
        for (const std::string& key : pinning->config->attached<TopKeys>().near(name, shortest))
            add_once(keys, key);
    }
    return keys;
}

const std::set<std::string>& KnownKeys::values(const std::string& key) {
    const auto [known, is_new] = values_.try_emplace(key);
    std::set<std::string>& found = known->second;
    if (!is_new) return found;
    for (const PlatformMatrix& platform : linter_.matrix.platforms) {
        for (const Stage& stage : platform.stages) {
            if (const EntryPtr& entry = stage.file->find(key)) {
                for (const Cell& cell : entry->values) found.insert(cell.text);
            }
        }
    }
    // What the feedstock has for platforms that it does not build today counts too.
    for (auto [file, end] = files_.equal_range(key); file != end; ++file) {
        for (const auto* definition : AsWritten::of(*file->second).definitions(key)) {
            definition->value->visit([&](const YamlNode& node) {
                if (node.is_scalar()) found.insert(node.text);
            });
        }
    }
    return found;
}

}  // namespace varsolve
