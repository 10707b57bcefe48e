#include "spec/version.hpp"

#include "base/text.hpp"

namespace varsolve {

Parsed<Version> Version::parse(std::string_view text) {
    Version version;
    version.text_ = trim(text);
    if (version.text_.empty()) return Refusal{"a version is missing"};
    std::string normal = to_lower(version.text_);
    if (!has_text(normal, "_")) std::ranges::replace(normal, '-', '_');
    const auto allowed = [](char c) { return is_word(c) || has_text("*.+!", {&c, 1}); };
    if (const auto other = std::ranges::find_if_not(normal, allowed); other != normal.end()) {
        return Refusal{*other == '-'
                           ? "a version cannot have both `-` and `_`"
                           : "a version has only letters, digits and the signs . _ - + ! *"};
    }

    const auto by_epoch = split(normal, '!');
    const auto by_local = split(by_epoch.back(), '+');
    if (by_epoch.size() > 2 || by_local.size() > 2) {
        return Refusal{"a version has at most one `!` and one `+`"};
    }
    const std::string_view epoch = by_epoch.size() == 2 ? by_epoch[0] : "0";
    if (epoch.empty() || !std::ranges::all_of(epoch, is_digit)) {
        return Refusal{"the epoch, before `!`, must be a number"};
    }

    // A last underscore is a letter, as in OpenSSL's 1.1.1_; any other separates parts.
    std::string release = replace_all(by_local[0], "_", ".");
    if (by_local[0].ends_with('_')) release.back() = '_';
    if (!append_parts(epoch, version.release_) || !append_parts(release, version.release_) ||
        (by_local.size() == 2 &&
         !append_parts(replace_all(by_local[1], "_", "."), version.local_))) {
        return Refusal{"a part of the version is empty"};
    }
    return version;
}

bool Version::append_parts(std::string_view text, Parts& parts) {
    const auto family = [](char c) { return is_digit(c) ? 0 : c == '*' ? 1 : 2; };
    for (std::string_view rest : split(text, '.')) {
        if (rest.empty()) return false;
        Part& part = parts.emplace_back();
        if (!is_digit(rest[0])) part.emplace_back();
        while (!rest.empty()) {
            std::size_t length = 1;
            while (length < rest.size() && family(rest[length]) == family(rest[0])) ++length;
            std::string_view run = rest.substr(0, length);
            rest.remove_prefix(length);
            if (is_digit(run[0])) {
                while (run.starts_with('0')) run.remove_prefix(1);
                part.push_back({Atom::Kind::Number, run.size(), std::string(run)});
            } else if (run == "post") {
                part.push_back({Atom::Kind::Post});
            } else {
                // In capitals, "dev" sorts below every other word.
                part.push_back({Atom::Kind::Word, 0, std::string(run == "dev" ? "DEV" : run)});
            }
        }
    }
    return true;
}

const Version::Atom& Version::atom_at(const Parts& parts, std::size_t part, std::size_t atom) {
    static const Atom zero;
    return part < parts.size() && atom < parts[part].size() ? parts[part][atom] : zero;
}

std::strong_ordering Version::compare(const Parts& left, const Parts& right, std::size_t count) {
    for (std::size_t part = 0; part < count; ++part) {
        const std::size_t atoms = std::max(part < left.size() ? left[part].size() : 0,
                                           part < right.size() ? right[part].size() : 0);
        for (std::size_t atom = 0; atom < atoms; ++atom) {
            const auto order = atom_at(left, part, atom) <=> atom_at(right, part, atom);
            if (std::is_neq(order)) return order;
        }
    }
    return std::strong_ordering::equal;
}

std::weak_ordering Version::operator<=>(const Version& other) const {
    const auto order =
        compare(release_, other.release_, std::max(release_.size(), other.release_.size()));
    if (std::is_neq(order)) return order;
    return compare(local_, other.local_, std::max(local_.size(), other.local_.size()));
}

bool Version::starts_with(const Version& prefix) const {
    const bool local = !prefix.local_.empty();
    if (local && std::is_neq(compare(release_, prefix.release_,
                                     std::max(release_.size(), prefix.release_.size())))) {
        return false;
    }
    const Parts& mine = local ? local_ : release_;
    const Parts& theirs = local ? prefix.local_ : prefix.release_;
    const std::size_t part = theirs.size() - 1;
    if (std::is_neq(compare(mine, theirs, part))) return false;
    const std::size_t last = theirs[part].size() - 1;
    for (std::size_t atom = 0; atom < last; ++atom) {
        if (atom_at(mine, part, atom) != theirs[part][atom]) return false;
    }
    const Atom& have = atom_at(mine, part, last);
    const Atom& want = theirs[part][last];
    if (want.kind != Atom::Kind::Word) return have == want;
    return have.kind == Atom::Kind::Word && have.text.starts_with(want.text);
}

Version Version::truncated(std::size_t parts) const {
    std::size_t end = 0;
    for (std::size_t kept = 0; kept < parts && end != std::string::npos; ++kept) {
        end = text_.find_first_of("._-", end + 1);
    }
    return parse(std::string_view(text_).substr(0, std::min(end, text_.find('+')))).value_or(*this);
}

Parsed<Version> numeric_version(std::string_view text) {
    if (text.empty() || !is_digit(text[0])) return Refusal{"a version must start with a digit"};
    if (has_text(text, "*")) return Refusal{"a wildcard is not allowed"};
    return Version::parse(text);
}

std::optional<Version> leading_version(std::string_view text) {
    text = first_word(text);
    text = text.substr(0, text.find('='));
    return numeric_version(text.substr(0, text.find_last_not_of(".*") + 1));
}

}  // namespace varsolve
