#include "base/error.hpp"

#include <filesystem>
#include <new>

namespace varsolve {
namespace {

Error make_error(Exit exit, std::string rule, Label where, std::string message,
                 std::string advice) {
    Finding finding{
        .rule = std::move(rule), .message = std::move(message), .where = std::move(where)};
    if (!advice.empty()) finding.notes.push_back(std::move(advice));
    return {exit, std::move(finding)};
}

}  // namespace

Error invalid(std::string rule, Label where, std::string message, std::string advice) {
    return make_error(Exit::Failed, std::move(rule), std::move(where), std::move(message),
                      std::move(advice));
}

Error bad_call(std::string message, std::string advice, Label where) {
    return make_error(Exit::BadCall, "bad-call", std::move(where), std::move(message),
                      std::move(advice));
}

Error past_limit(Label where, std::string message) {
    return make_error(Exit::BadCall, "limit", std::move(where), std::move(message), {});
}

void check_limit(std::size_t size, std::size_t limit, std::string_view unit, Span where) {
    if (size <= limit) return;
    throw past_limit(where, fmt::format("{} passes the limit of {} {}", where.str(), limit, unit));
}

Error unsupported(Label where, std::string message) {
    return make_error(Exit::Unsupported, "unsupported", std::move(where), std::move(message),
                      "varsolve does not guess; rerender this feedstock with conda-smithy");
}

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return past_limit({}, "there is not enough memory");
    } catch (const std::filesystem::filesystem_error& error) {
        return bad_call(error.what());
    } catch (const std::exception& error) {
        return make_error(
            Exit::Bug, "internal-error", {}, std::string("varsolve has a bug: ") + error.what(),
            "your files are not at fault, and have not been judged; please report this");
    }
}

}  // namespace varsolve
