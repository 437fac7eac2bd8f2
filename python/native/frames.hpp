#pragma once

// The events of a run, and its actors' fields over time, as columns. A run keeps neither. Runs are deterministic, so
// each table is collected by simulating the run again.

#include "columns.hpp"
#include "ops/context.hpp"
#include "options.hpp"
#include "replay/history.hpp"

namespace npcsim::python {

struct FinishedRun {
    std::shared_ptr<const History> history;
    Tick last;
};

/// A table with a column for each member of the events, as `--events` names them, and one for `time_ms`.
class EventColumns {
public:
    EventColumns();
    /// Adds the columns of this kind now, so that they are there even if it never happens.
    void expect(EventKind kind);
    void add(const Event& event, const Content& content, const ScenePlan& scene);
    py::dict take() { return columns_.take(); }

private:
    Columns columns_;
};

/// Takes the options `kind`, `id`, `start` and `end`.
MakeResult events_of(const FinishedRun& run, const Options& options, const ops::Context& context);
/// Takes the options `fields`, `id`, `type`, `every`, `start` and `end`.
MakeResult history_of(const FinishedRun& run, const Options& options, const ops::Context& context);

} // namespace npcsim::python
