#include "smithy/meta/names.hpp"

#include "smithy/recipe/loaded_files.hpp"
#include "smithy/recipe/pin_call.hpp"
#include "smithy/recipe/recipe.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

/// conda-build's get_git_info and get_hg_build_info set these from the source.
bool comes_from_source(std::string_view name) {
    return is_one_of(
        name, {"GIT_DESCRIBE_TAG", "GIT_DESCRIBE_TAG_PEP440", "GIT_DESCRIBE_NUMBER",
               "GIT_DESCRIBE_HASH", "GIT_FULL_HASH", "GIT_BUILD_STR", "HG_LATEST_TAG", "HG_BRANCH",
               "HG_NUM_ID", "HG_LATEST_TAG_DISTANCE", "HG_SHORT_ID", "HG_BUILD_STR"});
}

}  // namespace

std::optional<Value> MetaNames::function(std::string_view name) const {
    const auto value_of = [this](const std::string& key) {
        return target_.space.value(variant_, key);
    };
    if (name == "compiler" || name == "stdlib") {
        return Value::function([=, this, kind = std::string(name)](const Arguments& given) {
            return toolchain_package(kind, given.at(0, "language").str(), selectors_.target(),
                                     value_of);
        });
    }
    if (name == "cdt") {
        return Value::function([=, this](const Arguments& given) {
            return cdt_package(given.at(0, "package_name").str(), selectors_.target(), value_of);
        });
    }
    // A rerender solves nothing, so a pin is its bare name and no package is resolved.
    if (name == "pin_compatible" || name == "pin_subpackage") {
        const char* parameter = name == "pin_compatible" ? "package_name" : "subpackage_name";
        return Value::function([=, this, called = std::string(name)](const Arguments& given) {
            const Value& package = given.at(0, parameter);
            if (!target_.is_job()) return package;
            return Value(package.str() + " " + PinCall::of_meta_yaml(called, given).mark());
        });
    }
    if (name == "resolved_packages")
        return Value::function([](const Arguments&) { return Value::list({}); });
    if (name == "ccache") return Value::function([](const Arguments&) { return "ccache"; });
    if (name == "datetime") return datetime_module();
    if (name == "time") return time_module();
    if (name == "installed") return Value::dict({});
    if (name == "environ") return environ_dict();
    if (name == "os" && has_unknowns()) return os_with_unknowns();
    return meta_yaml_loader(name, target_.inputs);
}

std::optional<Value> MetaNames::language_variable(std::string_view name) const {
    static constexpr struct {
        std::string_view name;
        std::string_view key;
        std::string_view separator;
        std::size_t parts;
    } kVariables[] = {
        {"PY_VER", "python", ".", 2}, {"CONDA_PY", "python", "", 2},
        {"NPY_VER", "numpy", ".", 2}, {"CONDA_NPY", "numpy", "", 2},
        {"PERL_VER", "perl", ".", 2}, {"CONDA_PERL", "perl", ".", 2},
        {"LUA_VER", "lua", ".", 2},   {"CONDA_LUA", "lua", ".", 2},
        {"R_VER", "r_base", ".", 3},  {"CONDA_R", "r_base", ".", 3},
    };
    for (const auto& variable : kVariables) {
        if (variable.name != name) continue;
        const Cell* cell = target_.space.value(variant_, variable.key);
        if (cell == nullptr) break;
        Strings parts;
        for (const std::string_view part : split(cell->text, '.')) parts.emplace_back(part);
        parts.resize(std::min(parts.size(), variable.parts));
        return join(parts, variable.separator);
    }
    if (name == "PY3K") return selectors_.find("py3k")->truthy() ? "1" : "0";
    return std::nullopt;
}

