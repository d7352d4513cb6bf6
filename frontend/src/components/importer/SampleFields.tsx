import { Button, Checkbox, CloseButton, Group, MultiSelect, Text } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";

import { type ImportOptions, withSample } from "@/lib/roles";

import { BuildColumn } from "./BuildColumn";
import { Groups } from "./Groups";
import { describeDerived, namingColumns, withoutDerived } from "./options";
import type { Preview, Read } from "./usePreview";

interface Props {
  preview: Preview;
  options: ImportOptions;
  onChange: (options: ImportOptions) => void;
}

export function SampleFields(props: Props & { read: Read<ImportOptions> }) {
  const { preview, options, onChange, read } = props;
  const [building, setBuilding] = useState(false);
  const sample = preview.columns.find(({ role }) => role === "sample");
  const found = sample && !sample.generated && sample.name;
  const chosen = [(options.sample_column ?? found) || []].flat();
  const sources = namingColumns(preview).map(({ name }) => name);
  const grouped = preview.notes.some(({ code }) => code === "replicates_grouped");
  return (
    <>
      <MultiSelect
        size="xs"
        label="Sample column"
        description="Choose several to combine them."
        placeholder={chosen.length ? undefined : sample ? "Worked out from the rows" : "None"}
        searchable
        limit={100}
        data={[...new Set([...chosen, ...sources])]}
        value={chosen}
        onChange={(names) => onChange(withSample(options, names))}
      />
      {sample && <Groups column={sample} noun="sample" limit={8} />}
      {(sample ?? options.group_replicates === false) && (
        <Checkbox
          size="xs"
          label="Group likely replicates (oil3_a, oil3_b) into one sample"
          checked={Boolean(options.group_replicates ?? grouped)}
          onChange={({ target }) => onChange({ ...options, group_replicates: target.checked })}
        />
      )}
      {options.derived?.map((derived) => (
        <Group key={derived.name} justify="space-between" wrap="nowrap" gap="xs">
          <Text size="xs" truncate>
            <b>{derived.name}</b>: {describeDerived(derived)}
          </Text>
          <CloseButton
            size="sm"
            aria-label={`Remove the column ${derived.name}`}
            onClick={() => onChange(withoutDerived(options, derived.name))}
          />
        </Group>
      ))}
      <Button
        size="xs"
        variant="default"
        leftSection={<Plus size={14} />}
        onClick={() => setBuilding(true)}
      >
        Build a sample or label column
      </Button>
      {building && (
        <BuildColumn
          read={read}
          options={options}
          table={preview}
          onBuilt={onChange}
          onClose={() => setBuilding(false)}
        />
      )}
    </>
  );
}

export function NameFields({ preview, options, onChange }: Props) {
  const columns = (field: "fill_down" | "merge_similar", label: string, description: string) => (
    <MultiSelect
      size="xs"
      label={label}
      description={description}
      searchable
      limit={100}
      data={namingColumns(preview).map(({ name }) => name)}
      value={options[field] ?? []}
      onChange={(names) => onChange({ ...options, [field]: names })}
    />
  );
  return (
    <>
      {columns("fill_down", "Fill down", "An empty cell repeats the value above it.")}
      {columns("merge_similar", "Merge near-twin names", "Tea 1, tea 1 and tea1 become one.")}
      <Checkbox
        size="xs"
        label="A row without a sample name is its own sample"
        checked={options.unnamed_rows === "separate"}
        onChange={({ target }) =>
          onChange({ ...options, unnamed_rows: target.checked ? "separate" : "refuse" })
        }
      />
    </>
  );
}
