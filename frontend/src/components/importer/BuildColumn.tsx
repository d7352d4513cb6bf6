import {
  Button,
  Checkbox,
  Code,
  Group,
  Modal,
  MultiSelect,
  NativeSelect,
  Paper,
  Radio,
  SegmentedControl,
  Select,
  Stack,
  Text,
} from "@mantine/core";
import { useState } from "react";

import { NumberField, TextField } from "@/components/inputs";
import { Hint, PlainButton } from "@/components/kit";
import { ErrorMessage, Loading } from "@/components/States";
import { TITLES } from "@/lib/format";
import { type ImportOptions, withSample } from "@/lib/roles";

import { Groups } from "./Groups";
import { Notes } from "./Notes";
import { type Derived, namingColumns, sourcesOf } from "./options";
import { type Preview, type Read, usePreview } from "./usePreview";

interface Props {
  read: Read<ImportOptions>;
  options: ImportOptions;
  table: Preview;
  onBuilt: (options: ImportOptions) => void;
  onClose: () => void;
}

const KINDS: { value: Derived["kind"]; label: string }[] = [
  { value: "part", label: "Part of a name" },
  { value: "combine", label: "Several columns" },
  { value: "every", label: "Every n rows" },
  { value: "pattern", label: "A pattern" },
];
const PARTS = [
  ...["First", "Second", "Third", "Fourth", "Fifth", "Sixth"].map((label, index) => ({
    value: `${index}`,
    label,
  })),
  { value: "-3", label: "Third from last" },
  { value: "-2", label: "Second from last" },
  { value: "-1", label: "Last" },
];

