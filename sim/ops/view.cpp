#include "ops/view.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/diff_report.hpp"
#include "ops/viewer/excerpt.hpp"
#include "ops/viewer/viewed_run.hpp"
#include "replay/explain/event_view.hpp"
#include "settings/numbers.hpp"

#include <deque>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::ops {
namespace {

constexpr std::size_t mailable_bytes = 20'000'000;
constexpr std::int64_t default_event_budget = 10'000'000;
constexpr std::int64_t max_events_for_a_browser = 40'000'000;

Value divergence_tree(const RunDiff& divergence) {
    constexpr std::size_t max_in_panel = 200;
    Value::List fields;
    for (const FieldDifference& one : divergence.fields) {
        if (fields.size() == max_in_panel) break;
        fields.emplace_back(Value::Object{{"scene", one.scene},
                                          {"id", id_value(one.id)},
                                          {"field", one.field},
                                          {"a", cell_text(one.a)},
                                          {"b", cell_text(one.b)}});
    }
    Value::List settings;
    for (const SettingDifference& one : divergence.settings) {
        if (settings.size() == max_in_panel) break;
        settings.emplace_back(Value::Object{{"key", one.key}, {"a", cell_text(one.a)}, {"b", cell_text(one.b)}});
    }
    return Value::Object{{"tick", divergence.tick.n},
                         {"only_length_differs", divergence.only_length_differs},
                         {"traced_actor", id_value(divergence.traced_actor)},
                         {"limitation", divergence.limitation},
                         {"fields", fields},
                         {"field_count", divergence.fields.size()},
                         {"settings", settings},
                         {"setting_count", divergence.settings.size()}};
}

/// The last parts of `path`, as many as it takes to tell it from `other`.
std::string distinct_name(const Path& path, const Path& other) {
    Path own = platform::full_path(path);
    Path others = platform::full_path(other);
    Path name = own.filename();
    while (own != others && own.filename() == others.filename()) {
        own = own.parent_path();
        others = others.parent_path();
        name = own.filename() / name;
    }
    return name.generic_string();
}

class ViewJob {
public:
    ViewJob(const ViewRequest& request, const Context& context) : request_(request), context_(context) {
        wanted_.scenes = request.scenes;
        open_recordings();
        check_scenes();
        read_window();
    }

    ViewResult write_page() {
        if (runs_.size() == 2) find_divergence();
        const Tick last = wanted_.last.value_or(end_);
        ExcerptChooser chooser(wanted_, wanted_.first.value_or(Tick{1}), last);
        for (ViewedRun& one : runs_) {
            one.fill_in_up_to(last, context_.world_options());
            chooser.add(one.in_full());
        }
        const auto [excerpt, page] = page_that_fits(chooser);
        write_files({{request_.page.path, page}}, context_.cancel);
        if (!left_out(excerpt).empty()) context_.note(left_out(excerpt));
        if (page.size() > mailable_bytes) context_.warn("the page is over 20 MB, and may be too large to mail");
        return {excerpt, tick_ms_, page.size()};
    }

private:
    void open_recordings() {
        for (const Path& path : request_.recordings) {
            const Recording& recording = runs_.emplace_back(path.string(), context_.cancel).original;
            if (recording.is_cut()) context_.warn(cut_notice(recording));
            end_ = std::max(end_, recording.last_tick());
            all_scenes_.insert(recording.schema().scenes.begin(), recording.schema().scenes.end());
        }
        const Recording& first = runs_.front().original;
        const Recording& second = runs_.back().original;
        tick_ms_ = first.tick_ms();
        if (second.tick_ms() != tick_ms_)
            throw InputError(
                fmt::format("{} has ticks of {} ms and {} of {} ms, so they cannot play in step. View each by itself.",
                            first.path().string(), tick_ms_, second.path().string(), second.tick_ms()));
    }

    void check_scenes() {
        std::set<std::string> seen;
        std::erase_if(wanted_.scenes, [&](const std::string& scene) { return !seen.insert(scene).second; });
        for (const std::string& scene : wanted_.scenes) {
            if (all_scenes_.contains(scene)) continue;
            const std::vector<std::string> known(all_scenes_.begin(), all_scenes_.end());
            throw InputError(fmt::format("{}: unknown scene '{}'. {}", request_.recordings[0].string(), scene,
                                         suggestion(scene, known)));
        }
    }

    void read_window() {
        const auto ticks_in = [&](const std::string& time, const char* option) {
            const std::optional<Millis> length = time == "0" ? Millis{} : parse_duration(time);
            if (!length)
                throw InputError(
                    fmt::format("{} must be a time with a unit, such as 90s or 1m30s, not '{}'", option, time));
            return Tick{capped_ticks(static_cast<std::uint64_t>(std::max<std::int64_t>(length->n / tick_ms_, 1)))};
        };
        if (!request_.from.empty()) wanted_.first = ticks_in(request_.from, "--from");
        if (!request_.to.empty()) wanted_.last = std::min(ticks_in(request_.to, "--to"), end_);
        if (wanted_.first > end_)
            throw InputError(
                fmt::format("--from {} is after the end, which is {}", request_.from, tick_text(end_, tick_ms_)));
        if (wanted_.last && wanted_.first > wanted_.last)
            throw InputError(fmt::format("--to {} is before --from {}", request_.to, request_.from));
    }

