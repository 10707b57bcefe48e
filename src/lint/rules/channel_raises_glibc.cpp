#include "lint/registry.hpp"

namespace varsolve::rules::channel_raises_glibc {

extern const Rule rule{.name = "channel-raises-glibc",
                       .severity = Severity::Note,
                       .summary = "A host package needs a newer glibc than the job builds for.",
                       .page = R"(
This needs `--channel`. The job builds, since its image is new enough, but its package will not
install on the system that it targets. For example, cuDNN 9.7 needs glibc 2.28, and the job targets
2.17 on AlmaLinux 9. Raise `c_stdlib_version`, or pin an older release.)",
                       .check = check_channels};

}  // namespace varsolve::rules::channel_raises_glibc
