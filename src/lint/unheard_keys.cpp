#include "lint/unheard_keys.hpp"

#include "lint/known_keys.hpp"
#include "lint/selectors.hpp"
#include "smithy/jobs/collapse.hpp"

namespace varsolve {
namespace {

/// The keys that would reach the jobs if a file defined them.
NearNames keys_that_count(const Linter& linter) {
    NearNames keys;
    for (const char* key :
         {"zip_keys", "pin_run_as_build", "github_actions_labels", "docker_image",
          "channel_sources", "channel_targets", "MACOSX_SDK_VERSION", "MACOSX_DEPLOYMENT_TARGET",
          "CONDA_BUILD_SYSROOT", "ignore_version", "ignore_build_only_deps", "extend_keys"})
        keys.add(key);
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Job& job : platform.render.jobs) {
            for (const auto& column : job.values) keys.add(column.first);
        }
        for (const Build& build : platform.render.recipe.builds) {
            for (const Requirement& each : build.requirements) {
                if (each.section != Requirement::Section::Run && each.constraint.empty())
                    keys.add(each.key());
            }
        }
    }
    if (!linter.inputs.recipe) return keys;
    for (const SelectorSite* site : recipe_sites(linter.inputs)) {
        for (const Expression* name : site->names()) keys.add(name->name);
    }
    for (const std::string& name : template_names(*linter.inputs.recipe)) keys.add(name);
    return keys;
}

class Finder {
public:
    Finder(const Linter& linter, std::vector<UnheardKey>& found)
        : linter_(linter), known_(linter.shared<KnownKeys>()), found_(found) {}

    void check_file(const SourceFile& file) {
        seen_.clear();
        const std::size_t first = found_.size();
        for (const ConfigPtr& config : linter_.readings_of(file)) {
            for (const EntryPtr& entry : config->entries) check_entry(*config, *entry);
            for (const ZipGroup& group : config->zip_groups) {
                for (const Cell& member : group.keys) check_member(member);
            }
        }
        for (const PlatformMatrix& platform : linter_.matrix.platforms) {
            const ConfigPtr config =
                first < found_.size() ? linter_.matrix.config_on(platform, file) : nullptr;
            for (std::size_t i = first; config && i < found_.size(); ++i) {
                if (config->find(found_[i].key))
                    found_[i].platforms.push_back(platform.platform.str());
            }
        }
    }

private:
    void check_entry(const ConfigFile& config, const Entry& entry) {
        const std::string& key = entry.key;
        const auto zips_it = [&](const ZipGroup& group) { return group.has(key); };
        if (!seen_.insert(key).second || known_.is_global(key) ||
            (linter_.inputs.recipe && linter_.uses(key)) ||
            std::ranges::any_of(config.zip_groups, zips_it))
            return;
        if (!counting_) counting_ = keys_that_count(linter_);
        if (counting_->has(key) || is_always_kept(key)) return;
        Strings meant = counting_->near(key, 4);
        for (char digit = '0'; digit <= '9' && !is_digit(key.back()); ++digit) {
            if (counting_->has(key + digit)) meant.push_back(key + digit);
        }
        // Where there are no jobs to go by, a key of the pinning or of a zip may count.
        if (!linter_.inputs.recipe || linter_.matrix.failed() || linter_.matrix.job_count() == 0) {
            for (const std::string& other : known_.near(key)) {
                if (known_.is_global(other)) add_once(meant, other);
            }
        }
        for (const ZipGroup& group : config.zip_groups) {
            for (const Cell& member : group.keys) {
                if (is_near(key, member.text)) add_once(meant, member.text);
            }
        }
        const bool is_mentioned = linter_.inputs.recipe && recipe_mentions(linter_.inputs, key);
        std::erase_if(meant, [&](const std::string& other) {
            return config.find(other) || (is_mentioned && !same_but_for_punctuation(key, other));
        });
        if (!meant.empty() || (linter_.inputs.recipe && !is_mentioned))
            found_.push_back({key, entry.span, texts(entry.values), std::move(meant)});
    }

    void check_member(const Cell& member) {
        if (known_.has(member.text) || recipe_mentions(linter_.inputs, member.text) ||
            !seen_.insert(member.text).second)
            return;
        Strings meant = known_.near(member.text);
        // Of two spellings, the one that nothing else knows is the slip.
        std::erase_if(meant, [&](const std::string& other) {
            return !known_.is_global(other) && !recipe_mentions(linter_.inputs, other);
        });
        if (!meant.empty()) found_.push_back({member.text, member.span, {}, std::move(meant)});
    }

    const Linter& linter_;
    KnownKeys& known_;
    std::vector<UnheardKey>& found_;
    std::optional<NearNames> counting_;
    std::set<std::string> seen_;
};

}  // namespace

UnheardKeys::UnheardKeys(const Linter& linter) {
    Finder finder(linter, keys);
    for (const SourceFile* file : linter.own_configs()) finder.check_file(*file);
    for (const MigratorChoice& choice : linter.matrix.migrators) {
        if (choice.applied && choice.applied != choice.local) finder.check_file(*choice.applied);
    }
}

}  // namespace varsolve
