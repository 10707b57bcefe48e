#include "index/solv_pool.hpp"

#define LIBSOLV_SOLVABLE_PREPEND_DEP
#include <solv/evr.h>
#include <solv/pool.h>
#include <solv/repo.h>
#include <solv/solver.h>

#include "base/text.hpp"

namespace varsolve {

void SolvPool::Free::operator()(s_Pool* pool) const { pool_free(pool); }

SolvPool::SolvPool() : pool_(pool_create()), repo_(repo_create(pool_.get(), "")) {
    pool_setnamespacecallback(pool_.get(), &providers, this);
}

SolvPool::Item SolvPool::add() {
    const Item item = repo_add_solvable(repo_);
    // No item provides this name, so libsolv derives no rule from it.
    Solvable* solvable = pool_id2solvable(pool_.get(), item);
    solvable->name = SOLVABLE_NAME;
    solvable->evr = ID_EMPTY;
    solvable->arch = ARCH_NOARCH;
    alone_.resize(item + 1);
    return item;
}

void SolvPool::require_all(Item item, const Items& needed) {
    Offset& list = pool_id2solvable(pool_.get(), item)->dep_requires;
    for (const Item other : needed) {
        if (alone_[other] == 0) alone_[other] = dependency_on({other});
        list = repo_addid(repo_, list, alone_[other]);
    }
}

void SolvPool::require_any(Item item, const Items& choices) {
    Offset& list = pool_id2solvable(pool_.get(), item)->dep_requires;
    list = repo_addid(repo_, list, dependency_on(choices));
}

void SolvPool::exclude(Item item, const Items& others) {
    if (others.empty()) return;
    Offset& list = pool_id2solvable(pool_.get(), item)->dep_conflicts;
    list = repo_addid(repo_, list, dependency_on(others));
}

int SolvPool::dependency_on(const Items& items) {
    const int start = static_cast<int>(lists_.size());
    append(lists_, items);
    lists_.push_back(0);
    return pool_rel2id(pool_.get(), SOLVABLE_NAME, start, REL_NAMESPACE, 1);
}

int SolvPool::providers(s_Pool* pool, void* self, int, int list) {
    Item* items = &static_cast<SolvPool*>(self)->lists_[list];
    int count = 0;
    while (items[count] != 0) ++count;
    // An empty list would be offset 1, which from this callback means "always provided".
    return count == 0 ? 0 : pool_ids2whatprovides(pool, items, count);
}

bool SolvPool::can_install(Item item) {
    pool_createwhatprovides(pool_.get());
    const std::unique_ptr<Solver, decltype(&solver_free)> solver(solver_create(pool_.get()),
                                                                 &solver_free);
    solver_set_flag(solver.get(), SOLVER_FLAG_IGNORE_RECOMMENDED, 1);
    Queue job;
    queue_init(&job);
    queue_push2(&job, SOLVER_INSTALL | SOLVER_SOLVABLE, item);
    const int problems = solver_solve(solver.get(), &job);
    queue_free(&job);
    installed_.assign(alone_.size(), false);
    for (Item each = 0; problems == 0 && each < std::ssize(alone_); ++each)
        installed_[each] = solver_get_decisionlevel(solver.get(), each) > 0;
    return problems == 0;
}

int compare_debian_versions(const char* left, const char* right) {
    static const std::unique_ptr<Pool, decltype(&pool_free)> pool = [] {
        std::unique_ptr<Pool, decltype(&pool_free)> made(pool_create(), &pool_free);
        pool_setdisttype(made.get(), DISTTYPE_DEB);
        return made;
    }();
    return pool_evrcmp_str(pool.get(), left, right, EVRCMP_COMPARE);
}

}  // namespace varsolve
