#pragma once

#include <compare>
#include <string>
#include <vector>

#include "spec/parsed.hpp"

namespace varsolve {

/// A version in conda's order. Words are versions too: "None" parses, and sorts below "0".
class Version {
public:
    static Parsed<Version> parse(std::string_view text);

    const std::string& str() const { return text_; }
    /// The number of dotted parts, without the epoch and the local version.
    std::size_t size() const { return release_.size() - 1; }
    /// Whether `prefix.*` admits this version.
    bool starts_with(const Version& prefix) const;
    /// The first `parts` dotted parts: 2.8.3.1 cut to 3 is 2.8.3.
    Version truncated(std::size_t parts) const;

    std::weak_ordering operator<=>(const Version& other) const;
    bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }

private:
    /// A run of digits or of letters. The members compare in conda's order.
    struct Atom {
        enum class Kind { Word, Number, Post } kind = Kind::Number;
        /// A number's count of digits, without leading zeros; 0 for a word.
        std::size_t digits = 0;
        std::string text;
        std::strong_ordering operator<=>(const Atom&) const = default;
    };
    using Part = std::vector<Atom>;
    using Parts = std::vector<Part>;

    static bool append_parts(std::string_view text, Parts& parts);
    static std::strong_ordering compare(const Parts& left, const Parts& right, std::size_t count);
    static const Atom& atom_at(const Parts& parts, std::size_t part, std::size_t atom);

    std::string text_;
    /// The epoch, then the dotted parts.
    Parts release_;
    Parts local_;
};

/// A version that starts with a digit and has no wildcard.
Parsed<Version> numeric_version(std::string_view text);

/// The version at the start of `text`, without a last wildcard or a build string.
std::optional<Version> leading_version(std::string_view text);

}  // namespace varsolve
