#include "smithy/jobs/job_file.hpp"

#include <doctest/doctest.h>

#include <random>

#include "support/table.hpp"

namespace varsolve::testing {

TEST_CASE("a job file quotes the values that conda-smithy quotes") {
    check_table(R"(
        3.10              => '3.10'
        12                => '12'
        1_000             => '1_000'
        0x1f              => '0x1f'
        1:30              => '1:30'
        2021-02-26        => '2021-02-26'
        True              => 'True'
        no                => 'no'
        null              => 'null'
        *_cpython         => '*_cpython'
        >=1.2             => '>=1.2'
        a: b              => 'a: b'
        a #b              => 'a #b'
        'a'               => '''a'''
        2.8.4.1           => 2.8.4.1
        1e3               => 1e3
        09                => 09
        None              => None
        3.12.* *_cpython  => 3.12.* *_cpython
        <2                => <2
        -O2 -g            => -O2 -g
        example/cuda:11.0 => example/cuda:11.0
        a,b it's          => a,b it's
    )",
                [](const std::string& text) { return scalar_text(text); });
    CHECK(scalar_text("") == "''");
    const std::string word(40, 'x');
    CHECK(scalar_text(word + " " + word + " y") == word + " " + word + "\n  y");
}

TEST_CASE("a job file has sorted keys, zips and run pins") {
    const Job job{.values = {{"zlib", {{"1.3"}}}, {"CC", {{"a"}, {"b"}}}},
                  .zip_keys = {{"CC", "zlib"}},
                  .pin_run_as_build = {{"python", {{"max_pin", "x.x"}, {"min_pin", "x"}}}}};
    CHECK(job_file_text(job) ==
          "CC:\n- a\n- b\npin_run_as_build:\n  python:\n    min_pin: x\n    max_pin: x.x\n"
          "zip_keys:\n- - CC\n  - zlib\nzlib:\n- '1.3'\n");
}

TEST_CASE("any printable value is read back from its job file as it was") {
    const std::string_view characters = "a1.  -:#'\"*[]{},&!|>%@?~_";
    std::mt19937 random(1);
    for (int round = 0; round < 1000; ++round) {
        std::string value(round % 10 == 0 ? 200 : random() % 5, ' ');
        for (char& c : value) c = characters[random() % characters.size()];
        const FilePtr file =
            SourceFile::make("linux_64_.yaml", job_file_text({.values = {{"key", {{value}}}}}));
        INFO(file->text());
        CHECK(result_or_failure([&] {
                  return join(texts(parse_job_file(*file).values.at("key")), "\n");
              }) == value);
    }
}

}  // namespace varsolve::testing
