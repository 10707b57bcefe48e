#include <nlohmann/json.hpp>

#include "report/jobs.hpp"
#include "report/json.hpp"
#include "report/solution.hpp"
#include "solve/variant_configs.hpp"

namespace varsolve {
namespace {

Json pruned_json(const Pruned& pruned) {
    return {{"platform", pruned.job.platform.str()},
            {"variant", variant_json(pruned.job)},
            {"rule", pruned.rule},
            {"reason", pruned.reason}};
}

Json lowered_json(const Lowered& lowered) {
    return {{"job", lowered.job},
            {"key", lowered.key},
            {"from", lowered.from},
            {"to", lowered.to},
            {"rule", lowered.rule},
            {"reason", lowered.reason},
            {"available", lowered.available ? Json(*lowered.available) : Json()}};
}

Json lost_json(const Lost& lost) {
    return {{"platform", lost.platform.str()}, {"key", lost.key}, {"value", lost.value.text}};
}

template <class Item>
Json solution_list(const std::vector<Item>& items, Json (*item_json)(const Item&)) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(item_json(item));
    return list;
}

}  // namespace

void add_solution_json(Json& json, const Solution& solution) {
    json["jobs"] = jobs_json(solution.jobs);
    json["pruned"] = solution_list(solution.pruned, pruned_json);
    json["lowered"] = solution_list(solution.lowered, lowered_json);
    json["lost"] = solution_list(solution.lost, lost_json);
}

std::string github_matrix_text(const Solution& solution, const Matrix& matrix) {
    Json include = jobs_json(solution.jobs);
    for (std::size_t index = 0; index < solution.jobs.size(); ++index) {
        for (const Job& config : variant_configs(solution.jobs[index], matrix)) {
            include[index]["configs"].push_back(config.name + ".yaml");
        }
    }
    return json_text({{"include", std::move(include)}}, true);
}

}  // namespace varsolve
