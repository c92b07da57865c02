"use strict";
// The dictionary's text reaches the page only as text nodes. Entries are drawn a few at a time, as they scroll in.

const ENTRIES_AT_ONCE = 40;
const LIKELY = 0.5;
const HUES = 6;
const SOURCES = { corpus: "inferred", definition: "defined", gold: "gold", number: "number", typed: "typed" };
const VERDICTS = [
  ["known", "Accept", "This sense exists"],
  ["preferred", "Prefer", "This sense wins wherever a document does not define the acronym itself"],
  ["rejected", "Reject", "Never give this sense"],
];

const byId = (id) => document.getElementById(id);
const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const directionOf = (text) => (/[\u0590-\u08ff]/.test(text) ? "rtl" : "ltr");
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

// Decomposing lets a Korean syllable match while it is half typed.
const searchable = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\s"'״׳“”‘’.\-]/gu, "");

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// The dictionary: one entry an acronym.

function readEntries() {
  const data = JSON.parse(byId("data").textContent);
  const entries = new Map();
  const entryOf = (acronym) =>
    entries.get(acronym) ?? entries.set(acronym, { acronym, count: 0, senses: [], unresolved: false }).get(acronym);
  for (const row of data.senses) {
    const sense = {};
    data.fields.forEach((field, column) => (sense[field] = row[column]));
    const entry = entryOf(sense.acronym);
    entry.count = Math.max(entry.count, sense.acronym_count);
    entry.senses.push(sense);
  }
  for (const [acronym, count] of data.unresolved) Object.assign(entryOf(acronym), { count, unresolved: true });
  return entries;
}

const entries = readEntries();
const isTyped = (sense) => sense.source === "typed";

function senseOf(entry, expansion) {
  let sense = entry.senses.find((other) => other.expansion.toLowerCase() === expansion.toLowerCase());
  if (!sense) {
    sense = { acronym: entry.acronym, expansion, source: "typed", score: 1, share: 0 };
    entry.senses.push(Object.assign(sense, { letters: [], variants: [], examples: [] }));
  }
  return sense;
}

// Decisions. The browser keeps them for this report, so that a closed tab loses nothing.

const decisions = new Map();
const storageKey = `acrofast:${document.documentElement.dataset.identity}`;
let unsaved = false;

function decide(entry, sense, status) {
  if (status === "preferred") {
    for (const other of entry.senses) if (decisions.get(other) === "preferred") decisions.set(other, "known");
  }
  if (status) decisions.set(sense, status);
  else decisions.delete(sense);
  if (!status && isTyped(sense)) entry.senses.splice(entry.senses.indexOf(sense), 1);
  try {
    const rows = [...decisions].map(([decided, verdict]) => [decided.acronym, decided.expansion, verdict]);
    localStorage.setItem(storageKey, JSON.stringify(rows));
  } catch {
    unsaved = true;
  }
  drawTotals();
}

function restoreDecisions() {
  decisions.clear();
  try {
    for (const [acronym, expansion, status] of JSON.parse(localStorage.getItem(storageKey)) ?? []) {
      decisions.set(senseOf(entries.get(acronym), expansion), status);
    }
  } catch {
    // Storage is switched off: `decide` will notice, and the page then warns before it closes.
  }
}

