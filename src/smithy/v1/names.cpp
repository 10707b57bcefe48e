#include "smithy/v1/names.hpp"

#include <utility>

#include "smithy/recipe/loaded_files.hpp"
#include "smithy/recipe/pin_call.hpp"
#include "smithy/recipe/recipe.hpp"
#include "smithy/v1/source.hpp"
#include "spec/version_spec.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

bool is_unix(std::string_view os) {
    return is_one_of(os, {"linux", "osx", "emscripten", "freebsd"});
}

/// rattler-build's platform names, which differ from conda-build's: `x86` is 32 bits only.
std::optional<bool> v1_platform_name(const Platform& platform, std::string_view name) {
    const auto names = [&](const Platform& other) {
        if (name == other.os || name == other.os + other.arch) return true;
        if (other.arch == "64" || other.arch == "32")
            return name == (other.arch == "64" ? "x86_64" : "x86");
        return name == other.arch;
    };
    if (name == "unix") return is_unix(platform.os);
    if (names(platform)) return true;
    if (std::ranges::any_of(Platform::known(), names) ||
        is_one_of(name, {"ppc", "riscv32", "loongarch64"}))
        return false;
    return std::nullopt;
}

Value typed_value(const Cell& cell) {
    if (cell.type == Cell::Type::Integer) return *parse_integer(cell.text);
    if (cell.type == Cell::Type::Boolean) return cell.text == "True";
    if (cell.text == "true" || cell.text == "false") return cell.text == "true";
    return cell.text;
}

Value match_version(const Arguments& given) {
    const Value& subject = given.at(0);
    if (subject.undefined() != nullptr || subject.is_none()) return true;
    std::string text(first_word(subject.str()));
    while (text.ends_with('*')) text.resize(text.size() - (text.ends_with(".*") ? 2 : 1));
    const auto version = Version::parse(text);
    if (!version)
        throw type_error(
            fmt::format("match() cannot read `{}` as a version: {}", text, version.reason()));
    const auto spec = VersionSpec::parse(given.text(1));
    if (!spec || (Version::parse(given.text(1)) && !has_text(given.text(1), "*"))) {
        throw type_error(
            fmt::format("match() needs a constraint such as `>=3.10` or `3.10.*`, not `{}`: {}",
                        given.text(1), spec ? "it has no operator or wildcard" : spec.reason()));
    }
    return spec->matches(*version);
}

/// These ask git about a source, which may be on another host.
Value git_object() {
    return Value::object([](std::string_view name) -> std::optional<Value> {
        if (!is_one_of(name, {"head_rev", "latest_tag", "latest_tag_rev", "latest_tag_distance"}))
            return std::nullopt;
        return Value::function([called = std::string(name)](const Arguments& given) {
            return Unknowns::make(fmt::format("git.{}({})", called, given.at(0).repr()));
        });
    });
}

/// rattler-build's default_compiler.
std::string default_compiler(const std::string& language, const Platform& target) {
    if (language == "fortran") return target.os == "win" ? "flang" : "gfortran";
    if (language != "c" && language != "cxx") return language;
    if (target.os == "win") return "vs2022";
    if (target.os == "emscripten") return "emscripten";
    if (target.os == "osx") return language == "c" ? "clang" : "clangxx";
    return language == "c" ? "gcc" : "gxx";
}

}  // namespace

V1Names::V1Names(const RecipeTarget& target, const Variant& variant, const KeySet& visible)
    : target_(target), variant_(variant), visible_(visible), host_(target.platform) {
    if (const Cell* cell = target.space.value(variant, "target_platform"))
        host_ = Platform::parse(cell->text).value_or(host_);
}

const Entry* V1Names::key(std::string_view name) const {
    const auto found = std::ranges::lower_bound(visible_, name, {}, &Entry::key);
    return found != visible_.end() && (*found)->key == name ? *found : nullptr;
}

const Cell* V1Names::read(std::string_view name) const {
    const Entry* entry = key(name);
    add_key(read_, entry);
    return entry != nullptr ? &target_.space.value(variant_, *entry) : nullptr;
}

KeySet V1Names::take_read() { return std::exchange(read_, {}); }

