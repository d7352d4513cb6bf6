import type { Schemas } from "./client";

type Maybe = number | null | undefined;
type TableCounts = "n_rows" | "n_samples" | "n_features" | "n_missing" | "axis";

const UNDEFINED = "–";
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const position = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Three significant digits: 0.850, 12.3, 1.23e-5. Digits before the point are never rounded away. */
export function formatNumber(value: Maybe, digits = 3): string {
  if (value == null) return UNDEFINED;
  if (value === 0) return "0";
  const size = Math.abs(Number(value.toPrecision(digits)));
  if (size < 1e-3 || size >= 1e7) return value.toExponential(digits - 1).replace("e+", "e");
  return size >= 10 ** digits ? whole.format(value) : value.toPrecision(digits);
}

function percent(share: number, least: number): string {
  if (share > 1e-9 && share < 0.0005) return "<0.1%";
  const isPart = share > 1e-9 && share < 1 - 1e-9;
  const decimals = Math.max(least, Number(isPart && (share < 0.0995 || share >= 0.995)));
  const all = 100 * 10 ** decimals;
  const steps = Math.min(Math.round(all * share), isPart ? all - 1 : Infinity);
  return `${((100 * steps) / all).toFixed(decimals)}%`;
}

/** As `percent` writes it in the server's sentences: 87%, 3.6%, 99.9%, and 97.2% beside 97.4%. */
export function formatPercent(share: Maybe, beside: number[] = []): string {
  if (share == null) return UNDEFINED;
  const shares = [...new Set([share, ...beside].map((each) => Number(each.toFixed(9))))];
  const isEnough = (n: number) =>
    new Set(shares.map((each) => percent(each, n))).size === shares.length;
  return percent(share, [0, 1].find(isEnough) ?? 2);
}

/** A metric of the catalog, rounded as the report rounds it. */
export function formatMetric(
  metric: Schemas["MetricChoice"],
  value: Maybe,
  beside?: number[],
): string {
  if (metric.is_share) return formatPercent(value, beside);
  if (value == null || metric.decimals === null) return formatNumber(value);
  return Number(value.toFixed(metric.decimals)).toFixed(metric.decimals);
}

export function formatInteger(value: Maybe): string {
  return value == null ? UNDEFINED : whole.format(value);
}

/** "1 sample", "1,200 samples". */
export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${whole.format(n)} ${n === 1 ? noun : plural}`;
}

/** "a, b, c and 12 more". */
export function listing(names: readonly string[], limit = 8, total = names.length): string {
  const rest = total > limit ? ` and ${whole.format(total - limit)} more` : "";
  return names.slice(0, limit).join(", ") + rest;
}

export function formatDate(iso: string | null | undefined): string {
  return iso ? dateTime.format(new Date(iso)) : UNDEFINED;
}

/** Orders "tea 2" before "tea 10". */
export const compareText = new Intl.Collator(undefined, { numeric: true }).compare;

/** "120 rows · 60 samples · 401 features, 900 to 1,700 nm". */
export function describeTable(table: Pick<Schemas["ImportPreview"], TableCounts>): string {
  const { n_rows, n_samples, n_features, n_missing, axis } = table;
  const span = axis ? `, ${position.format(axis.first)} to ${position.format(axis.last)}` : "";
  return [
    count(n_rows, "row"),
    count(n_samples, "sample"),
    `${count(n_features, "feature")}${span} ${axis?.unit ?? ""}`.trim(),
    ...(n_missing ? [count(n_missing, "missing value")] : []),
  ].join(" · ");
}

/** An estimate, no more exact than it can be: "about 20 seconds". */
export function formatDuration(seconds: number): string {
  const about = (n: number, unit: string) =>
    `about ${count(n < 20 ? Math.round(n) : 5 * Math.round(n / 5), unit)}`;
  if (seconds < 1) return "under a second";
  if (seconds < 90) return about(seconds, "second");
  return seconds < 90 * 60 ? about(seconds / 60, "minute") : about(seconds / 3600, "hour");
}

export function formatTimeLeft(seconds: Maybe): string {
  if (seconds == null) return "";
  return seconds < 1.5 ? "nearly done" : `${formatDuration(seconds)} left`;
}

const CHOICES: Record<string, string> = {
  als: "ALS",
  arpls: "arPLS",
  chebyshev: "Chebyshev",
  cityblock: "Manhattan",
  euclidean: "Euclidean",
  knn: "kNN",
  logistic4: "four-parameter logistic",
  pqn: "PQN",
  rbf: "RBF",
  ward: "Ward",
  welch: "Welch",
};

/** One option of a setting, as a chemist writes it. */
export function formatChoice(name: string): string {
  return CHOICES[name] ?? name.replaceAll("_", " ");
}

/** What a request's fields are called, which the server's messages share. */
export { default as TITLES } from "../../../backend/aliquot/field_titles.json";

/** A word joiner keeps 1e-4 on one line. */
export function unbroken(text: string): string {
  return text.replace(/(?<=\de)-/g, "-\u2060");
}
