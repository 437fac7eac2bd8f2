#include "core/trace.hpp"

namespace npcsim {

Tracer* tracer_of(Tracers& tracers, ActorId id) {
    const auto found = tracers.find(id);
    return found != tracers.end() ? &found->second : nullptr;
}

void Trace::add(Fact::Kind kind, const char* name, std::int64_t value) const {
    tracer_->facts.push_back({kind, name, value});
}

void Trace::add_setting(const std::string& row, const char* key, std::int64_t value) const {
    tracer_->facts.push_back({Fact::Kind::setting, row + '.' + key, value});
}

void Trace::line(Fact::Kind kind, std::string text) const { tracer_->facts.push_back({kind, std::move(text)}); }

void Trace::setting(std::string path) const { line(Fact::Kind::setting, std::move(path)); }

} // namespace npcsim
