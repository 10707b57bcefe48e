#include "feedstock/tree.hpp"

#include "base/error.hpp"
#include "feedstock/git.hpp"
#include "feedstock/git_repository.hpp"

namespace varsolve {
namespace {

/// As many as Linux follows in one path.
constexpr int kLinksInPath = 40;

class GitTree : public Tree {
public:
    GitTree(std::shared_ptr<GitRepository> repository, const std::string& revision)
        : repository_(std::move(repository)), revision_(revision) {
        try {
            blobs_ = repository_->blobs(revision);
        } catch (Error& error) {
            Finding& finding = error.finding();
            finding.notes.insert(finding.notes.begin(), finding.message);
            finding.message =
                fmt::format("{} is neither a folder nor a git revision that can be read", revision);
            throw;
        }
    }

    FilePtr read(const std::string& path) const override {
        const auto found = blobs_.find(resolve(path));
        if (found == blobs_.end()) return nullptr;
        return repository_->file(found->second, path);
    }

    Strings list(const std::string& folder) const override {
        const std::string prefix = (fs::path(resolve(folder)) / "").string();
        Strings names;
        for (auto blob = blobs_.lower_bound(prefix);
             blob != blobs_.end() && blob->first.starts_with(prefix); ++blob) {
            const std::string rest = blob->first.substr(prefix.size());
            std::string name = has_text(rest, "/") ? rest.substr(0, rest.find('/') + 1) : rest;
            if (names.empty() || names.back() != name) names.push_back(std::move(name));
        }
        return names;
    }

    fs::path folder() const override { return repository_->folder(); }
    std::string revision() const override { return revision_; }

    /// The writes that put the file or folder at `path` below `target`. Links to folders are left
    /// out, since they may lead round in a circle.
    void add_copies(const std::string& path, const fs::path& target,
                    std::vector<DiskWrite>& writes) const {
        if (const auto found = blobs_.find(resolve(path)); found != blobs_.end()) {
            writes.push_back({target / path, repository_->content(found->second)});
            return;
        }
        for (const std::string& name : list(path)) {
            const std::string below = fs::path(path) / split(name, '/').front();
            if (name.ends_with('/') || blobs_.contains(resolve(below))) {
                add_copies(below, target, writes);
            }
        }
    }

private:
    /// `path` with its links followed. Refuses one that leads out of the folder.
    std::string resolve(const std::string& path) const {
        fs::path wanted = fs::path(path).lexically_normal();
        for (int links = 0; links < kLinksInPath; ++links) {
            if (wanted.empty() || wanted == ".") return {};
            if (wanted.is_absolute() || *wanted.begin() == "..") break;
            fs::path head;
            const auto is_link = [&](const fs::path& part) {
                const auto found = blobs_.find((head /= part).string());
                return found != blobs_.end() && found->second.is_link;
            };
            if (std::none_of(wanted.begin(), wanted.end(), is_link)) return wanted.string();
            const fs::path target = repository_->content(blobs_.at(head.string()));
            const std::string rest = wanted.string().substr(head.string().size());
            wanted = ((head.parent_path() / target) += rest).lexically_normal();
        }
        throw bad_call(fmt::format("{} leads outside the feedstock, or round in a circle", path),
                       "varsolve follows no path or link out of a feedstock; copy the file in");
    }

    std::shared_ptr<GitRepository> repository_;
    std::string revision_;
    GitBlobs blobs_;
};

}  // namespace

std::unique_ptr<Tree> git_tree(fs::path folder, const std::string& revision) {
    return git_tree(std::make_shared<GitRepository>(std::move(folder)), revision);
}

std::unique_ptr<Tree> git_tree(std::shared_ptr<GitRepository> repository,
                               const std::string& revision) {
    return std::make_unique<GitTree>(std::move(repository), revision);
}

bool copy_from_revision(const fs::path& folder, const std::string& revision, const Strings& paths,
                        const fs::path& target) {
    const GitTree tree(std::make_shared<GitRepository>(folder), revision);
    std::vector<DiskWrite> writes;
    for (const std::string& path : paths) tree.add_copies(path, target, writes);
    write_atomically(writes);
    return !writes.empty();
}

}  // namespace varsolve
