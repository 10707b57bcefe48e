#include "solve/environments/resolution.hpp"

namespace varsolve {

std::string_view to_string(ResolvedJob::Status status) {
    if (status == ResolvedJob::Status::Solves) return "solves";
    return status == ResolvedJob::Status::Fails ? "fails" : "unknown";
}

std::size_t Resolution::count(ResolvedJob::Status status) const {
    return std::ranges::count(jobs, status, &ResolvedJob::status);
}

Exit Resolution::exit() const {
    if (count(ResolvedJob::Status::Fails) > 0) return Exit::Failed;
    return count(ResolvedJob::Status::Unknown) > 0 ? Exit::Unsupported : Exit::Fine;
}

}  // namespace varsolve