/** Makes a column from others or from the row order, showing its groups as the user types. */
export function BuildColumn({ read, options, table, onBuilt, onClose }: Props) {
  const sources = namingColumns(table);
  const names = sources.map((column) => column.name);
  const [use, setUse] = useState("sample");
  const [typedName, setTypedName] = useState("");
  const [kind, setKind] = useState<Derived["kind"]>(names.length > 0 ? "part" : "every");
  const [column, setColumn] = useState(
    () => sources.toSorted((a, b) => rank(b) - rank(a))[0]?.name ?? "",
  );
  const [columns, setColumns] = useState<string[]>([]);
  const [part, setPart] = useState({ separators: "_- ", first: 0, last: 0 });
  const [pattern, setPattern] = useState("");
  const [n, setN] = useState<number | string>(3);

  const freeName = unusedName(use === "sample" ? "sample_name" : "label", table);
  const name = typedName.trim() || freeName;
  const derived = {
    part: column && part.separators ? { kind: "part" as const, name, column, ...part } : null,
    combine: columns.length > 0 ? { kind: "combine" as const, name, columns } : null,
    every: Number(n) >= 1 ? { kind: "every" as const, name, n: Number(n) } : null,
    pattern: column && pattern ? { kind: "pattern" as const, name, column, pattern } : null,
  }[kind];
  const added = derived ? { ...options, derived: [...(options.derived ?? []), derived] } : options;
  const asSample = { ...withSample(added, [name]), group_replicates: null };
  const next = derived && use === "sample" ? asSample : added;
  const { preview, error, busy } = usePreview(read, next);
  const built = derived && preview?.columns.find((column) => column.name === name);
  const known = new Set(table.notes.map((note) => note.message));
  const doubts = preview?.notes.filter((note) => note.level !== "info" && !known.has(note.message));

  const source = (
    <Select
      label="Column with the names"
      searchable
      allowDeselect={false}
      data={names}
      value={column}
      onChange={(value) => setColumn(value ?? "")}
    />
  );
  const partChoice = (end: "first" | "last", label: string) => (
    <NativeSelect
      label={label}
      data={PARTS}
      value={part[end]}
      onChange={({ target }) => setPart(withEnd(part, end, Number(target.value)))}
    />
  );

  return (
    <Modal opened onClose={onClose} size={720} title={<b>Build a sample or label column</b>}>
      <Stack gap="sm">
        <Group grow align="start">
          <Radio.Group label="What the column holds" value={use} onChange={setUse}>
            <Stack gap={4} mt={2}>
              <Radio size="xs" value="sample" label="The sample: its rows are replicates" />
              <Radio size="xs" value="label" label="A label: a class, batch or day" />
            </Stack>
          </Radio.Group>
          <TextField
            label={TITLES["derived.name"]}
            placeholder={freeName}
            value={typedName}
            onChange={setTypedName}
          />
        </Group>
        <SegmentedControl aria-label="Build it from" data={KINDS} value={kind} onChange={setKind} />
        {kind === "part" && (
          <Group grow align="end">
            {source}
            {partChoice("first", "Keep from part")}
            {partChoice("last", "To part")}
          </Group>
        )}
        {kind === "part" && (
          <Checkbox.Group
            label={TITLES["derived.separators"]}
            value={[...part.separators]}
            onChange={(marks) => setPart({ ...part, separators: marks.join("") })}
          >
            <Group mt={2}>
              {[..."_- .,/:()"].map((mark) => (
                <Checkbox
                  key={mark}
                  size="xs"
                  value={mark}
                  label={<Code>{mark.trim() || "space"}</Code>}
                />
              ))}
            </Group>
          </Checkbox.Group>
        )}
        {kind === "combine" && (
          <MultiSelect
            label={TITLES["derived.columns"]}
            searchable
            data={names}
            value={columns}
            onChange={setColumns}
          />
        )}
        {kind === "every" && (
          <NumberField label={TITLES["derived.n"]} min={1} whole value={n} onChange={setN} />
        )}
        {kind === "pattern" && (
          <Group grow align="end">
            {source}
            <TextField
              label={TITLES["derived.pattern"]}
              description="Alternatives as GLU|RS, or any regular expression."
              value={pattern}
              onChange={setPattern}
            />
          </Group>
        )}
        <Paper withBorder p="sm" mih={170} aria-busy={busy} opacity={busy ? 0.7 : 1}>
          {!derived ? (
            <Text c="dimmed">The groups appear here once the fields above are filled in.</Text>
          ) : error ? (
            <ErrorMessage error={error} />
          ) : (
            <Stack gap="xs">
              {built && (
                <Groups column={built} noun={use === "sample" ? "sample" : "group"} limit={30} />
              )}
              {built && preview && <FirstRow head={preview.head} derived={derived} />}
              {!built && busy && <Loading label="Grouping" />}
              {doubts && <Notes notes={doubts} />}
            </Stack>
          )}
        </Paper>
        <Group justify="end" gap="xs">
          <PlainButton onClick={onClose}>Cancel</PlainButton>
          <Button
            disabled={!built || busy || error !== null}
            onClick={() => {
              onBuilt(next);
              onClose();
            }}
          >
            Add the column
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

function FirstRow({ head, derived }: { head: Preview["head"]; derived: Derived }) {
  const cell = (name: string) => head.rows[0]?.[head.columns.indexOf(name)];
  if (derived.kind === "every") return null;
  return (
    <Hint>
      In row 1, {sourcesOf(derived).map(cell).join(" + ")} gives{" "}
      <b>{cell(derived.name) || "nothing"}</b>.
    </Hint>
  );
}

/** The column of text with the most values is most likely the one that holds full names. */
function rank(column: Preview["columns"][number]) {
  return column.numeric ? 0 : column.n_distinct;
}

function unusedName(stem: string, table: Preview) {
  const taken = new Set(table.columns.map(({ name }) => name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
  return name;
}

/** Moves one end of the kept parts, and the other with it where they would cross. */
function withEnd<Part extends Record<"first" | "last", number>>(
  part: Part,
  end: "first" | "last",
  position: number,
): Part {
  const next = { ...part, [end]: position };
  const order = (value: number) => PARTS.findIndex((choice) => choice.value === `${value}`);
  return order(next.first) > order(next.last) ? { ...part, first: position, last: position } : next;
}
