#include "feedstock/tree.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "support/small_feedstock.hpp"

namespace varsolve {
namespace {

TEST_CASE("a git tree holds a folder as it was committed") {
    const testing::Scratch repository(
        {{"top", "outside"}, {"sub/a b.yaml", "old"}, {"sub/dir/x", "1"}, {"sub/dir/y", "2"}});
    fs::create_symlink("dir", repository / "sub/link");
    fs::create_symlink("../top", repository / "sub/out");
    fs::create_symlink("loop", repository / "sub/loop");
    testing::run_git(repository.path(), "init -q");
    testing::run_git(repository.path(), "add .");
    testing::run_git(repository.path(), "commit -qm first");
    repository.write({{"sub/a b.yaml", "new"}, {"sub/later", ""}});

    const auto tree = git_tree(repository / "sub", "HEAD");
    CHECK(tree->read("a b.yaml")->text() == "old");
    CHECK(tree->read("later") == nullptr);
    CHECK(tree->list("") == Strings{"a b.yaml", "dir/", "link", "loop", "out"});
    CHECK(tree->list("link") == Strings{"x", "y"});
    CHECK(tree->read("link/y")->text() == "2");
    CHECK_THROWS_AS(tree->read("out"), Error);
    CHECK_THROWS_AS(tree->read("loop"), Error);
    CHECK_THROWS_AS(tree->read("../top"), Error);
    for (const char* revision : {"absent", "--help", "HEAD; true"}) {
        CHECK_THROWS_AS(git_tree(repository / "sub", revision), Error);
    }
}

}  // namespace
}  // namespace varsolve
