#pragma once

#include "metrics/readings.hpp"

#include <memory>
#include <optional>
#include <unordered_map>

namespace npcsim {

/// The metrics of a variant, in order and indexed by name. Copies share one list, since the thousands of points of a
/// sweep nearly always have the same metrics.
class MetricList {
public:
    MetricList() : MetricList(std::vector<MetricInfo>()) {}
    explicit MetricList(std::vector<MetricInfo> infos) {
        auto data = std::make_shared<Data>();
        data->infos = std::move(infos);
        for (std::size_t i = 0; i < data->infos.size(); ++i) data->indices.emplace(data->infos[i].name, i);
        data_ = std::move(data);
    }

    /// This list if it has the same metrics as `infos`, and otherwise a new one.
    [[nodiscard]] MetricList shared_with(const std::vector<MetricInfo>& infos) const {
        return infos == data_->infos ? *this : MetricList(infos);
    }

    [[nodiscard]] const std::vector<MetricInfo>& infos() const { return data_->infos; }
    [[nodiscard]] std::size_t size() const { return data_->infos.size(); }
    [[nodiscard]] const MetricInfo& operator[](std::size_t index) const { return data_->infos[index]; }
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        const auto found = data_->indices.find(name);
        return found != data_->indices.end() ? std::optional(found->second) : std::nullopt;
    }

    bool operator==(const MetricList& other) const { return data_ == other.data_ || infos() == other.infos(); }

private:
    struct Data {
        std::vector<MetricInfo> infos;
        std::unordered_map<std::string_view, std::size_t> indices;
    };

    std::shared_ptr<const Data> data_;
};

} // namespace npcsim
