#pragma once

#include "feedstock/forge_schema.hpp"

namespace varsolve {

/// A setting of conda-forge.yml on which conda-smithy fails, if it comes to read it.
struct ForgeFault {
    Error error;
    ForgeSetting::Reader reader = ForgeSetting::Reader::All;
    /// The setting's last key, which for Reader::OwnPlatform is that platform.
    std::string key;

    /// The error, made to keep its file alive. The one above lives with that file.
    Error reported() const {
        Error copy = error;
        Label& where = copy.finding().where;
        where = Label(where, where.remark);
        return copy;
    }
};

/// In the file's order. `root` is a mapping, or empty.
std::vector<ForgeFault> forge_faults(const YamlNode& root);

/// A mapping's pairs as Python has them: with those that `<<` merges in, and only the last of a
/// key.
std::vector<YamlNode::Pair> pairs_that_count(const YamlNode& mapping);

/// Whether conda-smithy can take the name apart into a system and an architecture.
bool is_two_part_name(std::string_view name);

}  // namespace varsolve
