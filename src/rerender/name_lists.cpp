#include "rerender/name_lists.hpp"

#include "edit/text_edit.hpp"

namespace varsolve {
namespace {

/// What follows the first `opener`, up to `closer`. It is null if the text lacks either.
std::string_view text_between(std::string_view text, std::string_view opener,
                              std::string_view closer) {
    const std::size_t start = text.find(opener);
    const std::size_t end = start == text.npos ? start : text.find(closer, start + opener.size());
    return end == text.npos ? std::string_view()
                            : text.substr(start + opener.size(), end - start - opener.size());
}

std::string with_piece(std::string_view text, std::string_view piece, std::string_view other) {
    return std::string(text).replace(piece.data() - text.data(), piece.size(), other);
}

std::string badge_row(std::string_view model, const std::string& job) {
    const std::string os = job.substr(0, job.find('_'));
    const std::string row = with_piece(model, text_between(model, "&jobName=", "\""),
                                       fmt::format("{0}&configuration={0}%20{1}", os, job));
    return with_piece(row, text_between(row, "<td>", "</td>"),
                      job.substr(0, job.find_last_not_of('_') + 1));
}

/// Where the table has no row yet, the links of its heading make one.
std::string row_from_heading(std::string_view heading) {
    constexpr std::size_t kIndent = 12;
    return fmt::format(
        "<tr>\n{0}  <td></td>\n{0}  <td>\n{0}    <a href=\"{1}\">\n"
        "{0}      <img src=\"{2}&jobName=\" alt=\"variant\">\n{0}    </a>\n{0}  </td>\n{0}</tr>",
        std::string(kIndent, ' '), text_between(heading, "href=\"", "\""),
        text_between(heading, "src=\"", "\""));
}

/// The job that a table's heading names, as in `[tasks."build-NAME"]`; empty for any other line.
std::string_view task_job(std::string_view line) {
    if (!line.starts_with('[')) return {};
    const std::string_view task = text_between(line, "tasks.\"", "\"]");
    const std::string_view job = task.substr(task.find('-') + 1);
    return has_text(job, "_") && has_text(task, "-") ? job : "";
}

}  // namespace

std::optional<NameList> NameList::of_readme(const FilePtr& file) {
    const std::string_view text = file->text();
    const std::size_t table = text.find("<th>Variant</th>");
    const std::string_view body = table == text.npos
                                      ? std::string_view()
                                      : text_between(text.substr(table), "<tbody>", "</tbody>");
    if (body.data() == nullptr) return std::nullopt;
    NameList list{file};
    list.start = list.end = body.data() - text.data();
    std::string model;
    for (std::string_view rest = body; !trim(rest).empty();) {
        const std::size_t close = rest.find("</tr>");
        if (close == rest.npos) return std::nullopt;
        const std::string_view row = rest.substr(0, close + std::string_view("</tr>").size());
        const std::string_view job = text_between(text_between(row, "&jobName=", ">"), "%20", "\"");
        if (job.empty() || text_between(row, "<td>", "</td>").empty()) return std::nullopt;
        list.names.emplace_back(job);
        list.end += row.size();
        model = row;
        rest.remove_prefix(row.size());
    }
    if (model.empty()) {
        const std::size_t heading = text.rfind("<summary>", table);
        if (heading == text.npos) return std::nullopt;
        model = row_from_heading(text.substr(heading, table - heading));
    }
    list.text_for = [model](const std::string& job) { return badge_row(model, job); };
    return list;
}

std::optional<NameList> NameList::of_pixi(const FilePtr& file) {
    NameList list{.file = file, .ignores_case = true};
    const char* const text = file->text().data();
    std::string model;
    bool is_inside = false;
    for (const std::string_view line : file->lines()) {
        const std::string_view job = task_job(line);
        const std::size_t at = line.data() - text;
        if (job.empty() && (!is_inside || trim(line).empty() || line.starts_with('['))) {
            is_inside = false;
            continue;
        }
        // The tasks of all jobs stand together, with nothing between them.
        if (!is_inside && !list.names.empty()) return std::nullopt;
        if (!is_inside) list.start = at;
        is_inside = true;
        if (!job.empty() && (list.names.empty() || list.names.back() != job))
            list.names.emplace_back(job);
        if (list.names.size() == 1) model.append(line) += '\n';
        list.end = std::min(at + line.size() + 1, file->text().size());
    }
    if (list.names.empty()) return std::nullopt;
    list.text_for = [model, first = list.names[0]](const std::string& job) {
        return replace_all(model, first, job);
    };
    return list;
}

FileChange NameList::written(Strings jobs) const {
    std::ranges::sort(jobs, {}, [&](const std::string& job) {
        return std::pair(ignores_case ? to_lower(job) : job, job);
    });
    std::string text;
    for (const std::string& job : jobs) text += text_for(job);
    const auto place = [&](std::size_t offset) {
        const std::string_view before = std::string_view(file->text()).substr(0, offset);
        return std::pair(static_cast<int>(std::ranges::count(before, '\n')) + 1,
                         static_cast<int>(offset - (before.rfind('\n') + 1)) + 1);
    };
    const auto [line, column] = place(start);
    const auto [end_line, end_column] = place(end);
    return apply_edits(*file,
                       {{{file.get(), line, column, end_line, end_column}, std::move(text)}});
}

}  // namespace varsolve
