#pragma once

// The findings of a study in words, which the terminal and the HTML report share. `report` is the study's JSON.

#include "study/results.hpp"

#include <set>
#include <unordered_map>

namespace npcsim {

/// Where a boss is fought with other NPCs, a time to kill is shown for each type and not for all together.
bool is_time_to_kill_of_all(std::string_view metric);

/// The study's answer in one sentence. A comparison has one sentence for each tuning.
std::vector<std::string> answers_of(const Value& report);

/// How many runs were lost, and the commonest way. `losses` is that member of a report.
std::string answer_of_losses(const Value& losses);
/// What the first victim of a group of losses took and received in its last seconds. Empty if nobody died.
std::string last_seconds_text(const Value& group);
/// The statuses that the victim and its killer had in most runs of a group. Empty if there are none.
std::string statuses_text(const Value& group);

/// A sentence that says whether a stopping rule was met. Empty without a rule.
std::string stop_text(const Value& stop);

/// Picks the metrics of a batch or a tuning that are worth a row: the chosen ones first, and none that repeats another.
class KeyMetrics {
public:
    explicit KeyMetrics(const Results& results);

    [[nodiscard]] std::vector<const Value::Member*> of(const Value& metrics) const;

private:
    const Results& results_;
    bool has_boss_and_adds_;
    std::set<std::string> leading_;
};

/// Finds the members of a large object by name, without a search through them all.
class MemberIndex {
public:
    explicit MemberIndex(const Value& object);

    /// Returns a null value if there is no such member.
    const Value& operator[](std::string_view name) const;

private:
    std::unordered_map<std::string_view, const Value*> members_;
};

std::vector<std::string> swept_keys(const Value& report);

/// Says what a key's sensitivity leaves out, such as "leaves out 3 runs with no value". Empty if nothing.
std::string gaps_text(const Value& ranked);
/// Such as "no value in 3 runs". Empty for 0.
std::string missing_text(std::int64_t missing);
/// An estimate's interval, such as "4.1 to 4.5", or a dash if it has none.
std::string interval_text(const Value& estimate);
/// A number with its sign, such as "+4.5" or "-2".
std::string signed_text(const Value& number);
/// A share as "+4.5%". Empty for null.
std::string change_text(const Value& change);

} // namespace npcsim