std::optional<Value> MetaNames::build_variable(std::string_view name) const {
    if (name.empty() || name[0] < 'A' || name[0] > 'Z') return std::nullopt;
    if (is_one_of(name, {"PKG_NAME", "PKG_VERSION", "PKG_BUILDNUM"})) {
        identity_was_read_ = true;
        if (name == "PKG_NAME") return identity_.name;
        return name == "PKG_VERSION" ? identity_.version : identity_.number;
    }
    const Platform& target = selectors_.target();
    if (name == "PKG_HASH") return "1234567";
    if (name == "PKG_BUILD_STRING") return "placeholder";
    if (name == "CONDA_BUILD_STATE") return "RENDER";
    if (name == "CONDA_BUILD" || name == "CPU_COUNT") return "1";
    if (name == "ARCH") return target.arch;
    if (name == "SUBDIR") return target.str();
    if (target.os == "osx" && name == "MACOSX_DEPLOYMENT_TARGET")
        return target.arch == "arm64" ? 11.0 : 10.9;
    if (target.os == "osx" && name == "OSX_ARCH")
        return target.arch == "arm64" ? "arm64" : "x86_64";
    if (name == "SHLIB_EXT") return library_extension(target);
    if (is_one_of(name, {"PREFIX", "BUILD_PREFIX", "SYS_PREFIX", "SYS_PYTHON", "SRC_DIR", "ROOT",
                         "RECIPE_DIR", "STDLIB_DIR", "SP_DIR", "PYTHON", "PERL", "LUA", "R", "HOME",
                         "PATH", "PKG_CONFIG_PATH", "CONDA_DEFAULT_ENV"}))
        return "/" + to_lower(name);
    return language_variable(name);
}

std::optional<Value> MetaNames::variable(std::string_view name) const {
    const bool language = is_one_of(name, {"python", "perl", "lua", "r", "numpy"});
    if (const Cell* cell = language ? nullptr : target_.space.value(variant_, name))
        return cell->text;
    if (auto value = build_variable(name)) return value;
    if (name == "build_platform") return target_.build_platform().str();
    if (auto value = variable_in(target_.environment, name)) return value;
    if (has_unknowns() && comes_from_source(name)) return Unknowns::unset(std::string(name));
    return std::nullopt;
}

bool MetaNames::has_unknowns() const {
    return target_.inputs.is_bare() && Unknowns::current() != nullptr;
}

Value MetaNames::environ_dict() const {
    Value dict = Value::object([this](std::string_view name) { return variable(name); });
    if (has_unknowns()) {
        dict.as_dict()->if_absent = [](std::string_view name, Value otherwise) {
            return Unknowns::unset(std::string(name), std::move(otherwise));
        };
    }
    return dict;
}

Value MetaNames::os_with_unknowns() const {
    return Value::object([this](std::string_view name) -> std::optional<Value> {
        if (name == "environ") return environ_dict();
        if (name != "getenv") return selectors_.find("os")->as_dict()->get(std::string(name));
        return Value::function([this](const Arguments& given) {
            const std::string& wanted = given.text(0);
            if (auto value = variable(wanted)) return *value;
            const Value otherwise = given.get(1, "default", {});
            return otherwise.is_none() ? Unknowns::unset(wanted, otherwise) : otherwise;
        });
    });
}

std::optional<Value> MetaNames::find(std::string_view name) const {
    for (const auto& [known, made] : functions_) {
        if (known == name) return made;
    }
    if (auto value = function(name)) {
        if (value->as_function() != nullptr) functions_.emplace_back(name, *value);
        return value;
    }
    if (const Cell* cell = target_.space.value(variant_, name)) return cell->text;
    if (auto value = build_variable(name)) return value;
    if (auto value = selectors_.find(name)) return value;
    // conda-build gives Jinja every variable of the shell, and these are written in capitals.
    if (!has_unknowns() || name != to_upper(name)) return std::nullopt;
    const std::string text(name);
    return comes_from_source(name) ? Unknowns::unset(text)
                                   : Unknowns::unset(text, Value::Undefined{text});
}

}  // namespace varsolve
