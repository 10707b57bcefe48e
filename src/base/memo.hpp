#pragma once

#include <mutex>
#include <unordered_map>

#include "base/error.hpp"

namespace varsolve {

/// Values that are made once for each key, however many threads ask. A thread waits only for the
/// key that it asks for.
template <class Value>
class Memo {
public:
    /// An Error from `make` is kept too, and thrown to everyone who asks.
    template <class Make>
    const Value& get(const std::string& key, const Make& make) {
        Slot& slot = slot_of(key);
        const std::lock_guard lock(slot.mutex);
        if (slot.error) throw *slot.error;
        try {
            return slot.value ? *slot.value : slot.value.emplace(make());
        } catch (const Error& error) {
            slot.error = std::make_unique<Error>(error);
            throw;
        }
    }

    std::size_t size() const {
        const std::lock_guard lock(mutex_);
        return slots_.size();
    }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<Value> value;
        std::unique_ptr<Error> error;
    };

    Slot& slot_of(const std::string& key) {
        const std::lock_guard lock(mutex_);
        return slots_[key];
    }

    mutable std::mutex mutex_;
    std::unordered_map<std::string, Slot> slots_;
};

}  // namespace varsolve
