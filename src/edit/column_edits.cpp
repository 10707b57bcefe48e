#include "edit/proposals.hpp"

#include <set>

#include "smithy/jobs/committed.hpp"
#include "solve/facts.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

/// What one source says that the key's value is in each row; empty where it does not say.
using Witness = Strings;

/// A column that is too short or too long for its zip.
class Column {
public:
    Column(const Matrix& matrix, const Strings& platforms, const ConfigFile& config,
           const Entry& entry)
        : matrix_(matrix),
          platform_(*matrix.find(platforms.front())),
          platforms_(platforms),
          file_(*config.source),
          entry_(entry),
          key_(entry.key),
          before_(zip_before(platform_, file_, key_)) {
        Strings keys = before_.keys;
        for (const ZipGroup& group : config.zip_groups) {
            if (group.has(key_)) keys = texts(group.keys);
        }
        for (const Cell& more : config.migrator.additional_zip_keys) add_once(keys, more.text);
        std::erase(keys, key_);
        others_ = ZipTable(config, keys);
    }

    Edits edits() const {
        if (others_.rows.empty() || others_.rows.size() == entry_.values.size()) return {};
        if (others_.rows.size() < entry_.values.size()) return deletions();
        Edits edits;
        for (const Witness& witness :
             {committed(), pinnings_copy(), image_tags(true), image_tags(false)}) {
            if (edits.empty()) edits = filled_from(witness);
        }
        if (!edits.empty()) return edits;
        // A config that repeats the pinning's rows does so to change one of them.
        edits = filled_from(paired_in(before_.rows));
        append(edits, retagged_image());
        append(edits, insertions(entry_.values.size(), Strings(gap(), entry_.values.back().text)));
        return as_guesses(std::move(edits));
    }

private:
    std::size_t gap() const { return others_.rows.size() - entry_.values.size(); }

    /// The value that the known rows have beside those of each of the other columns' rows.
    Witness paired_in(const std::vector<Row>& known) const {
        Witness witness;
        for (const Row& row : others_.rows) {
            std::set<std::string> values;
            for (const Row& other : known) {
                const auto is_shared = [&](const auto& pair) { return other.contains(pair.first); };
                const auto differs = [&](const auto& pair) {
                    return is_shared(pair) && other.text(pair.first) != pair.second->text;
                };
                if (other.contains(key_) && std::ranges::any_of(row, is_shared) &&
                    std::ranges::none_of(row, differs))
                    values.insert(other.text(key_));
            }
            witness.push_back(values.size() == 1 ? *values.begin() : "");
        }
        return witness;
    }

    Witness committed() const {
        std::vector<Row> rows;
        for (const Job* job : CommittedJobs(matrix_.inputs).jobs) {
            if (job->platform != platform_.platform) continue;
            Row& row = rows.emplace_back();
            for (const auto& [key, cells] : job->values) {
                if (cells.size() == 1) row[key] = cells.data();
            }
        }
        return paired_in(rows);
    }

    Witness pinnings_copy() const {
        const MigratorChoice* choice = matrix_.choice_of(&file_);
        if (choice == nullptr || !choice->global || choice->global.get() == &file_) return {};
        const ConfigPtr copy = matrix_.config_on(platform_, *choice->global);
        if (!copy) return {};
        Strings keys = others_.keys;
        keys.push_back(key_);
        return paired_in(ZipTable(*copy, keys).rows);
    }

    /// An image for CUDA has the version for its tag. The CPU row may have the pinning's image.
    Witness image_tags(bool with_cpu) const {
        const Row* cpu = with_cpu ? before_.find(kCudaKey, "None") : nullptr;
        const Cell* cpu_image = cpu != nullptr ? cpu->cell("docker_image") : nullptr;
        Witness witness;
        for (const Row& row : others_.rows) {
            std::string& value = witness.emplace_back();
            if (key_ == kCudaKey && row.contains("docker_image")) {
                const std::string& image = row.text("docker_image");
                const std::string tag = image.substr(image.rfind(':') + 1);
                if (has_text(image, "cuda") && is_version(tag)) value = tag;
                if (cpu_image != nullptr && cpu_image->text == image) value = "None";
            } else if (key_ == "docker_image" && row.contains(kCudaKey)) {
                if (cpu_image != nullptr && row.has(kCudaKey, "None")) value = cpu_image->text;
                const auto has_tag = [&](const Cell& cell) {
                    return cell.text.ends_with(":" + row.text(kCudaKey));
                };
                for (const Cells& images : {before_.distinct(key_), entry_.values}) {
                    if (const auto found = std::ranges::find_if(images, has_tag);
                        found != images.end())
                        value = found->text;
                }
            }
        }
        return witness;
    }

    /// For the first CUDA that no image has for its tag, a neighbour's image with that tag.
    Edits retagged_image() const {
        for (std::size_t place = 0;
             key_ == "docker_image" && gap() == 1 && place < others_.rows.size(); ++place) {
            const Cell* cuda = others_.rows[place].cell(kCudaKey);
            if (cuda == nullptr || !is_version(cuda->text) ||
                (place < entry_.values.size() &&
                 entry_.values[place].text.ends_with(":" + cuda->text)))
                continue;
            const std::string& near = entry_.values[std::min(place, entry_.values.size() - 1)].text;
            if (!has_text(near, "cuda:")) break;
            return insertions(place, {near.substr(0, near.rfind(':') + 1) + cuda->text});
        }
        return {};
    }

