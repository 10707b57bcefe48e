#pragma once

#include "edit/edit.hpp"
#include "smithy/matrix.hpp"
#include "smithy/variants/zip_table.hpp"
#include "solve/judge.hpp"

namespace varsolve {

/// Edits of variant files that keep their comments and selectors.

std::string indent_of(Span line);

/// The lines below a key that hold its value, without comments and blank lines.
std::vector<int> value_lines(Span key);

/// The line's comment, from its `#`, without any selector that comes first.
std::string_view remark_in(std::string_view line);

/// Removes the line, but for its remark.
TextEdit remove_line(const SourceFile& file, int line);

/// Removes the key's line and its values. Comments stay.
TextEdits remove_definition(Span key);

/// `content`, then the selector if there is one.
std::string with_selector(std::string content, std::string_view selector);

/// The line with its selector replaced by `selector`, or taken off if that is empty.
std::string reselected(Span line, std::string_view selector);

/// A short selector that holds on `platforms`, and on no other platform of the matrix.
/// Empty if that is all of them.
std::string selector_for(const Strings& platforms, const Matrix& matrix);

/// A value to add to a list, with the selector of its line.
struct NewValue {
    std::string text;
    std::string selector;
};

/// Adds values to the entry's list before position `place`.
TextEdits insert_values(const Entry& entry, std::size_t place, const std::vector<NewValue>& values);

/// Adds values below the file's definition of the key, or else defines it at the end.
TextEdits append_values(const SourceFile& file, const std::string& key, const Strings& values,
                        std::string_view selector);

/// Edits that make a zip whole.

/// The zip of `key` as it stands before `file`, which may be where the platform's render stopped.
ZipTable zip_before(const PlatformMatrix& platform, const SourceFile& file, const std::string& key);

/// For a key that a local file sets without the rest of its zip: repeats its one value for each
/// row, or else writes the other keys for the rows that it names.
Edits complete_override(const Matrix& matrix, const SourceFile& file, const std::string& key,
                        const Strings& platforms);

/// Brings the list of `key` in `file` to the length of those that are zipped with it: fills a gap,
/// or deletes a line that is there twice. `platforms` are those on which the lengths differ.
Edits even_column(const Matrix& matrix, const Strings& platforms, const SourceFile& file,
                  const std::string& key);

/// The ways to keep a migrator off `keys`: deleting the feedstock's copy, and applying a copy
/// without these keys. `blamed` is in the applied copy.
Edits migrator_withdrawals(const Matrix& matrix, Span blamed, const Strings& keys);

/// Makes conda-smithy apply the feedstock's copy, and not the pinning's.
Edit use_own_copy(const SourceFile& local);

/// Gives up a `use_local` copy: for the pinning's, or for none if the migration is finished.
Edit take_pinnings_copy(const MigratorChoice& choice);

/// Gives a migrator's rows a value of each key that is zipped with `beside`, and that the migrator
/// leaves out: from the pinning's copy of the migrator, or else from the pinning's config.
Edits add_missing_keys(const Matrix& matrix, const PlatformMatrix& platform, const SourceFile& file,
                       const std::string& beside);

/// For a row that cannot be built: another system in conda-forge.yml, another value for the blamed
/// key, or one migrator less. The row is from the first of `platforms`.
Edits validating_edits(const Matrix& matrix, const RuleSet& rules, const Row& row,
                       const Violation& violation, const Strings& platforms);

/// For a pin past its last supported version: pins the requirement in meta.yaml for this one CUDA,
/// or else lowers the config's own value.
Edits last_supported_edits(const Matrix& matrix, const Verdict& verdict,
                           const Violation& violation);

}  // namespace varsolve
