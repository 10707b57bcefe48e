#include <doctest/doctest.h>
#include <fmt/core.h>

#include "smithy/variants/live_migrators.hpp"
#include "support/cases.hpp"
#include "support/table.hpp"

namespace varsolve::testing {
namespace {

/// The final values of the keys a, b and c on linux-64, each with its file and line.
std::string final_values(Inputs inputs) {
    inputs.platforms = {{"linux", "64"}};
    const Matrix matrix = render_variants(inputs);
    const PlatformMatrix& platform = matrix.platforms.at(0);
    if (platform.failure) throw Error(*platform.failure);
    Strings parts;
    for (const char* key : {"a", "b", "c"}) {
        const Entry* entry = platform.space->spec().find(key);
        if (entry == nullptr) continue;
        parts.push_back(std::string(key) + ":");
        for (const Cell& cell : entry->values)
            parts.push_back(
                fmt::format("{}@{}{}", cell.text, cell.span.file->name(), cell.span.line));
    }
    return join(parts, " ");
}

/// `files` is NAME=TEXT, with | between two: p is the pinning, l the recipe's config, x one from
/// -m, and any other a migrator. In a text, ; ends a line.
std::string layered(const std::string& files) {
    Inputs inputs;
    for (const std::string_view part : split(files, '|')) {
        const std::string name(trim(part).substr(0, 1));
        const std::string lines = replace_all(trim(part).substr(2), ";", ",\n");
        const FilePtr file = SourceFile::make(name, "{" + lines + "}\n");
        if (name == "p") {
            inputs.pinning = std::make_shared<Pinning>(Pinning{.config = file});
        } else if (name == "l") {
            inputs.local_config = file;
        } else {
            (name == "x" ? inputs.extra_configs : inputs.migrators).push_back(file);
        }
    }
    return final_values(inputs);
}

/// The same over a pinning that zips a with b.
std::string layered_on_zip(const std::string& files) {
    return layered("p=a: [1, 2]; b: [q, r]; zip_keys: [[a, b]] | " + files);
}

TEST_CASE("a later config replaces a key, or extends it") {
    check_table(R"(
        p=a: [1, 2]; b: 3.10 | l=a: [3]                => a: 3@l1 b: 3.10@p2
        p=a: [1] | l=a: [2]; b: [2] | x=a: [3]         => a: 3@x1 b: 2@l2
        p=a: [1] | l=a: [2]; a: [3]                    => a: 3@l2
        p=a: [1] | l=a: []                             => a: 1@p1
        p=a: [1]; extend_keys: [a] | l=a: [1, 2]       => a: 1@p1 2@l1
        p=a: [1] | l=b: [1]; c-d: [1]                  => exit 1 invalid-key-name at l:2
        p=a: [1] | l=a: [1]; zip_keys: [[a, b]]        => exit 1 zip-key-missing at l:2
    )",
                layered);
}

TEST_CASE("a config overrides a zip whole, or a column of the same length") {
    check_table(R"(
        l=a: [3]; b: [s]                               => a: 3@l1 b: s@l2
        l=b: [s, t]                                    => a: 1@p1 2@p1 b: s@l1 t@l1
        l=a: [2]                                       => a: 1@p1 2@p1 b: q@p2 r@p2
        l=a: [3]                                       => exit 1 partial-zip-override at l:1
        l=a: [3, 4]; b: [s]                            => exit 1 zip-length-mismatch at l:2
        l=b: [s, t]; c: [1, 2]; zip_keys: [[b, c]]     => exit 1 overlapping-zip-groups at l:3
    )",
                layered_on_zip);
}

TEST_CASE("a migrator keeps the higher value at each position, or the highest of its ordering") {
    check_table(R"(
        p=a: [1.9, 3] | m=a: [1.10, 2]                 => a: 1.10@m1 3@p1
        p=a: [1] | m=a: [0, 5]; b: [7]                 => a: 1@p1 5@m1 b: 7@m2
        p=a: [1] | l=a: [2, 4] | m=a: [3]              => a: 3@m1 4@l1
        p=a: [2] | m=a: [1]; __migrator: {ordering: {a: [2, 1]}}       => a: 1@m1
        p=a: [q, r] | m=a: [s]; __migrator: {ordering: {a: [q, r, s]}} => a: r@p1 s@m1
        p=a: [q] | m=a: [s]; __migrator: {ordering: {a: [r, s]}}       => exit 1 ordering-misses-value at m:2
        p=a: [q, q, q] | m=a: [r]; __migrator: {ordering: {a: [q, r]}} => exit 1 ambiguous-ordering at m:2
    )",
                layered);
}

