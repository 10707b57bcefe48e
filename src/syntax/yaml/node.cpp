#include "syntax/yaml/node.hpp"

namespace varsolve {

const YamlNode::Pair* YamlNode::find_pair(std::string_view key) const {
    const YamlNode* merged = nullptr;
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
        if (pair->key->text == key) return &*pair;
        if (pair->key->text == std::string_view("<<")) merged = pair->value.get();
    }
    if (merged == nullptr) return nullptr;
    for (const YamlNode* source : merged->as_list()) {
        if (const Pair* pair = source->find_pair(key)) return pair;
    }
    return nullptr;
}

const YamlNode* YamlNode::find(std::string_view key) const {
    const Pair* pair = find_pair(key);
    return pair != nullptr ? pair->value.get() : nullptr;
}

const YamlNode& YamlNode::operator[](std::string_view key) const {
    static const YamlNode null;
    const YamlNode* value = find(key);
    return value != nullptr ? *value : null;
}

std::vector<const YamlNode*> YamlNode::as_list() const {
    if (is_null()) return {};
    if (!is_sequence()) return {this};
    std::vector<const YamlNode*> list;
    list.reserve(items.size());
    for (const YamlPtr& item : items) list.push_back(item.get());
    return list;
}

bool YamlNode::truthy() const {
    if (!is_scalar()) return !items.empty() || !pairs.empty();
    return !text.empty() && (quoted || !is_one_of(to_lower(text), {"false", "no", "off", "0"}));
}

std::vector<YamlNode::Pair> YamlNode::merged_pairs() const {
    std::vector<Pair> all;
    for (const YamlNode* source : (*this)["<<"].as_list()) {
        const std::vector<Pair> weaker = source->merged_pairs();
        all.insert(all.begin(), weaker.begin(), weaker.end());
    }
    std::ranges::copy_if(pairs, std::back_inserter(all),
                         [](const Pair& pair) { return pair.key->text != "<<"; });
    return all;
}

void YamlNode::visit(const std::function<void(const YamlNode&)>& visitor) const {
    visitor(*this);
    for (const YamlPtr& item : items) item->visit(visitor);
    for (const Pair& pair : pairs) pair.value->visit(visitor);
}

std::string YamlNode::advice_or(std::string usual) const {
    const std::size_t at = span.text().find(kColonAndNoBreakSpace);
    if (quoted || !is_scalar() || at == std::string_view::npos) return usual;
    return no_break_space_advice(
        span.line + static_cast<int>(std::ranges::count(span.text().substr(0, at), '\n')));
}

std::string no_break_space_advice(int line) {
    return "line " + std::to_string(line) +
           " has a no-break space after its colon: type a plain space there";
}

}  // namespace varsolve