    /// Nothing unless the witness knows the missing values, and agrees with all that are there.
    Edits filled_from(const Witness& witness) const {
        if (witness.empty()) return {};
        const Strings own = texts(entry_.values);
        std::map<Strings, std::size_t> columns;
        for (std::size_t place = 0; place <= std::min(own.size(), kMostPlaces); ++place) {
            Strings column = own;
            const auto first = witness.begin() + static_cast<std::ptrdiff_t>(place);
            column.insert(column.begin() + static_cast<std::ptrdiff_t>(place), first,
                          first + static_cast<std::ptrdiff_t>(gap()));
            // Where it is silent, a value that it knows from another row has slid.
            const auto agrees = [&](const std::string& value, const std::string& said) {
                return !value.empty() && (said.empty() ? !contains(witness, value) : said == value);
            };
            if (std::ranges::equal(column, witness, agrees)) columns[column] = place;
        }
        if (columns.size() != 1) return {};
        const auto& [column, place] = *columns.begin();
        const auto first = column.begin() + static_cast<std::ptrdiff_t>(place);
        return insertions(place, {first, first + static_cast<std::ptrdiff_t>(gap())});
    }

    /// The same lines under each selector that may be theirs.
    Edits insertions(std::size_t place, const Strings& values) const {
        Strings selectors;
        for (const auto& [key, cell] : others_.rows[place])
            add_once(selectors, selector_of(cell->span));
        add_once(selectors, selector_for(platforms_, matrix_));
        Edits edits;
        for (const std::string& selector : selectors) {
            std::vector<NewValue> added;
            for (const std::string& value : values) added.push_back({value, selector});
            edits.push_back(
                {.description = fmt::format("add {} to {} in {}, as row {}", join_few(values), key_,
                                            file_.path(), place + 1),
                 .changes = {apply_edits(file_, insert_values(entry_, place, added))},
                 .where = entry_.span,
                 .chooses = true});
        }
        const Span selected = deselected_line(values[0]);
        if (selected.file == nullptr) return edits;
        for (Edit& edit : edits) edit.objection = "it cancels the selector at " + selected.str();
        edits.insert(edits.begin(), selecting_row(place, selected));
        return edits;
    }

    /// The key's one line with this value, if a selector keeps it off the platform.
    Span deselected_line(const std::string& value) const {
        if (find_cell(entry_.values, value) != nullptr) return {};
        for (const int line : value_lines(entry_.span)) {
            const OutlineLine* read = Outline::of(file_).at(line);
            if (read != nullptr && read->value == value) return {&file_, line};
        }
        return {};
    }

    /// Gives the rest of a row the selector that one of its values has.
    Edit selecting_row(std::size_t place, Span selected) const {
        TextEdits lines;
        for (const auto& [key, cell] : others_.rows[place])
            lines.push_back(TextEdit::replace_line(
                file_, cell->span.line, {reselected(cell->span, selector_of(selected))}));
        return {.description = fmt::format("give row {} of {} the selector [{}] too", place + 1,
                                           join_and(others_.keys), selector_of(selected)),
                .changes = {apply_edits(file_, std::move(lines))},
                .where = selected,
                .narrows = true,
                .is_guess = true};
    }

    /// Of a line that is the same as the one above it.
    Edits deletions() const {
        const Cells& values = entry_.values;
        Edits edits;
        std::string_view last;
        for (std::size_t i = 1; i < values.size() && edits.size() < kMostPlaces; ++i) {
            const Span line = values[i].span.whole_line();
            if (line.text() != values[i - 1].span.whole_line().text() ||
                line.line == values[i - 1].span.line ||
                std::exchange(last, line.text()) == line.text())
                continue;
            edits.push_back({.description = fmt::format("delete the second {} of {} at {}",
                                                        values[i].text, key_, line.str()),
                             .changes = {apply_edits(file_, {remove_line(file_, line.line)})},
                             .where = values[i].span,
                             .chooses = true});
        }
        // With two keys, the other may as well be short.
        return edits.size() == 1 && others_.keys.size() > 1 ? edits : as_guesses(edits);
    }

    static constexpr std::size_t kMostPlaces = 64;

    const Matrix& matrix_;
    const PlatformMatrix& platform_;
    const Strings& platforms_;
    const SourceFile& file_;
    const Entry& entry_;
    const std::string& key_;
    ZipTable before_;
    /// The file's other columns of the zip.
    ZipTable others_;
};

}  // namespace

Edits even_column(const Matrix& matrix, const Strings& platforms, const SourceFile& file,
                  const std::string& key) {
    const ConfigPtr config = matrix.config_on(*matrix.find(platforms.front()), file);
    if (!config || !config->find(key)) return {};
    return Column(matrix, platforms, *config, *config->find(key)).edits();
}

}  // namespace varsolve
