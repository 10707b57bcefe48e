#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "spec/version_spec.hpp"

namespace varsolve {

/// conda's package query: `name >=1.2,<2 cuda*`, `name=1.2=h1_0` or `name[version='>=1.2']`.
/// A `channel::` prefix is read and has no effect.
class MatchSpec {
public:
    /// Refuses a malformed spec, and one with a regular expression or an unknown `[field]`.
    static Parsed<MatchSpec> parse(std::string_view text);

    const std::string& str() const { return text_; }
    const std::string& name() const { return name_; }
    bool matches_version(const Version& version) const;
    bool matches_build(const std::string& build, std::int64_t build_number) const;

private:
    std::optional<Refusal> set_version_and_build(std::string_view text);
    std::optional<Refusal> set_fields(std::string_view text);
    std::optional<Refusal> set_field(std::string_view key, std::string_view value);

    std::string text_;
    std::string name_;
    std::optional<VersionSpec> version_;
    /// A glob; empty admits every build.
    std::string build_;
    std::optional<VersionSpec> build_number_;
};

}  // namespace varsolve
