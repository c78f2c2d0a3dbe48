// Delimited text as RFC 4180 defines it. The header gives the delimiter.

function parseTable(text) {
  const delimiter = text.match(/[,;\t]/)?.[0] ?? ",";
  const cell = `(?:"([^"]*(?:""[^"]*)*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`;
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(new RegExp(cell, "gy"))) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== delimiter) rows.push([]);
  }
  const [header = [], ...body] = rows.filter((row) => row.some(Boolean));
  return { header, rows: body };
}

function formatTable(header, rows) {
  const formatCell = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [header, ...rows].map((row) => `${row.map(formatCell).join(",")}\n`).join("");
}
