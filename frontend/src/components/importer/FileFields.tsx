import { SimpleGrid, TagsInput, Text } from "@mantine/core";

import { Choice, listed, NumberField, Tick } from "@/components/inputs";
import type { Schemas } from "@/lib/client";
import { TITLES } from "@/lib/format";
import type { ImportOptions } from "@/lib/roles";

const DELIMITERS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar" };
const ENCODINGS = {
  "utf-8": "UTF-8",
  "utf-16": "UTF-16",
  cp1252: "Western European",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp932: "Japanese",
  gb18030: "Chinese, simplified",
  cp950: "Chinese, traditional",
  cp949: "Korean",
  "mac-roman": "Mac Roman",
};

type Quantity = NonNullable<ImportOptions["quantity"]>;
const QUANTITIES: Record<Quantity | "", string> = {
  "": "Not known",
  absorbance: "Absorbance",
  transmittance: "Transmittance, 0 to 1",
  "% transmittance": "Transmittance in %",
  reflectance: "Reflectance, 0 to 1",
  "% reflectance": "Reflectance in %",
  "Kubelka-Munk": "Kubelka-Munk",
  counts: "Counts",
  intensity: "Intensity",
};

interface Props {
  options: ImportOptions;
  /** Gets only the fields that change. */
  onChange: (changes: ImportOptions) => void;
}

/** Each field shows what was worked out from the file until the user overrides it. */
export function LayoutFields(props: Props & { layout?: Schemas["FileLayout"] }) {
  const { options, layout, onChange } = props;
  const number = (field: "skip_rows" | "header_rows", label: string, max: number) => (
    <NumberField
      size="xs"
      label={label}
      min={0}
      max={max}
      whole
      allowNegative={false}
      clampBehavior="strict"
      placeholder={layout && `${layout[field]}, as found`}
      value={options[field] ?? ""}
      onChange={(value) => onChange({ [field]: value === "" ? null : Number(value) })}
    />
  );
  const sheet = layout && layout.sheets.length > 0 && (
    <Option
      label="Sheet"
      data={Object.fromEntries(layout.sheets.map((sheet) => [sheet, sheet]))}
      value={options.sheet ?? layout.sheet}
      onChange={(sheet) => onChange({ sheet })}
    />
  );
  if (layout?.measured) {
    return sheet || <Text c="dimmed">The file states its spectra and their axis.</Text>;
  }
  return (
    <SimpleGrid cols={2} spacing="xs">
      {sheet}
      <Option
        label={TITLES.orientation}
        data={{
          rows: "In rows",
          columns: "In columns",
          long: "In a long table",
          wells: "Plate blocks",
          map: "One map a file",
        }}
        value={options.orientation ?? layout?.orientation}
        onChange={(orientation) => onChange({ orientation })}
      />
      <Option
        label={TITLES.decimal}
        data={{ ".": "Point (1.5)", ",": "Comma (1,5)" }}
        value={options.decimal ?? layout?.decimal}
        onChange={(decimal) => onChange({ decimal })}
      />
      {number("skip_rows", TITLES.skip_rows, 1_000_000)}
      {number("header_rows", "Header rows", 100)}
      {layout?.delimiter !== null && (
        <>
          <Option<string>
            label="Delimiter"
            data={DELIMITERS}
            value={options.delimiter ?? layout?.delimiter}
            onChange={(delimiter) => onChange({ delimiter })}
          />
          <Option<string>
            label="Encoding"
            data={ENCODINGS}
            value={options.encoding ?? layout?.encoding}
            onChange={(encoding) => onChange({ encoding })}
          />
        </>
      )}
    </SimpleGrid>
  );
}

/** The sheet of a workbook that gives the features their names. */
export function FeatureSheet(props: Props & { layout?: Schemas["FileLayout"] }) {
  const { options, layout, onChange } = props;
  if (!layout || layout.measured || layout.sheets.length < 2) return null;
  const others = layout.sheets.filter((sheet) => sheet !== layout.sheet);
  return (
    <Choice
      label="Names of the features"
      data={[
        { value: "", label: "As headed" },
        ...others.map((value) => ({ value, label: `From ${value}` })),
      ]}
      value={options.feature_sheet ?? ""}
      onChange={(value) => onChange({ feature_sheet: value || null })}
    />
  );
}

export function ValueFields({ options, onChange }: Props) {
  const allow = (field: "stray_text" | "short_rows", label: string) => (
    <Tick
      label={label}
      checked={options[field] === "missing"}
      onChange={(checked) => onChange({ [field]: checked ? "missing" : "refuse" })}
    />
  );
  return (
    <>
      <TagsInput
        size="xs"
        label={TITLES.missing_values}
        placeholder="Such as -999"
        splitChars={[]}
        value={options.missing_values ?? []}
        onChange={(missing_values) => onChange({ missing_values })}
      />
      <Option
        label="Values below a limit, such as <0.4 or <LOD"
        data={{
          half_limit: "Half the limit; 0 if none is stated",
          half_minimum: "Half the limit, or half the minimum",
          zero: "Zero",
          missing: "Missing",
        }}
        value={options.below_limit ?? "half_limit"}
        onChange={(below_limit) => onChange({ below_limit })}
      />
      <Option<Quantity | "">
        label="Spectra that do not say what they hold"
        data={QUANTITIES}
        value={options.quantity}
        onChange={(quantity) => onChange({ quantity: quantity || null })}
      />
      {allow("stray_text", "Read text in a feature as missing")}
      {allow("short_rows", "Read the rest of a short row as missing")}
      <Tick
        label="Keep rows of totals and means"
        checked={options.keep_summary_rows ?? false}
        onChange={(keep_summary_rows) => onChange({ keep_summary_rows })}
      />
    </>
  );
}

/** Also shows a value that is not among the choices, or that there is none yet. */
function Option<Value extends string>(props: {
  label: string;
  data: Record<Value, string>;
  value: NoInfer<Value> | null | undefined;
  onChange: (value: Value) => void;
}) {
  const value = (props.value ?? "") as Value;
  const data = listed(props.data);
  if (!Object.hasOwn(props.data, value)) data.unshift({ value, label: value || "Automatic" });
  return <Choice {...props} data={data} value={value} />;
}