function goldFile() {
  // The apostrophe keeps a spreadsheet from running the cell; the gold reader takes it off.
  const cell = (text) => `"${text.replace(/^(?='*[=+\-@＝＋－＠\t\r\n\0])/, "'").replaceAll('"', '""')}"`;
  const rows = [...decisions].map(([sense, status]) => [sense.acronym, sense.expansion, sense.id ?? "", status]);
  return `\ufeffacronym,expansion,id,status\r\n${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}

function download() {
  const href = URL.createObjectURL(new Blob([goldFile()], { type: "text/csv" }));
  element("a", { href, download: "gold.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  unsaved = false;
}

// Choosing and ordering what to show.

const collator = new Intl.Collator();
const scores = (row) => row.senses.map((sense) => sense.score);
const RANKS = {
  frequent: (row) => -row.entry.count,
  rare: (row) => row.entry.count,
  doubtful: (row) => Math.min(2, ...scores(row)),
  sure: (row) => -Math.max(0, ...scores(row)),
  source: (row) => Object.keys(SOURCES).indexOf(row.senses[0]?.source),
  ambiguous: (row) => -row.senses.length,
  alphabetical: () => 0,
};

let view = "resolved";

function visibleSenses(entry, filters) {
  if (view === "unresolved") return entry.senses;
  if (view === "decided") return entry.senses.filter((sense) => decisions.has(sense));
  const passes = (sense) => sense.score >= filters.score && (!filters.source || sense.source === filters.source);
  return entry.senses.filter((sense) => passes(sense) || (isTyped(sense) && decisions.has(sense)));
}

// 0 for the acronym itself, then its start, then a match anywhere; -1 for none.
function closeness(entry, senses, query) {
  if (!query) return 0;
  entry.searchable ??= searchable(entry.acronym);
  if (entry.searchable.startsWith(query)) return entry.searchable === query ? 0 : 1;
  const matches = (sense) =>
    (sense.searchable ??= [sense.expansion, ...sense.variants, sense.id ?? ""].map(searchable).join("\n")).includes(query);
  return entry.searchable.includes(query) || senses.some(matches) ? 2 : -1;
}

function select(filters) {
  const query = searchable(byId("search").value);
  const order = byId("sort").value;
  const rows = [];
  let filteredOut = 0;
  for (const entry of entries.values()) {
    const senses = visibleSenses(entry, filters);
    const inView = view === "unresolved" ? entry.unresolved : senses.length > 0;
    const passes = inView && (view === "decided" || entry.count >= filters.mentions);
    const match = passes ? closeness(entry, senses, query) : -1;
    if (match >= 0) rows.push({ entry, senses, match });
    else if (view === "resolved" && entry.senses.length && closeness(entry, entry.senses, query) >= 0) filteredOut++;
  }
  for (const row of rows) row.rank = RANKS[order](row);
  const tieBreak =
    order === "alphabetical"
      ? (a, b) => collator.compare(a.entry.acronym, b.entry.acronym)
      : (a, b) => b.entry.count - a.entry.count;
  return { rows: rows.sort((a, b) => a.match - b.match || a.rank - b.rank || tieBreak(a, b)), filteredOut };
}

// Drawing.

function withLettersMarked({ expansion, letters }) {
  // Offsets count code points. A letter keeps its vowel points with it.
  const pieces = [];
  let offset = 0;
  for (const [letter] of expansion.matchAll(/.\p{M}*/gsu)) {
    const marked = letters.includes(offset);
    if (pieces.at(-1)?.marked === marked) pieces.at(-1).text += letter;
    else pieces.push({ marked, text: letter });
    offset += [...letter].length;
  }
  return pieces.map(({ marked, text }) => (marked ? element("mark", {}, text) : text));
}

function drawExample(line, sense) {
  const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/"/g, '["״”]');
  const forms = [sense.expansion, ...sense.variants].map((form) => new RegExp(escaped(form), "i"));
  const pattern = [...forms, new RegExp(escaped(sense.acronym))].find((form) => form.test(line));
  const found = pattern?.exec(line);
  const pieces = found
    ? [line.slice(0, found.index), element("mark", {}, found[0]), line.slice(found.index + found[0].length)]
    : [line];
  return element("p", { dir: directionOf(sense.acronym) }, ...pieces);
}

function drawEvidence(sense) {
  const note = (text, title = "") => element("bdi", { title }, text);
  return element(
    "div",
    { className: "evidence" },
    element("span", { className: `tag ${sense.source}` }, SOURCES[sense.source] ?? sense.source),
    sense.preferred && note("preferred"),
    sense.definition_count && note(`defined in ${counted(sense.definition_count, "document")}`),
    sense.expansion_count && note(`written out ${counted(sense.expansion_count, "time")}`),
    sense.rule && note(`rule ${sense.rule}`, "Which letters of each word the acronym takes"),
    sense.id && element("span", { dir: "ltr" }, "id ", note(sense.id)),
    sense.variants.length && element("span", { dir: "ltr" }, "also ", note(sense.variants.join("; "))),
  );
}

function drawSense(entry, sense, redraw) {
  const status = decisions.get(sense) ?? "";
  const figure = (text, label, style = "") =>
    element("div", { className: `figure ${style}` }, ...(isTyped(sense) ? [] : [element("bdi", {}, text), element("small", {}, label)]));
  const verdicts = VERDICTS.map(([value, label, title]) => {
    const onclick = () => {
      decide(entry, sense, status === value ? null : value);
      redraw(`.sense[data-index="${entry.senses.indexOf(sense)}"] [value="${value}"]`);
    };
    return element("button", { value, title, onclick, ariaPressed: String(status === value) }, label);
  });
  const node = element(
    "div",
    { className: "sense" },
    element("span", { className: `dot ${sense.share > 0 ? hueOf(entry, sense) : ""}` }),
    element(
      "div",
      {},
      element("p", { className: "expansion" }, element("bdi", {}, ...withLettersMarked(sense))),
      drawEvidence(sense),
    ),
    figure(percent(sense.share), "share"),
    figure(sense.score.toFixed(2), "score", sense.score < LIKELY ? "weak" : ""),
    element("div", { className: "verdicts" }, ...verdicts),
    sense.examples.length && element("div", { className: "examples" }, ...sense.examples.map((line) => drawExample(line, sense))),
  );
  Object.assign(node.dataset, { status, index: entry.senses.indexOf(sense) });
  return node;
}

const hueOf = (entry, sense) => `hue${entry.senses.indexOf(sense) % HUES}`;

function drawBar(entry, senses) {
  const segments = senses.filter((sense) => sense.share > 0).map((sense) => {
    const segment = element("span", { className: hueOf(entry, sense), title: `${sense.expansion}: ${percent(sense.share)}` });
    segment.style.width = `${sense.share * 100}%`;
    return segment;
  });
  return senses.length && element("div", { className: "bar" }, ...segments);
}

function drawForm(entry, onAdded) {
  const label = `What does \u2068${entry.acronym}\u2069 stand for?`;
  const input = element("input", { dir: "auto", maxLength: 1000, placeholder: label, ariaLabel: label });
  const onsubmit = (event) => {
    event.preventDefault();
    const expansion = input.value.trim().replace(/\s+/g, " ");
    if (!expansion) return;
    const sense = senseOf(entry, expansion);
    decide(entry, sense, "known");
    onAdded(sense);
  };
  return element("form", { onsubmit }, input, element("button", {}, "Add"));
}

// An entry is redrawn in place, so nothing that the user has just touched moves or vanishes.
function drawEntry(row) {
  const { entry } = row;
  const senses = entry.senses.filter((sense) => row.senses.includes(sense));
  const redraw = (focus, changes = {}) => {
    const next = drawEntry(Object.assign(row, changes));
    node.replaceWith(next);
    (next.querySelector(focus) ?? next.querySelector("button"))?.focus();
  };
  const link = (text, onclick) => element("div", {}, element("button", { className: "link", dir: "ltr", onclick }, text));
  const hiddenCount = entry.senses.length - senses.length;
  const typing = !senses.length || (row.typing ?? view === "unresolved");
  const node = element(
    "section",
    { className: "entry", dir: directionOf(entry.acronym) },
    element(
      "div",
      {},
      element("h2", {}, entry.acronym),
      drawBar(entry, senses),
      element("p", { className: "count" }, element("bdi", { dir: "ltr" }, counted(entry.count, "mention"))),
      entry.senses.some((sense) => sense.word_like) && element("p", { className: "count" }, "also an ordinary word"),
      hiddenCount && link(counted(hiddenCount, "more sense"), () => redraw("button", { senses: entry.senses })),
      !typing && link("Add a sense", () => redraw("input", { typing: true })),
    ),
    element(
      "div",
      {},
      ...senses.map((sense) => drawSense(entry, sense, redraw)),
      typing && drawForm(entry, (sense) => redraw("button", { senses: [...senses, sense], typing: false })),
    ),
  );
  return node;
}

let pending = [];

function drawMore() {
  byId("entries").append(...pending.splice(0, ENTRIES_AT_ONCE).map(drawEntry));
  byId("more").hidden = !pending.length;
}

function drawStatus(shown, filteredOut) {
  const advice = {
    resolved: "",
    unresolved: " Frequent in the corpus, with no likely sense. Type the ones that you know.",
    decided: " Download them, then run: acrofast amend DICT --gold gold.csv -o NEW",
  }[view];
  const clear = () => {
    byId("score").value = byId("mentions").value = 0;
    byId("source").value = "";
    draw();
  };
  byId("status").replaceChildren(shown ? `${counted(shown, "acronym")}.${advice}` : "Nothing to show.");
  if (filteredOut) byId("status").append(element("button", { onclick: clear }, `Show ${number(filteredOut)} filtered out`));
}

function draw() {
  const filters = { score: +byId("score").value, source: byId("source").value, mentions: +byId("mentions").value };
  const { rows, filteredOut } = select(filters);
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.view === view);
  byId("score").disabled = byId("source").disabled = view !== "resolved";
  byId("mentions").disabled = view === "decided";
  drawStatus(rows.length, filteredOut);
  pending = rows;
  byId("entries").replaceChildren();
  scrollTo(0, 0);
  drawMore();
}

function drawTotals() {
  const totals = { resolved: resolvedCount, unresolved: unresolvedCount, decided: decisions.size };
  for (const tab of tabs) tab.lastElementChild.textContent = number(totals[tab.dataset.view]);
  byId("download").disabled = !decisions.size;
}

// Start.

const tabs = document.querySelectorAll("nav button");
const likelySenses = [...entries.values()].flatMap((entry) => entry.senses.filter((sense) => sense.score >= LIKELY));
const resolvedCount = new Set(likelySenses.map((sense) => sense.acronym)).size;
const unresolvedCount = sum([...entries.values()], (entry) => entry.unresolved);

const bySource = Object.entries(SOURCES)
  .map(([source, label]) => [sum(likelySenses, (sense) => sense.source === source), label])
  .filter(([count]) => count)
  .map(([count, label]) => `${number(count)} ${label}`);
byId("summary").textContent = [counted(likelySenses.length, "likely sense"), ...bySource].join(" · ");

function refresh() {
  restoreDecisions();
  drawTotals();
  draw();
}

for (const tab of tabs) {
  tab.onclick = () => {
    view = tab.dataset.view;
    draw();
  };
}
byId("controls").oninput = draw;
byId("download").onclick = download;
byId("more").onclick = drawMore;
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && drawMore(), { rootMargin: "600px" }).observe(byId("more"));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
// Without this, two tabs of one report would overwrite each other's decisions.
addEventListener("storage", (event) => event.key === storageKey && refresh());
refresh();