TEST_CASE("migrators apply in the order of their timestamps, not of their names") {
    const std::string files =
        "p=a: [2] | m=a: [3]; migrator_ts: 10 | n=a: [1]; __migrator: {ordering: {a: [3, 2, 1]}}; ";
    CHECK(layered(files + "migrator_ts: 9") == "a: 3@m1");
    CHECK(layered(files + "migrator_ts: 10.5") == "a: 1@n1");
}

TEST_CASE("a migrator merges, adds and removes the rows of a zip") {
    check_table(R"(
        m=a: [3]                                                               => a: 3@m1 2@p1 b: q@p2 r@p2
        m=a: [1, 2, 3]                                                         => exit 1 zip-length-mismatch at p:2
        m=a: [0, 3]; b: [s, t]; __migrator: {primary_key: a}                   => a: 1@p1 3@m1 b: q@p2 t@m2
        m=a: [1.5]; b: [s]; __migrator: {operation: key_add, primary_key: a}   => a: 1@p1 1.5@m1 2@p1 b: q@p2 s@m2 r@p2
        m=a: [2]; b: [r]; __migrator: {operation: key_add, primary_key: a}     => a: 1@p1 2@p1 b: q@p2 r@p2
        m=a: [2]; b: [s]; __migrator: {operation: key_add, primary_key: a}     => a: 1@p1 2@p1 2@m1 b: q@p2 r@p2 s@m2
        m=a: [3]; b: [s]; __migrator: {operation: key_add, primary_key: a, ordering: {a: [3, 2, 1]}} => a: 3@m1 2@p1 1@p1 b: s@m2 r@p2 q@p2
        m=a: [3]; __migrator: {operation: key_add, primary_key: a}             => exit 1 migrator-missing-key at m:1
        m=a: [3, 4]; b: [s]; __migrator: {operation: key_add, primary_key: a}  => exit 1 zip-length-mismatch at m:2
        m=c: [3]; __migrator: {operation: key_add, primary_key: c}             => exit 1 migrator-unknown-key at m:2
        m=a: [1]; __migrator: {operation: key_remove, primary_key: a}          => a: 2@p1 b: r@p2
        m=a: [9]; __migrator: {operation: key_remove, primary_key: a}          => a: 1@p1 2@p1 b: q@p2 r@p2
        m=a: [1, 2]; __migrator: {operation: key_remove, primary_key: a}       => exit 1 invalid-migrator at m:1
        m=a: [1]; __migrator: {operation: key_drop, primary_key: a}            => exit 1 invalid-migrator at m:2
        l=c: [u] | m=a: [3]; b: [s]; c: [v]; __migrator: {operation: key_add, primary_key: a, additional_zip_keys: [c]} => a: 1@p1 2@p1 3@m1 b: q@p2 r@p2 s@m2 c: u@l1 u@l1 v@m3
    )",
                layered_on_zip);
}

TEST_CASE("a value's line is its own, whatever selectors remove above it") {
    Inputs inputs;
    inputs.local_config =
        SourceFile::make("l", "# note\na:\n- 1  # [win]\n- 2  # [linux]\n\n- 3\n");
    CHECK(final_values(inputs) == "a: 2@l4 3@l6");
}

TEST_CASE("the pinning's copy of a migrator replaces the feedstock's, and a finished one goes") {
    check_table(R"(
        m.yaml migrator_ts: 1\n__migrator: {migration_number: 1}                  => pinning
        m.yaml migrator_ts: 1\n__migrator: {migration_number: 2}                  => feedstock
        m.yaml migrator_ts: 1\n__migrator: {migration_number: 1, use_local: true} => feedstock
        m.yaml migrator_ts: 2\n__migrator: {migration_number: 1}                  => neither
        n.yaml migrator_ts: 1\n__migrator: {migration_number: 1}                  => neither
        n.yaml migrator_ts: 1\n__migrator: {use_local: true}                      => feedstock
    )",
                [](const std::string& row) {
                    const Inputs inputs = inputs_from(
                        {{"conda-forge.yml", ""},
                         {"recipe/meta.yaml", ""},
                         {".ci_support/migrations/" + row.substr(0, 6), row.substr(7)},
                         {"pinning/conda_build_config.yaml", ""},
                         {"pinning/migrations/m.yaml",
                          "migrator_ts: 1\n__migrator: {migration_number: 1}\na: 2\n"}});
                    const MigratorChoice choice = choose_migrators(inputs).at(0);
                    if (!choice.applied) return "neither";
                    return choice.applied == choice.local ? "feedstock" : "pinning";
                });
}

}  // namespace
}  // namespace varsolve::testing
