#pragma once

#include <memory>
#include <vector>

struct s_Pool;
struct s_Repo;

namespace varsolve {

/// A libsolv pool of nameless items that need and exclude each other. Debian builds libsolv without
/// its conda support, so versions are matched before they get here.
class SolvPool {
public:
    using Item = int;
    using Items = std::vector<Item>;

    SolvPool();
    SolvPool(const SolvPool&) = delete;

    Item add();
    /// `item` needs every one of `needed`. Like the next two, it is for one call an item.
    void require_all(Item item, const Items& needed);
    /// `item` needs one of `choices`, which the solver tries in order of creation.
    void require_any(Item item, const Items& choices);
    void exclude(Item item, const Items& others);

    bool can_install(Item item);
    /// Whether the solution that can_install found has the item.
    bool is_installed(Item item) const { return installed_[item]; }

private:
    struct Free {
        void operator()(s_Pool* pool) const;
    };

    /// The libsolv dependency that the items of `items` provide.
    int dependency_on(const Items& items);
    static int providers(s_Pool* pool, void* self, int, int list);

    std::unique_ptr<s_Pool, Free> pool_;
    s_Repo* repo_;
    /// The lists behind dependencies, one after another, each ended by 0.
    Items lists_;
    /// For each item, the dependency on it alone, or 0.
    std::vector<int> alone_;
    std::vector<bool> installed_;
};

/// Debian's order of versions: negative, zero or positive.
int compare_debian_versions(const char* left, const char* right);

}  // namespace varsolve