Value V1Names::toolchain_function(std::string kind) const {
    return Value::function([this, kind = std::move(kind)](const Arguments& given) {
        const std::string& language = given.text(0);
        const auto value_of = [this](const std::string& name) { return read(normal_key(name)); };
        if (kind == "stdlib" && value_of(language + "_stdlib") == nullptr)
            throw type_error(fmt::format("no variant file defines {}_stdlib", language));
        read("CONDA_BUILD_SYSROOT");
        const Cell unnamed{default_compiler(language, host_)};
        std::string spec = toolchain_package(kind, language, host_, [&](const std::string& name) {
            const Cell* cell = value_of(name);
            const bool takes_default = cell == nullptr && name.ends_with("_compiler") &&
                                       target_.inputs.is_for_rattler_build();
            return takes_default ? &unnamed : cell;
        });
        const Cell* version = value_of(fmt::format("{}_{}_version", language, kind));
        const auto is_plain = [](char c) { return is_digit(c) || is_letter(c) || c == '.'; };
        // Recipes edit this spelling, as in `compiler('c') | replace(' =', '>=')`.
        if (version == nullptr || version->text.empty() || !target_.is_job() ||
            !std::ranges::all_of(version->text, is_plain))
            return spec;
        return fmt::format("{} ={}", first_word(spec), version->text);
    });
}

Value V1Names::env_object() const {
    const Environment& environment = target_.environment;
    const auto exists = [&](const Arguments& given) { return environment.contains(given.text(0)); };
    const auto get = [&](const Arguments& given) -> Value {
        if (const auto found = environment.find(given.text(0)); found != environment.end())
            return found->second;
        if (const Value* otherwise = given.find(1, "default")) return otherwise->str();
        if (target_.inputs.is_bare()) return Unknowns::unset(given.text(0));
        throw type_error(fmt::format("the environment variable {} is not set", given.text(0)));
    };
    return Value::dict({{"exists", Value::function(exists)}, {"get", Value::function(get)}});
}

std::optional<Value> V1Names::function(std::string_view name) const {
    if (name == "compiler" || name == "stdlib") return toolchain_function(std::string(name));
    if (name == "match") return Value::function(match_version);
    if (name == "env") return env_object();
    if (name == "cdt") {
        return Value::function([this](const Arguments& given) {
            return cdt_package(given.text(0), host_,
                               [this](const std::string& key) { return read(key); });
        });
    }
    // The pin's range is not worked out, but it must not look like a bare name.
    if (name == "pin_subpackage" || name == "pin_compatible") {
        return Value::function([this, called = std::string(name)](const Arguments& given) {
            return given.text(0) + " " +
                   (target_.is_job() ? PinCall::of_recipe_yaml(called, given).mark() : "*");
        });
    }
    if (is_one_of(name, {"is_linux", "is_osx", "is_windows", "is_unix"})) {
        return Value::function([wanted = std::string(name.substr(3))](const Arguments& given) {
            const std::string_view os = split(given.text(0), '-')[0];
            return wanted == "unix" ? is_unix(os) : os == (wanted == "windows" ? "win" : wanted);
        });
    }
    if (name != "load_from_file" && name != "git") return std::nullopt;
    if (!target_.inputs.is_bare()) throw not_supported(fmt::format("`{}`", name));
    return name == "git" ? git_object() : load_from_file(target_.inputs);
}

std::optional<Value> V1Names::build_variable(std::string_view name) const {
    if (!target_.inputs.profile->has_build_variables) return std::nullopt;
    if (name == "SHLIB_EXT") return library_extension(host_);
    if (build_folders_ &&
        is_one_of(name, {"PREFIX", "BUILD_PREFIX", "SRC_DIR", "RECIPE_DIR", "BUILD_DIR"}))
        return "/" + to_lower(name);
    return std::nullopt;
}

std::optional<Value> V1Names::find(std::string_view name) const {
    if (const auto found = context_.find(name); found != context_.end()) {
        if (in_context_) read(name);
        return found->second;
    }
    if (const Cell* cell = read(name)) return typed_value(*cell);
    if (name == "build_platform") return target_.build_platform().str();
    if (name == "target_platform" || name == "host_platform") return host_.str();
    if (auto value = function(name)) return value;
    if (const auto truth = v1_platform_name(host_, name)) return *truth;
    return build_variable(name);
}

}  // namespace varsolve
