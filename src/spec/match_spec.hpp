#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "spec/version_spec.hpp"

namespace varsolve {

/// conda's package query: `name >=1.2,<2 cuda*`, `name=1.2=h1_0` or `name[version='>=1.2']`.
class MatchSpec {
public:
    /// Refuses a malformed spec, and one with a regular expression or an unknown `[field]`.
    static Parsed<MatchSpec> parse(std::string_view text);

    const std::string& str() const { return text_; }
    const std::string& name() const { return name_; }
    /// What stands before `::`. It has no part in matching.
    const std::string& channel() const { return channel_; }
    /// CEP 43's `when`, CEP 44's `extras` and CEP 45's `flags`. Each may be empty.
    const std::string& condition() const { return condition_; }
    const Strings& extras() const { return extras_; }
    const Strings& flags() const { return flags_; }
    /// Whether it names a property of the machine, such as __glibc.
    bool is_virtual() const { return name_.starts_with("__"); }

    bool matches_version(const Version& version) const;
    bool matches_build(std::string_view build, std::int64_t build_number) const;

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
    std::string channel_;
    std::string condition_;
    Strings extras_;
    Strings flags_;
};

}  // namespace varsolve
