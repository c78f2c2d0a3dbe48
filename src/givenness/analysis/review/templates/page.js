
// Connects the answers to the controls, the keyboard and the browser's storage.

const MAX_LISTED_MATCHES = 8;
const MATCH_CONTEXT_WORDS = 4;

const getElement = (id) => document.getElementById(id);
const storageKey = `givenness:${getElement("data").dataset.digest}`;
const data = await decodeData(getElement("data").textContent);
const answers = new Answers(data);
const { sample } = answers;
const textView = new TextView(getElement("text"), linkWord);
const hasLinks = data.labels.some((label) => label.link);
let position = 0; // In `sample`.

function decodeData(encoded) {
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function showStatus(message, isError = false) {
  getElement("status").textContent = message;
  getElement("status").classList.toggle("error", isError);
}

function accessStorage(action) {
  try {
    return action(localStorage);
  } catch (error) {
    showStatus(`The browser cannot keep your work (${error.name}), so save the table.`, true);
  }
}

function storeState() {
  accessStorage((storage) => storage.setItem(storageKey, JSON.stringify(answers.state)));
}

function restoreState() {
  const stored = accessStorage((storage) => storage.getItem(storageKey));
  if (stored) answers.state = JSON.parse(stored);
}

function joinWords({ words }, start, end) {
  return words.slice(Math.max(0, start), end).join("");
}

function getMentionText({ text, start, end }) {
  return joinWords(text, start, end).trim();
}

function getCurrentLink() {
  const mention = sample[position];
  return answers.getLink(mention, answers.getLabel(mention) ?? answers.getPrediction(mention));
}

function listEarlierMentions() {
  const { text, start } = sample[position];
  return text.mentions.filter((other) => other.start < start);
}

// Returns the earlier mentions that have the current one's head word, nearest first.
function listMatches() {
  const getHead = ({ text, head }) => text.words[head].trim().toLowerCase();
  const head = getHead(sample[position]);
  return listEarlierMentions().filter((other) => getHead(other) === head).reverse();
}

function renderMatches() {
  const { text, head } = sample[position];
  const matches = listMatches();
  textView.markRanges("match", matches.map(({ head }) => ({ start: head, end: head + 1 })));
  const word = text.words[head].trim();
  getElement("matches-title").textContent = `Earlier phrases with “${word}”: ${matches.length}`;
  const items = matches.slice(0, MAX_LISTED_MATCHES).map((match) => {
    const button = createElement(
      "button",
      `… ${joinWords(text, match.start - MATCH_CONTEXT_WORDS, match.start)}`,
      createElement("b", joinWords(text, match.start, match.end)),
      `${joinWords(text, match.end, match.end + MATCH_CONTEXT_WORDS)} …`,
    );
    button.addEventListener("click", () => chooseLink(match));
    return createElement("li", button);
  });
  getElement("matches").replaceChildren(...items);
}

function renderAnswer() {
  const mention = sample[position];
  const [label, link] = [answers.getLabel(mention), hasLinks ? getCurrentLink() : undefined];
  textView.markRanges("linked", link ? [link] : []);
  const isUnused = link && label && !label.link;
  getElement("link").textContent = link
    ? `${isUnused ? "Not saved with this label" : "Points back to"}: “${getMentionText(link)}”`
    : "No antecedent or anchor is chosen.";
  for (const [index, button] of [...getElement("labels").children].entries()) {
    button.ariaPressed = data.labels[index] === label;
    button.classList.toggle("predicted", data.labels[index] === answers.getPrediction(mention));
  }
  const count = sample.filter((other) => answers.getLabel(other)).length;
  Object.assign(getElement("progress"), { max: sample.length, value: count });
  getElement("count").textContent = `${count} of ${sample.length} labelled`;
}

function showMention(index) {
  position = Math.min(Math.max(index, 0), sample.length - 1);
  const mention = sample[position];
  textView.showText(mention.text);
  textView.markRanges("current", [mention]);
  getElement("position").textContent = `Phrase ${position + 1}, in ${mention.text.id}`;
  getElement("mention").textContent = getMentionText(mention);
  renderMatches();
  renderAnswer();
  textView.scrollToWord(mention.start, "center");
}

// Shows the first phrase without a label from `start` on, or else the first of all.
function showUnlabelled(start) {
  const indices = [...sample.keys()].filter((index) => !answers.getLabel(sample[index]));
  if (!indices.length) showStatus("Every phrase has a label. Save the table.");
  showMention(indices.find((index) => index >= start) ?? indices[0] ?? position);
}

function updateAnswer(change) {
  answers.update(sample[position], change);
  storeState();
  renderAnswer();
}

function chooseLabel(label) {
  showStatus(`Phrase ${position + 1}, “${getMentionText(sample[position])}”: ${label.title}.`);
  updateAnswer({ label: label.name });
  if (position + 1 < sample.length) showMention(position + 1);
  else showUnlabelled(0);
}

function chooseLink(link) {
  if (hasLinks) updateAnswer({ link: link?.row ?? null });
  textView.scrollToWord((link ?? sample[position]).start, link ? "nearest" : "center");
}

// Links to the item of `candidates` after the current link, and to none after the last.
function cycleLink(candidates) {
  if (candidates.length) chooseLink(candidates[candidates.indexOf(getCurrentLink()) + 1]);
}

function linkWord(index) {
  const candidates = listEarlierMentions().filter((m) => m.start <= index && index < m.end);
  cycleLink(candidates.reverse()); // The innermost first.
}

function saveTable() {
  const blob = new Blob([answers.buildTable()], { type: "text/csv" });
  const href = URL.createObjectURL(blob);
  Object.assign(createElement("a"), { href, download: data.tableName }).click();
  showStatus(`The browser is saving ${data.tableName} among your downloads.`);
}

async function loadTable({ target }) {
  const [file] = target.files;
  const confirmConflicts = (count) => confirm(`${file.name} changes ${count} of your labels. Load it?`);
  try {
    if (answers.loadTable(await file.text(), confirmConflicts)) {
      showStatus(`Loaded ${file.name}.`);
      storeState();
      showUnlabelled(0);
    }
  } catch (error) {
    showStatus(`Cannot load ${file.name}: ${error.message}.`, true);
  }
  target.value = ""; // So that choosing the same file again is a change.
}

function resetAnswers() {
  if (!confirm("Remove all your labels from this page? Saved tables are not affected.")) return;
  answers.state = { answers: {}, edits: {} };
  showStatus("");
  storeState();
  showMention(0);
}

const buttonActions = {
  back: () => showMention(position - 1),
  skip: () => showMention(position + 1),
  "next-unlabelled": () => showUnlabelled(position + 1),
  clear: () => updateAnswer({ label: null, link: undefined }),
  save: saveTable,
  load: () => getElement("file").click(),
  reset: resetAnswers,
};
const keyActions = new Map([
  ["arrowleft", buttonActions.back],
  ["arrowright", buttonActions.skip],
  ["n", buttonActions["next-unlabelled"]],
  ["delete", buttonActions.clear],
  ["backspace", buttonActions.clear],
  ["arrowup", () => cycleLink(listEarlierMentions().reverse())],
  ["arrowdown", () => getCurrentLink() && cycleLink(listEarlierMentions())],
  ["s", () => cycleLink(listMatches())],
  ["escape", () => chooseLink(undefined)],
]);

for (const label of data.labels) {
  const example = label.example.split(/[[\]]/).map((part, i) => (i % 2 ? createElement("b", part) : part));
  const button = createElement(
    "button",
    ...[createElement("kbd", label.key), " ", createElement("b", label.title), " "],
    createElement("code", label.name),
    createElement("small", `${label.definition} `, createElement("i", ...example)),
  );
  button.addEventListener("click", () => chooseLabel(label));
  getElement("labels").append(button);
  keyActions.set(label.key, () => chooseLabel(label));
}
for (const [id, action] of Object.entries(buttonActions)) {
  getElement(id).addEventListener("click", action);
}
getElement("file").addEventListener("change", loadTable);
getElement("link").hidden = getElement("link-help").hidden = !hasLinks;
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const action = isShortcut ? key === "s" && saveTable : keyActions.get(key);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) action(); // A held key must not label many phrases.
});
// Another tab with this page would otherwise overwrite the work of this one.
addEventListener("storage", ({ key }) => {
  if (key !== storageKey) return;
  restoreState();
  renderAnswer();
});

restoreState();
showUnlabelled(0);
