
// The checker's answers, and their effect on the table. Rows are indices into the table.

const CHECKED_PATTERN = /^(x|1|y|yes|true|ok|✓|✔)$/i;

class Answers {
  // `answers[row]` has a `label` and a `link`. Null means none, and an absent one is the table's.
  // `edits[row][column]` is a cell in which a loaded table differs from the page's own.
  state = { answers: {}, edits: {} };

  constructor(data) {
    this.data = data;
    Object.assign(this, parseTable(data.table));
    this.columns = new Map(this.header.map((name, index) => [name, index]));
    this.mentions = new Map();
    for (const text of data.documents) {
      for (const [index, mention] of text.mentions.entries()) {
        this.mentions.set(mention.row, Object.assign(mention, { text, index }));
      }
    }
    const isSampled = (cells) => cells[this.columns.get("sample")];
    this.sample = this.rows.filter(isSampled).map((_, row) => this.mentions.get(row));
  }

  getCell(row, name) {
    const column = this.columns.get(name);
    return this.state.edits[row]?.[column] ?? this.rows[row][column] ?? "";
  }

  findLabel(name) {
    return this.data.labels.find((label) => label.name === name?.trim().toLowerCase());
  }

  getPrediction({ row }) {
    return this.findLabel(this.rows[row][this.columns.get(this.data.task)]);
  }

  getLabel({ row }) {
    const name = this.state.answers[row]?.label;
    if (name !== undefined) return this.findLabel(name);
    const isChecked = CHECKED_PATTERN.test(this.getCell(row, "checked").trim());
    return isChecked ? this.findLabel(this.getCell(row, this.data.task)) : undefined;
  }

  // Returns the chosen earlier mention, or else the one that the table has for `label`.
  getLink(mention, label) {
    const { row, text } = mention;
    const chosenRow = this.state.answers[row]?.link;
    if (chosenRow !== undefined) return this.mentions.get(chosenRow);
    if (label?.link === "antecedent") return this.findAntecedent(mention);
    if (label?.link !== "anchor") return undefined;
    const [start, end] = ["anchor_start", "anchor_end"].map((n) => parseInt(this.getCell(row, n)));
    return text.mentions.find((other) => other.start === start && other.end === end);
  }

  findAntecedent({ row, text, index }) {
    const entity = this.getCell(row, "entity");
    const isSameEntity = (other) => entity && this.getCell(other.row, "entity") === entity;
    return text.mentions.slice(0, index).findLast(isSameEntity);
  }

  update(mention, change) {
    const { answers } = this.state;
    const label = this.getLabel(mention)?.name;
    answers[mention.row] = { label, ...answers[mention.row], ...change };
  }

  buildTable() {
    const rows = this.rows.map((cells, row) => Object.assign([...cells], this.state.edits[row]));
    const setCells = (row, cells) => {
      for (const [name, value] of Object.entries(cells)) {
        if (this.columns.has(name)) rows[row][this.columns.get(name)] = String(value);
      }
    };
    const getEntity = ({ row }) => rows[row][this.columns.get("entity")];
    let lastEntity = rows.reduce((max, _, row) => Math.max(max, +getEntity({ row }) || 0), 0);
    // In reading order, so that an antecedent already has its final entity.
    for (const mention of this.mentions.values()) {
      const { row } = mention;
      const name = this.state.answers[row]?.label;
      if (name === null) rows[row] = [...this.rows[row]];
      if (!name) continue;
      const label = this.findLabel(name);
      const link = this.getLink(mention, label);
      const startsChain = label.link !== "antecedent" && !this.findAntecedent(mention);
      const entity = startsChain ? getEntity(mention) : "";
      // All the labels of a checked row count as the checker's, so the unreviewed ones must go.
      for (const column of this.data.labelColumns) setCells(row, { [column]: "" });
      setCells(row, { ...label.cells, entity, checked: "x" });
      if (link && label.link === "antecedent") {
        setCells(link.row, { entity: getEntity(link) || ++lastEntity });
        setCells(row, { entity: getEntity(link) });
      } else if (link && label.link === "anchor") {
        const text = this.getCell(link.row, "text");
        setCells(row, { anchor_start: link.start, anchor_end: link.end, anchor_text: text });
      }
    }
    return formatTable(this.header, rows);
  }

  // Returns the cells in which the table `text` differs. Its rows and columns may be reordered.
  findEdits(text) {
    const { header, rows } = parseTable(text);
    if (header.toSorted().join() !== this.header.toSorted().join()) {
      throw new Error("its columns are not those of this sample; it must be CSV or TSV in UTF-8");
    }
    const keyColumns = ["sample", "sample_design", "start", "end", "words"];
    const getKey = (cells) => keyColumns.map((name) => cells[this.columns.get(name)]).join();
    const order = this.header.map((name) => header.indexOf(name));
    const reordered = rows.map((cells) => order.map((column) => cells[column] ?? ""));
    const loaded = new Map(reordered.map((cells) => [getKey(cells), cells]));
    if (rows.length !== this.rows.length || !this.rows.every((row) => loaded.has(getKey(row)))) {
      throw new Error("it is another sample, or rows were added or removed");
    }
    const edits = {};
    for (const [row, cells] of this.rows.entries()) {
      for (const [column, cell] of loaded.get(getKey(cells)).entries()) {
        if (cell !== cells[column]) (edits[row] ??= {})[column] = cell;
      }
    }
    return edits;
  }

  // Adopts the table `text`, and keeps the answers for the rows that it has not checked.
  // `confirmConflicts` receives the number of labels that it would change.
  loadTable(text, confirmConflicts) {
    const edits = this.findEdits(text);
    const previousState = this.state;
    const labels = this.sample.map((mention) => this.getLabel(mention));
    const links = this.sample.map((mention, index) => this.getLink(mention, labels[index]));
    this.state = { answers: {}, edits };
    let conflictCount = 0;
    for (const [index, mention] of this.sample.entries()) {
      const [label, loadedLabel] = [labels[index], this.getLabel(mention)];
      if (label && !loadedLabel) {
        this.update(mention, { label: label.name, link: links[index]?.row ?? null });
      } else if (label && label !== loadedLabel) {
        conflictCount++;
      }
    }
    if (conflictCount && !confirmConflicts(conflictCount)) this.state = previousState;
    return this.state !== previousState;
  }
}
