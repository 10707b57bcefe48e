#include "edit/edit.hpp"

namespace varsolve {

Edits as_choices(Edits edits) {
    for (Edit& edit : edits) edit.chooses = true;
    return edits;
}

Edits as_guesses(Edits edits) {
    for (Edit& edit : edits) edit.is_guess = true;
    return edits;
}

Edit Slip::edit() const {
    return {.description = description,
            .changes = {apply_edits(*where.file, undo)},
            .where = {where, where.remark},
            .narrows = true,
            .undoes_slip = true,
            .is_guess = !is_certain};
}

bool touches(const std::vector<FileChange>& changes, Owner owner) {
    return std::ranges::any_of(changes, [&](const FileChange& change) {
        return change.before && change.before->owner() == owner;
    });
}

std::vector<FileChange> compose(std::vector<FileChange> first,
                                const std::vector<FileChange>& second) {
    for (const FileChange& change : second) {
        const auto earlier = std::ranges::find(first, change.before, &FileChange::after);
        if (change.before && earlier != first.end()) {
            earlier->after = change.after;
        } else {
            first.push_back(change);
        }
    }
    std::erase_if(first, [](const FileChange& change) {
        return change.before && change.after ? change.before->bytes() == change.after->bytes()
                                             : change.before == change.after;
    });
    return first;
}

}  // namespace varsolve
