// @ts-check
// Has Graphviz, Mermaid and an HTML parser read what tests/examples/awkward_names.rs wrote, and checks that
// each name comes out as the text that went in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";

const [folder, rustdocPage] = process.argv.slice(2);

const PARENT = "{x} [y](z) [[fork]]";
const STATES = [
  'say "hi"',
  "a --> b",
  "[*]",
  PARENT,
  "тыква",
  "مرحبا",
  "日本語",
  "<b>bold</b> <script>alert(1)</script>",
  "&lt; & #35; &#36;",
  "back\\slash \\N \\",
  "two\\nlines\\u{0}",
  "turn direction LR",
  "**a** _b_ `c` | ~~d~~ $$e$$",
  "%%{init: {}}%% <<choice>>",
  "1. style x:#f00; fa:fa-car",
  '""',
  "https://example.org it's -- 🎃...",
  "end note",
];
const STRANGER = '"q" --> <i>';
const GUARDS = [`${STRANGER} is ]; x -> y`, 'self.level < 1 || "\\"}" == "*/"'];
const EDGES = 20;
const ARROW_LABELS = [`click [${GUARDS[0]}]`, `press [${GUARDS[1]}]`, "set st=]; x -> y"];
const NODES = {
  one: [...STATES, STRANGER],
  both: [...STATES, STRANGER, "Meddler", "idle", 'Awkward (<u>"it"</u>)'],
};

/** Renderers break lines where they like. @type {(text: string | null) => string} */
const squeezed = (text) => (text ?? "").replace(/\s/g, "");

/** @type {(root: ParentNode, selector: string) => string[]} */
const texts = (root, selector) => [...root.querySelectorAll(selector)].map((node) => node.textContent ?? "");

/** @type {(svg: string, labels: string[], renderer: string) => Document} */
function assertShowsAsText(svg, labels, renderer) {
  const { document } = new JSDOM(svg, { contentType: "image/svg+xml" }).window;
  const shown = squeezed(texts(document, "text, foreignObject").join(""));
  for (const label of labels) assert(shown.includes(squeezed(label)), `${renderer} does not show ${label}`);
  assert.deepEqual(texts(document, "script, a, b, i, u, em, strong, code, del, math"), [], renderer);
  return document;
}

/** @type {(file: string, nodes: string[]) => void} */
function checkGraphviz(file, nodes) {
  const svg = execFileSync("dot", ["-Tsvg", file], { encoding: "utf8" });
  const drawn = texts(assertShowsAsText(svg, ARROW_LABELS, "Graphviz"), ".node text");
  // "H" marks the history.
  assert.deepEqual(drawn.map(squeezed).sort(), [...nodes, "H"].map(squeezed).sort());
}

/** @type {(source: string, nodes: string[]) => Promise<void>} */
async function checkMermaid(source, nodes) {
  const { default: mermaid } = await import("mermaid");
  assertShowsAsText((await mermaid.render("diagram", source)).svg, [...nodes, ...ARROW_LABELS], "Mermaid");
}

/** Mermaid 11 needs a browser to draw, so this checks what it parsed.
 * @type {(source: string, nodes: string[], prefix: string) => Promise<void>} */
async function checkMermaid11(source, nodes, prefix) {
  const { window } = new JSDOM("");
  Object.assign(globalThis, { window, document: window.document });
  const { default: mermaid } = await import("mermaid-11");
  await mermaid.parse(source);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
  /** @type {{ id: string, parentId?: string }[]} */
  const parsed = db.getData().nodes.filter(({ id }) => !id.endsWith("_start"));
  assert.equal(parsed.length, nodes.length);
  assert.equal(db.getDirection(), "TB");
  const [inner, outer] = ["日本語", "مرحبا"].map((name) => `${prefix}s${STATES.indexOf(name)}`);
  assert.equal(parsed.find(({ id }) => id === inner)?.parentId, outer);
}

/** @type {(page: string) => void} */
function checkRustdoc(page) {
  const { document } = new JSDOM(readFileSync(page, "utf8")).window;
  const rows = [...document.querySelectorAll(".top-doc tbody tr")].map((row) => texts(row, "td"));
  assert.equal(rows.length, EDGES);
  assert.deepEqual(new Set(rows.map(([from]) => from || '""')), new Set(STATES));
  assert.deepEqual(rows.map(([, , guard]) => guard).filter(Boolean), GUARDS);
  assert.deepEqual(texts(document, ".top-doc td :not(code), .top-doc td code *"), []);
}

/** @type {(name: string) => string} */
const mermaidSource = (name) => readFileSync(`${folder}/${name}.mmd`, "utf8");

for (const [name, nodes] of Object.entries(NODES)) {
  checkGraphviz(`${folder}/${name}.dot`, nodes);
  await checkMermaid(mermaidSource(name), nodes);
}
await checkMermaid11(mermaidSource("one"), NODES.one, "");
await checkMermaid11(mermaidSource("both"), NODES.both, "m1_");
checkRustdoc(rustdocPage);
console.log(`Graphviz, Mermaid and rustdoc show all ${STATES.length} awkward names as text.`);