    void find_divergence() {
        const RunDiff divergence = diff_recordings(runs_[0].original, runs_[1].original);
        divergence_ = divergence_tree(divergence);
        wanted_.divergence = divergence.tick;
        for (const FieldDifference& field : divergence.fields) {
            if (field.id == divergence.traced_actor && wanted_.divergence_scene.empty())
                wanted_.divergence_scene = field.scene;
        }
        divergence_.add("scene", wanted_.divergence_scene);
    }

    /// A sentence that says what the page leaves out. Empty if the page has everything.
    [[nodiscard]] std::string left_out(const Excerpt& excerpt) const {
        constexpr std::size_t max_named = 4;
        const std::set<std::string> shown(excerpt.scenes.begin(), excerpt.scenes.end());
        std::vector<std::string> absent;
        std::ranges::set_difference(all_scenes_, shown, std::back_inserter(absent));
        std::vector<std::string> omissions;
        if (const std::size_t count = absent.size(); count > 0) {
            absent.resize(std::min(count, max_named));
            omissions.push_back(fmt::format("{} of {} scenes ({}{})", count, all_scenes_.size(),
                                            fmt::join(absent, ", "), count > max_named ? ", …" : ""));
        }
        if (excerpt.first.n > 1) omissions.push_back("all before " + tick_text(excerpt.first, tick_ms_));
        if (excerpt.last < end_) omissions.push_back("all after " + tick_text(excerpt.last, tick_ms_));
        if (omissions.empty()) return "";
        return fmt::format("This page leaves out {}. --scene, --from and --to pick another part.{}",
                           fmt::join(omissions, ", and "), divergence_outside(excerpt));
    }

    /// A sentence that says where the first divergence is. Empty unless the page leaves it out.
    [[nodiscard]] std::string divergence_outside(const Excerpt& excerpt) const {
        const Tick tick = wanted_.divergence;
        const std::string& scene = wanted_.divergence_scene;
        const bool has_scene = scene.empty() || std::ranges::find(excerpt.scenes, scene) != excerpt.scenes.end();
        if (!tick || (has_scene && tick >= excerpt.first && tick <= excerpt.last)) return "";
        return fmt::format(" The first divergence is outside this page, at {}{}.", tick_text(tick, tick_ms_),
                           scene.empty() ? "" : " in the scene " + scene);
    }

    std::string page_of(const Excerpt& excerpt) {
        std::deque<ViewerTracks> all_tracks;
        for (ViewedRun& one : runs_) all_tracks.emplace_back(one.in_full(), excerpt, runs_.size() == 2);
        if (all_tracks.size() == 2) mark_differences(all_tracks[0], all_tracks[1]);
        Value::List trees;
        for (std::size_t side = 0; side < all_tracks.size(); ++side) {
            trees.emplace_back(all_tracks[side].to_tree())
                .add("file", distinct_name(request_.recordings[side], request_.recordings[runs_.size() - 1 - side]))
                .add("last", runs_[side].original.last_tick().n);
        }
        Value data = Value::Object{
            {"tick_ms", tick_ms_},           {"first", excerpt.first.n},
            {"last", excerpt.last.n},        {"scenes", Value::List(excerpt.scenes.begin(), excerpt.scenes.end())},
            {"left_out", left_out(excerpt)}, {"divergence", divergence_}};
        return request_.page.render(data.add("runs", std::move(trees)));
    }

    // A page's size is only known once the page is made, so one that is too large is made again from a smaller excerpt.
    std::pair<Excerpt, std::string> page_that_fits(const ExcerptChooser& chooser) {
        Excerpt excerpt = chooser.choose(default_event_budget);
        if (chooser.weight_of(excerpt) > max_events_for_a_browser)
            throw InputError(fmt::format("that part has about {} events, too many for a browser. Pick fewer scenes, or "
                                         "a shorter time.",
                                         grouped(chooser.weight_of(excerpt))));
        // Each attempt aims at least a tenth lower than the last.
        constexpr int max_attempts = 20;
        for (int attempt = 1;; ++attempt) {
            std::string page = page_of(excerpt);
            const std::int64_t weight = chooser.weight_of(excerpt);
            const Excerpt less = chooser.choose(scale(weight, mailable_bytes / 10 * 9, std::ssize(page)));
            if (page.size() <= mailable_bytes || chooser.weight_of(less) >= weight || attempt == max_attempts)
                return {excerpt, std::move(page)};
            excerpt = less;
        }
    }

    const ViewRequest& request_;
    const Context& context_;
    ExcerptRequest wanted_;
    std::deque<ViewedRun> runs_;
    std::set<std::string> all_scenes_;
    Tick end_;
    std::int64_t tick_ms_ = 1;
    Value divergence_;
};

} // namespace

ViewResult view(const ViewRequest& request, const Context& context) {
    const Path& output = request.page.path;
    if (output.empty()) throw InputError("-o needs the name of the page, such as -o fight.html");
    if (output.extension() == ".npcr")
        throw InputError(
            fmt::format("{}: -o names the page to write, not a recording. Try -o fight.html.", output.string()));
    check_before_work({output}, request.recordings);
    return ViewJob(request, context).write_page();
}

} // namespace npcsim::ops
