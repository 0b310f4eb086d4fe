import { type Field, fieldNamed } from "../core/fields.js";
import { clip, didYouMean, fold, listed } from "../words/text.js";
import { BatchError } from "./batch-error.js";
import { type DecimalMark, type Row, readCsv } from "./read-csv.js";
import { readJsonLines } from "./read-jsonl.js";
import type { OtherColumns } from "./run.js";

/** What a spreadsheet or a data frame leaves where it has no value to give. */
const ERROR_CELL = /^(?:#(?:DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!)|NaN)$/;
/** What people write where they have no answer. As an answer it would mark every run wrong. "None" can be a real one. */
const NO_ANSWER = /^(?:[nN] ?\/ ?[aA]|[nN]\.[aA]\.?|NA|<NA>|null|NULL|TB[ACD]|tb[acd]|TODO|[-–—]+|\?+)$/;
/** Around a file that was pasted from a chat or a README. */
const FENCE = /^```\w*(\n[\s\S]*\n)```\s*$/;

/** A row of a problem file: options for the environment. */
export interface ProblemRow extends OtherColumns {
  /** Its `id` column, or else its number in the file. */
  id: string;
  /** Its file and line. */
  place: string;
  options: Record<string, unknown>;
}

interface ProblemFile {
  name: string;
  text: string;
  /** The column for each option, where it is not the option's own name. */
  columns?: Record<string, string>;
  decimal?: DecimalMark;
  /** Told the lines whose answer says that there is none. */
  onUnanswered?(lines: number[]): void;
}

/** Which option each column is for, by the column's folded name. */
function mapColumns(fields: Field[], columns: Record<string, string>): Map<string, string> {
  const chosen = Object.entries(columns).map(([option, column]) => {
    return [fold(column), fold(option) === "id" ? "id" : fieldNamed(fields, option).name] as const;
  });
  const others = ["id", ...fields.map(({ name }) => name)].filter(
    (name) => !chosen.some(([, taken]) => taken === name),
  );
  return new Map([...others.map((name) => [fold(name), name] as const), ...chosen]);
}

function isBlank(value: unknown): boolean {
  return value === null || (typeof value === "string" && value.trim() === "");
}

/** The cells that give no option. A name that a header repeats is numbered, as in "note" and "note.2". */
function otherColumns(cells: Row["cells"], optionOf: Map<string, string>): OtherColumns {
  const named = new Map<string, unknown>();
  const repeats = new Map<string, number>();
  for (const [column, value] of cells) {
    if (column.trim() === "" || optionOf.has(fold(column))) continue;
    let name = column.trim();
    while (named.has(name)) {
      repeats.set(column, (repeats.get(column) ?? 1) + 1);
      name = `${column.trim()}.${repeats.get(column)}`;
    }
    named.set(name, isBlank(value) ? null : value);
  }
  return named.size > 0 ? { columns: Object.fromEntries(named) } : {};
}

function problemIn({ line, cells }: Row, number: number, file: string, optionOf: Map<string, string>): ProblemRow {
  const place = `${file}, line ${line}`;
  const values = new Map<string, unknown>();
  for (const [column, value] of cells) {
    const option = optionOf.get(fold(column));
    if (option === undefined || isBlank(value)) continue;
    if (values.has(option)) throw new BatchError(`${place}: Two columns give "${option}". Remove one of them.`);
    if (option !== "id" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
      throw new BatchError(`${place}: "${column}" has too many digits for a JSON number. Put it in quotes.`);
    }
    if (typeof value === "string" && ERROR_CELL.test(value)) {
      throw new BatchError(`${place}: "${column}" is ${value}. Fill it in, or remove the row.`);
    }
    // As text, a number is the same problem whether it comes from JSON or from a spreadsheet.
    values.set(option, typeof value === "object" ? value : String(value).trim());
  }
  const { id = number, ...options } = Object.fromEntries(values);
  if (Object.keys(options).length === 0) {
    const has = listed(cells.map(([column]) => `"${clip(column, 30)}"`).slice(0, 10)) || "nothing";
    const wanted = [...optionOf].flatMap(([column, option]) => (option === "id" ? [] : column));
    throw new BatchError(
      `${place}: This row has ${has}, but no value for ${listed(wanted, "or")}. Rename a column, or set "columns".`,
    );
  }
  return { id: String(id), place, options, ...otherColumns(cells, optionOf) };
}

/** Blanks a known answer that says there is none. Where decimals have a point, "-2,1" can only be a list. */
function withAnswerRead({ line, cells }: Row, isAnswer: (column: string) => boolean, file: ProblemFile) {
  let isUnanswered = false;
  const read = cells.map(([column, value]): Row["cells"][number] => {
    if (typeof value !== "string" || !isAnswer(column)) return [column, value];
    isUnanswered = NO_ANSWER.test(value.trim());
    if (isUnanswered) return [column, null];
    return [column, file.decimal === "point" ? value.replace(/^(\s*-?\d+,)(\d{1,2}\s*)$/, "$1 $2") : value];
  });
  return { line, cells: read, isUnanswered };
}

/**
 * The problems in a JSONL, JSON or CSV file. A column named like one of the environment's `fields` sets that
 * option, `id` names the problem, and any other is carried into the results.
 */
export function readProblems(file: ProblemFile, fields: Field[]): ProblemRow[] {
  const { name, columns = {}, decimal } = file;
  const text = file.text.replace(FENCE, "$1");
  const optionOf = mapColumns(fields, columns);
  const isJson = /\.(jsonl?|ndjson)$/i.test(name) || /^\s*(\{|\[\s*\{)/.test(text);
  const rows = isJson ? readJsonLines(name, text) : readCsv(name, text, [...optionOf.keys()], decimal);
  if (rows.length === 0) throw new BatchError(`${name} has no problems in it.`);

  const present = [...new Set(rows.flatMap(({ cells }) => cells.map(([column]) => fold(column))))];
  const missing = Object.values(columns).find((column) => !present.includes(fold(column)));
  if (missing !== undefined) throw new BatchError(`${name} has no column "${missing}".${didYouMean(missing, present)}`);
  const read = rows.map((row) => withAnswerRead(row, (column) => optionOf.get(fold(column)) === "answer", file));
  const unanswered = read.filter(({ isUnanswered }) => isUnanswered).map(({ line }) => line);
  if (unanswered.length > 0) file.onUnanswered?.(unanswered);
  return read.map((row, index) => problemIn(row, index + 1, name, optionOf));
}
