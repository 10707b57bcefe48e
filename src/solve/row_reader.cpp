#include "solve/row_reader.hpp"

namespace varsolve {
namespace {

bool is_installed(const Requirement& requirement) {
    return requirement.section != Requirement::Section::Run;
}

/// Whether the requirement's line takes its version from the variant key: `nccl {{ nccl }}`.
bool is_filled_from(const Requirement& requirement, const Reading& key) {
    if (requirement.span.file == nullptr) return false;
    const std::string_view line = requirement.span.file->line(requirement.span.line);
    const std::size_t start = line.find("{{");
    if (start == std::string_view::npos) return false;
    const std::string_view filled = line.substr(start, line.rfind("}}") - start);
    const auto floor = lowest_admitted(split(requirement.constraint, ',').front());
    const auto value = pinned_version(key.written);
    return has_text(filled, key.name) && floor && value && floor->str() == value->str();
}

std::optional<Version> version_after(const Strings& markers, std::string_view text) {
    for (const std::string& marker : markers) {
        const std::size_t at = text.rfind(marker);
        if (at == std::string_view::npos) continue;
        const std::string_view rest = text.substr(at + marker.size());
        auto version = numeric_version(rest.substr(0, rest.find_first_not_of("0123456789.")));
        if (version) return version;
    }
    return std::nullopt;
}

std::optional<Version> version_from(const FactSource& source, const std::string& text) {
    if (!source.after.empty()) return version_after(source.after, text);
    if (source.values.empty()) return pinned_version(text);
    for (const auto& [pattern, version] : source.values) {
        if (matches_pattern(pattern, text)) return version;
    }
    return std::nullopt;
}

}  // namespace

RowReader::RowReader(const RuleSet& rules, const Row& row, const Platform& platform,
                     const Build* build)
    : rules_(rules),
      row_(row),
      platform_(platform.str()),
      build_(build),
      facts_(rules.facts.size()) {}

std::optional<Reading> RowReader::key(std::string_view name) const {
    const auto found = row_.find(name);
    if (found == row_.end() || found->second->span.file == nullptr) return std::nullopt;
    return Reading{found->first, found->second->text, found->second->span, found->second};
}

Reading RowReader::pin_of(const Requirement& requirement) const {
    const auto from_key = key(requirement.key());
    if (from_key && (requirement.constraint.empty() ? is_installed(requirement)
                                                    : is_filled_from(requirement, *from_key))) {
        return *from_key;
    }
    return {requirement.name, requirement.constraint, requirement.span};
}

std::vector<Reading> RowReader::pins(const std::string& package) const {
    std::vector<Reading> found;
    if (build_ == nullptr) {
        if (auto pin = key(key_of_package(package))) found.push_back(std::move(*pin));
        return found;
    }
    for (const Requirement& requirement : build_->requirements) {
        if (requirement.name == package) found.push_back(pin_of(requirement));
    }
    return found;
}

std::optional<Reading> RowReader::used(const Strings& packages) const {
    if (build_ == nullptr) {
        for (const std::string& package : packages) {
            auto pin = key(key_of_package(package));
            if (pin && pinned_version(pin->written)) return pin;
        }
        return std::nullopt;
    }
    for (const Requirement& requirement : build_->requirements) {
        if (is_installed(requirement) && matches_any(packages, requirement.name)) {
            return Reading{requirement.name, {}, requirement.span};
        }
    }
    return std::nullopt;
}

std::optional<Reading> RowReader::read_package(const FactSource& source) const {
    for (const Requirement& requirement : build_->requirements) {
        if (!is_installed(requirement) || !matches_any(source.packages, requirement.name)) continue;
        Reading pin = pin_of(requirement);
        auto version = pinned_version(pin.written);
        if (!version) continue;
        // compiler() and stdlib() copy the key into the requirement, so the key is the cause.
        const auto from_key = key(source.key);
        if (from_key && has_text(pin.written, from_key->written) &&
            pinned_version(from_key->written) == version) {
            pin = *from_key;
        }
        pin.version = std::move(version);
        return pin;
    }
    return std::nullopt;
}

std::optional<Reading> RowReader::read_fact(const FactRecipe& fact) {
    for (const FactSource& source : fact.sources) {
        const bool by_package = build_ != nullptr && !source.packages.empty();
        auto reading = by_package ? used(source.packages) : key(source.key);
        const auto holds = [&](const Condition& each) { return check_plain(each) == Truth::Yes; };
        if (!reading || !std::ranges::all_of(source.when, holds)) continue;
        // An output that asks for a range of the package leaves the fact open.
        if (by_package) return read_package(source);
        reading->version = version_from(source, reading->cell->text);
        if (reading->version) return reading;
    }
    return std::nullopt;
}

const std::optional<Reading>& RowReader::fact(std::string_view name) {
    static const std::optional<Reading> kNone;
    const FactRecipe* recipe = rules_.find_fact(name);
    if (recipe == nullptr) return kNone;
    auto& slot = facts_[recipe - rules_.facts.data()];
    if (!slot) slot.emplace(read_fact(*recipe));
    return *slot;
}

std::optional<Reading> RowReader::subject(std::string_view name) {
    if (name == kPlatformSubject) return Reading{kPlatformSubject, platform_};
    return rules_.find_fact(name) != nullptr ? fact(name) : key(name);
}

Truth RowReader::check_bounds(const ValueTest& test, const Version& version) {
    Truth all = Truth::Yes;
    for (const ValueTest::Bound& bound : test.bounds) {
        const Version* limit = bound.version ? &*bound.version : nullptr;
        if (limit == nullptr && fact(bound.fact)) limit = &*fact(bound.fact)->version;
        all = std::min(all, limit != nullptr ? compare_to_bound(version, bound.comparison, *limit)
                                             : Truth::Unknown);
    }
    return all;
}

Truth RowReader::check_value(const Condition& condition, const std::string* text,
                             const Version* version) {
    const auto check_test = [&](const ValueTest& test) {
        if (test.kind == ValueTest::Kind::Absent) return truth_of(text == nullptr);
        if (text == nullptr) return Truth::Unknown;
        if (test.kind != ValueTest::Kind::Bounds) {
            const bool wanted = test.kind == ValueTest::Kind::Pattern;
            return truth_of(matches_pattern(test.text, *text) == wanted);
        }
        if (version != nullptr) return check_bounds(test, *version);
        const auto parsed = pinned_version(*text);
        return parsed ? check_bounds(test, *parsed) : Truth::Unknown;
    };
    Truth any = Truth::No;
    for (const ValueTest& test : condition.any_of) any = std::max(any, check_test(test));
    return any;
}

Truth RowReader::check_plain(const Condition& condition) {
    if (condition.subject == kPlatformSubject) return check_value(condition, &platform_, nullptr);
    const auto reading = key(condition.subject);
    return check_value(condition, reading ? &reading->cell->text : nullptr, nullptr);
}

Truth RowReader::check(const Condition& condition) {
    if (rules_.find_fact(condition.subject) == nullptr) return check_plain(condition);
    const auto& reading = fact(condition.subject);
    if (!reading) return check_value(condition, nullptr, nullptr);
    return check_value(condition, &reading->version->str(), &*reading->version);
}

bool RowReader::all_hold(const Conditions& conditions) {
    return std::ranges::all_of(
        conditions, [&](const Condition& condition) { return check(condition) == Truth::Yes; });
}

}  // namespace varsolve
