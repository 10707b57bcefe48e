#include "base/error.hpp"

#include <filesystem>
#include <new>

#include "base/text.hpp"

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
    // Text copied from a web page brings it along, and no editor shows it.
    for (const int line : {where.line - 1, where.line}) {
        if (where.file && has_text(where.file->line(line), ":\xC2\xA0")) {
            advice = "line " + std::to_string(line) +
                     " has a no-break space after its colon: type a plain space there";
        }
    }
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
        return make_error(Exit::Unsupported, "internal-error", {}, error.what(),
                          "this is a bug in varsolve; please report it");
    }
}

}  // namespace varsolve
