#pragma once

#include "lint/forge/written_settings.hpp"
#include "lint/linter.hpp"

namespace varsolve {

/// Something in conda-forge.yml that conda-smithy does not take as its author meant it.
struct UnheardSetting {
    std::string subject;
    Label where;
    std::string message;
    std::string advice;
    /// The edits that would have it heard, best first.
    std::vector<Slip> mends;
    /// Its severity if the first of them changes no job, and if it does.
    Severity harmless = Severity::Warning;
    Severity harmful = Severity::Error;
};

/// Reports it under the running rule. Where the render has failed at the same place, that failure
/// gets the advice and the edits instead.
Fault& report_unheard(Linter& linter, UnheardSetting unheard);

void offer_mends(const Linter& linter, Fault& fault, std::vector<Slip> mends);

/// A key that resembles others.
UnheardSetting misspelled_key_of(const WrittenSetting& written, std::string message);

/// One of the setting's `odd_values`.
UnheardSetting misspelled_value_of(const WrittenSetting& written, const YamlNode& value,
                                   std::string message);

/// For a place where the file is no YAML, or where YAML has folded lines into text: the changes of
/// one indent, dash or colon after which conda-smithy understands most of the file.
std::vector<Slip> layout_mends(const FilePtr& file, Span where);

}  // namespace varsolve
