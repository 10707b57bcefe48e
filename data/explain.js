"use strict";
// Everything from the recipe goes into the page as text nodes, and never as markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function make(tag, children = [], properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of [].concat(children)) element.append(child);
  return element;
}
const remark = (text) => make("p", text, { className: "dim" });

function button(text, fields) {
  const element = make("button", text);
  Object.assign(element.dataset, fields);
  return element;
}

// What the panel shows.

const fileLines = data.files.map((file) => new Map(file.lines));

function placeName(place) {
  if (place < 0) return "a built-in default";
  const [file, line] = data.places[place];
  return data.files[file].name + (line ? ":" + line : "");
}

function source(place) {
  const heading = remark(placeName(place));
  if (place < 0) return [heading];
  const [file, line] = data.places[place];
  const shown = make("pre");
  for (let number = line - 3; number <= line + 3; ++number) {
    if (!fileLines[file].has(number)) continue;
    const text = String(number).padStart(String(line + 3).length) + "  " + fileLines[file].get(number);
    shown.append(number === line ? make("mark", text) : text, "\n");
  }
  return [heading, shown];
}

function valueView(platform, key, value, place) {
  const ofKey = data.history[platform].filter((entry) => entry[0] === key);
  const events = ofKey.find((entry) => entry[1] === value)?.[2] ?? [];
  const body = [];
  const shown = new Set();
  const isTold = place === undefined || events.some((event) => event[1] === place);
  for (const [text, at] of isTold ? events : [["is set", place], ...events]) {
    body.push(make("h3", value + " " + text));
    if (shown.has(at) || (at < 0 && shown.size > 0)) continue;
    shown.add(at);
    body.push(...source(at));
  }
  const others = ofKey.filter((entry) => entry[1] !== value);
  if (others.length > 0) {
    const links = others.flatMap((entry) => [", ", button(entry[1], { platform, key })]);
    body.push(make("h3", "Other values of " + key), make("p", links.slice(1)));
  }
  return { title: `${key} = ${value} on ${data.platforms[platform]}`, body };
}

const row = (heading, ...cells) =>
  make("tr", [make("th", heading, { scope: "row", className: "word" }), ...cells.map((cell) => make("td", cell))]);
const table = (rows) => make("div", make("table", make("tbody", rows)), { className: "scroll" });

function packageView(made) {
  let last = "";
  const rows = made.requirements.map((item) => {
    const [section, spec, place, pinnedBy, open] = data.items[item];
    const heading = section === last ? "" : (last = section);
    const pin = pinnedBy < 0 ? [] : ["pinned by ", button(placeName(pinnedBy), { place: pinnedBy })];
    return row(heading, button(spec, { place }), open ? [...pin, remark("open: " + open)] : pin);
  });
  return [
    make("h3", made.file),
    ...(made.open ? [remark("The build string is open: " + made.open + ".")] : []),
    rows.length > 0 ? table(rows) : remark("It requires nothing."),
  ];
}

function jobView(job) {
  const values = job.values.map((item) => {
    const [key, value, place] = data.items[item];
    return row(key, button(value, { platform: job.platform, key, place }));
  });
  const none = job.failure ? "Its packages are not known: " + job.failure : "It makes no package.";
  const packages = job.packages.length > 0 ? job.packages.flatMap(packageView) : [remark(none)];
  return { title: job.name, body: [...packages, make("h3", "Variant"), table(values)] };
}

function viewOf(target) {
  const { job, platform, key } = target.dataset;
  const place = target.dataset.place === undefined ? undefined : Number(target.dataset.place);
  if (job !== undefined) return jobView(data.jobs[job]);
  if (key !== undefined) return valueView(Number(platform), key, target.textContent, place);
  return { title: target.textContent, body: source(place) };
}

// The panel. Each view remembers the button that led on from it.

const panel = byId("panel");
let views = [];

function showLastView() {
  const view = views.at(-1);
  byId("panel-title").textContent = view.title;
  byId("panel-body").replaceChildren(make("div", view.body));
  byId("back").hidden = views.length < 2;
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  (view.left ?? byId("panel-title")).focus();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("button[data-job], button[data-key], button[data-place]");
  if (target) {
    if (panel.open) views.at(-1).left = target;
    else views = [];
    views.push(viewOf(target));
    showLastView();
  } else if (event.target.id === "back") {
    views.pop();
    showLastView();
  } else if (event.target.id === "close" || event.target === panel) {
    panel.close();
  }
});

