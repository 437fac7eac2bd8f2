#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace npcsim {

struct Interpreters;

/// The Lua interpreters that no scene is using. Interpreters reserve megabytes and remember nothing between calls, so a
/// scene only borrows them while it runs. A world then needs one set for each thread, and not one for each scene.
class InterpreterPool {
public:
    /// Null if none is free.
    std::shared_ptr<Interpreters> borrow() {
        const std::scoped_lock held(lock_);
        if (free_.empty()) return nullptr;
        std::shared_ptr<Interpreters> taken = std::move(free_.back());
        free_.pop_back();
        return taken;
    }

    void give_back(std::shared_ptr<Interpreters> interpreters) {
        const std::scoped_lock held(lock_);
        free_.push_back(std::move(interpreters));
    }

private:
    std::mutex lock_;
    std::vector<std::shared_ptr<Interpreters>> free_;
};

} // namespace npcsim
