#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace varsolve {

/// A sorted map whose copies share their entries. A copy costs nothing, and a change to one copy
/// costs a path through the tree, which is an AA tree.
template <class Value>
class SharedMap {
public:
    /// Null if the map lacks the key.
    const Value* find(std::string_view key) const {
        for (const Node* node = root_.get(); node != nullptr;) {
            const int order = compare(key, node->item->first);
            if (order == 0) return &node->item->second;
            node = (order < 0 ? node->left : node->right).get();
        }
        return nullptr;
    }

    bool contains(std::string_view key) const { return find(key) != nullptr; }

    void set(std::string key, Value value) {
        insert(root_, std::make_shared<const Item>(std::move(key), std::move(value)));
    }

    /// Calls `visitor(key, value)` in the order of the keys.
    template <class Visitor>
    void visit(const Visitor& visitor) const {
        visit_below(root_.get(), visitor);
    }

private:
    using Item = std::pair<std::string, Value>;
    struct Node {
        std::shared_ptr<const Item> item;
        std::shared_ptr<Node> left;
        std::shared_ptr<Node> right;
        int level = 1;
    };
    using NodePtr = std::shared_ptr<Node>;

    /// Keys are short, and mostly differ sooner than a call of memcmp would be made.
    static int compare(std::string_view left, std::string_view right) {
        const auto [one, other] = std::ranges::mismatch(left, right);
        if (one == left.end()) return other == right.end() ? 0 : -1;
        if (other == right.end()) return 1;
        return static_cast<unsigned char>(*one) - static_cast<unsigned char>(*other);
    }

    /// The node, made this map's own so that it may be changed.
    static Node& own(NodePtr& node) {
        if (node.use_count() > 1) node = std::make_shared<Node>(*node);
        return *node;
    }

    /// Puts the child at `side` in its parent's place.
    static void rotate(NodePtr& parent, NodePtr Node::*side, NodePtr Node::*other_side) {
        NodePtr child = std::move(own(parent).*side);
        (*parent).*side = std::move(own(child).*other_side);
        (*child).*other_side = std::move(parent);
        parent = std::move(child);
    }

    static void insert(NodePtr& place, std::shared_ptr<const Item> item) {
        if (!place) {
            place = std::make_shared<Node>(Node{std::move(item), nullptr, nullptr});
            return;
        }
        Node& node = own(place);
        const int order = compare(item->first, node.item->first);
        if (order == 0) {
            node.item = std::move(item);
            return;
        }
        insert(order < 0 ? node.left : node.right, std::move(item));
        if (node.left && node.left->level == node.level) rotate(place, &Node::left, &Node::right);
        if (place->right && place->right->right && place->right->right->level == place->level) {
            rotate(place, &Node::right, &Node::left);
            ++place->level;
        }
    }

    template <class Visitor>
    static void visit_below(const Node* node, const Visitor& visitor) {
        for (; node != nullptr; node = node->right.get()) {
            visit_below(node->left.get(), visitor);
            visitor(node->item->first, node->item->second);
        }
    }

    NodePtr root_;
};

}  // namespace varsolve