// A table of values is one stop for the Tab key, and the arrow keys move inside it.

function makeTabStop(values, target) {
  for (const other of values.querySelectorAll("button[tabindex='0']")) other.tabIndex = -1;
  if (target) target.tabIndex = 0;
}

function neighbour(values, from, key) {
  const line = from.closest("tr");
  const inLine = [...line.querySelectorAll("button")];
  const at = inLine.indexOf(from);
  const sideways = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: inLine.length - 1 }[key];
  if (sideways !== undefined) return inLine[sideways];
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[key];
  if (step === undefined) return undefined;
  const lines = [...values.rows].filter((each) => !each.hidden && each.querySelector("button"));
  const next = lines[Math.max(0, Math.min(lines.length - 1, lines.indexOf(line) + step))];
  const cell = next.cells[from.closest("td, th").cellIndex];
  return cell?.querySelector("button") ?? next.querySelector("button");
}

for (const values of document.querySelectorAll("table.values")) {
  for (const each of values.querySelectorAll("button")) each.tabIndex = -1;
  makeTabStop(values, values.querySelector("button"));
  values.addEventListener("focusin", (event) => makeTabStop(values, event.target));
  values.addEventListener("keydown", (event) => {
    const next = event.altKey || event.metaKey ? undefined : neighbour(values, event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

// The filters.

function setUpFilters(grid) {
  const rows = [...grid.tBodies[0].rows];
  const jobs = data.jobs.map((job, index) => {
    const pairs = job.values.map((item) => data.items[item].slice(0, 2));
    pairs.push(["platform", data.platforms[job.platform]]);
    const text = [...rows[index].cells].map((cell) => cell.textContent).join("\n");
    return { pairs, text: text.toLowerCase() };
  });

  const columns = [...grid.querySelectorAll("[data-column]")].map((cell) => cell.textContent);
  const menus = [];
  for (const key of ["platform", ...columns.slice(0, 3)]) {
    const values = new Set(jobs.flatMap((job) => job.pairs.filter((pair) => pair[0] === key).map((pair) => pair[1])));
    if (values.size < 2) continue;
    const sorted = [...values].sort(new Intl.Collator("en", { numeric: true }).compare);
    const menu = make("select", ["any " + key, ...sorted].map((text) => make("option", text)));
    menu.setAttribute("aria-label", key);
    byId("shown").before(menu);
    menus.push({ menu, key, sorted });
  }

  // `python=3.1` does not take 3.12, and `python=3.12` takes `3.12.* *_cpython`.
  function holds(job, term) {
    const at = term.indexOf("=");
    if (at < 1) return job.text.includes(term);
    const [key, start] = [term.slice(0, at), term.slice(at + 1)];
    return job.pairs.some(
      ([name, value]) =>
        name.toLowerCase().includes(key) &&
        value.toLowerCase().startsWith(start) &&
        !/^\d\d$/.test(start.slice(-1) + value.charAt(start.length)),
    );
  }

  function apply() {
    const terms = byId("filter").value.toLowerCase().split(/\s+/).filter((term) => term && term !== "-");
    const chosen = menus.filter(({ menu }) => menu.selectedIndex > 0);
    let count = 0;
    jobs.forEach((job, index) => {
      const fits =
        terms.every((term) => (term[0] === "-" ? !holds(job, term.slice(1)) : holds(job, term))) &&
        chosen.every(({ menu, key, sorted }) =>
          job.pairs.some((pair) => pair[0] === key && pair[1] === sorted[menu.selectedIndex - 1]),
        );
      if (rows[index].hidden === fits) rows[index].hidden = !fits;
      count += fits;
    });
    byId("shown").textContent = `${count} of ${jobs.length}`;
    makeTabStop(grid, grid.querySelector("tbody tr:not([hidden]) button"));
  }

  byId("filters").hidden = false;
  byId("filters").addEventListener("input", apply);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || panel.open || event.target.matches("input, select")) return;
    event.preventDefault();
    byId("filter").focus();
  });
  apply();
}

if (byId("grid")) setUpFilters(byId("grid"));
