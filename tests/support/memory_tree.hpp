#pragma once

#include <map>

#include "feedstock/tree.hpp"

namespace varsolve::testing {

/// A feedstock that is not on disk: path -> content.
class MemoryTree : public Tree {
public:
    explicit MemoryTree(std::map<std::string, std::string> files) : files_(std::move(files)) {}

    FilePtr read(const std::string& path) const override {
        const auto found = files_.find(path);
        return found != files_.end() ? SourceFile::make(path, found->second, Owner::Feedstock)
                                     : nullptr;
    }

    Strings list(const std::string& folder) const override {
        const std::string prefix = folder.empty() || folder.ends_with('/') ? folder : folder + "/";
        Strings names;
        for (const auto& [path, content] : files_) {
            if (!path.starts_with(prefix)) continue;
            const std::string rest = path.substr(prefix.size());
            add_once(names, has_text(rest, "/") ? rest.substr(0, rest.find('/') + 1) : rest);
        }
        return names;
    }

private:
    std::map<std::string, std::string> files_;
};

}  // namespace varsolve::testing
