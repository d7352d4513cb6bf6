import { Button, Checkbox, Group, Modal, Select, SimpleGrid, Stack, Text } from "@mantine/core";
import { ListFilter } from "lucide-react";
import { useMemo, useState } from "react";

import { DialogButton } from "@/components/Dialogs";
import { NumberField, TextField } from "@/components/inputs";
import { PlainButton } from "@/components/kit";
import { Loaded } from "@/components/States";
import { useExperimentContext } from "@/lib/experiment";
import { compareText, count, formatInteger } from "@/lib/format";
import { range } from "@/lib/ticks";

import { type CellValue, useColumn } from "./cells";

const MOST_NUMBERS_TO_LIST = 30;
const MOST_WITHOUT_SEARCH = 12;
const MOST_LISTED = 120;

export function SelectByValue({ columns }: { columns: string[] }) {
  const { experiment } = useExperimentContext();
  const [name, setName] = useState(experiment.suggested_label ?? columns[0] ?? null);
  const choose = (close: () => void) => (
    <Modal opened onClose={close} title={<b>Select rows by value</b>} size="lg">
      <Stack>
        <Select
          label="Column"
          searchable
          limit={100}
          allowDeselect={false}
          data={columns}
          value={name}
          onChange={setName}
        />
        <Choices key={name} name={name} onDone={close} />
      </Stack>
    </Modal>
  );
  return (
    <DialogButton size="xs" icon={ListFilter} opens={choose}>
      Select by value
    </DialogButton>
  );
}

function Choices({ name, onDone }: { name: string | null; onDone: () => void }) {
  const { experiment } = useExperimentContext();
  const query = useColumn(experiment, name);
  const column = experiment.columns.find((each) => each.name === name);
  const By = column?.numeric && column.n_distinct > MOST_NUMBERS_TO_LIST ? ByRange : ByValues;
  return column && <Loaded query={query}>{(cells) => <By {...{ cells, onDone }} />}</Loaded>;
}

interface ChoiceProps {
  cells: CellValue[];
  onDone: () => void;
}

function ByValues({ cells, onDone }: ChoiceProps) {
  const [chosen, setChosen] = useState<string[]>([]);
  const [search, setSearch] = useState("");
  const texts = useMemo(() => cells.map((cell) => String(cell ?? "")), [cells]);
  const values = useMemo(() => [...new Set(texts)].sort(compareText), [texts]);
  const found = values.filter((value) => value.toLowerCase().includes(search.toLowerCase()));
  const ticked = new Set(chosen);
  return (
    <>
      {values.length > MOST_WITHOUT_SEARCH && (
        <Group gap="xs">
          <TextField
            type="search"
            flex={1}
            aria-label="Filter values"
            placeholder="Filter values"
            value={search}
            onChange={setSearch}
          />
          <PlainButton onClick={() => setChosen([...new Set([...chosen, ...found])])}>
            Tick all {formatInteger(found.length)}
          </PlainButton>
        </Group>
      )}
      <Checkbox.Group
        label="Values"
        description={found.length > MOST_LISTED && `The first ${MOST_LISTED} are listed.`}
        value={chosen}
        onChange={setChosen}
      >
        <SimpleGrid
          cols={3}
          spacing={6}
          p={4}
          mah={280}
          style={{ overflow: "auto", overflowWrap: "anywhere" }}
        >
          {found.slice(0, MOST_LISTED).map((value) => (
            <Checkbox key={value} size="xs" value={value} label={value || "(empty)"} />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      <Apply matches={texts.map((text) => ticked.has(text))} onDone={onDone} />
    </>
  );
}

function ByRange({ cells, onDone }: ChoiceProps) {
  const [from, setFrom] = useState<string | number>("");
  const [to, setTo] = useState<string | number>("");
  const [low, high] = [from === "" ? -Infinity : Number(from), to === "" ? Infinity : Number(to)];
  // Metadata arrives as typed, perhaps with a decimal comma.
  const numbers = cells.map((cell) => Number.parseFloat(String(cell).replace(",", ".")));
  return (
    <>
      <Group grow>
        <NumberField
          label="From"
          placeholder="Lowest"
          hideControls
          value={from}
          onChange={setFrom}
        />
        <NumberField label="To" placeholder="Highest" hideControls value={to} onChange={setTo} />
      </Group>
      <Apply matches={numbers.map((number) => number >= low && number <= high)} onDone={onDone} />
    </>
  );
}

function Apply({ matches, onDone }: { matches: boolean[]; onDone: () => void }) {
  const { selectedRows, selectRows } = useExperimentContext();
  const all = range(matches.length);
  const matching = all.filter((row) => matches[row]);
  const inUse = selectedRows.length > 0 ? selectedRows : all;
  const actions = [
    { label: "Leave these out", rows: inUse.filter((row) => !matches[row]) },
    ...(selectedRows.length > 0 ? [{ label: "Add these", rows: [...inUse, ...matching] }] : []),
    { label: "Select only these", rows: matching, primary: true },
  ];
  return (
    <Group gap="xs">
      <Text c="dimmed" role="status" mr="auto">
        {count(matching.length, "row matches", "rows match")}
      </Text>
      {actions.map(({ label, rows, primary }) => (
        <Button
          key={label}
          variant={primary ? "filled" : "default"}
          disabled={matching.length === 0 || rows.length === 0}
          onClick={() => {
            selectRows(rows);
            onDone();
          }}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
}
