import { CloseButton, Group, Text } from "@mantine/core";
import { Plus } from "lucide-react";

import { DialogButton } from "@/components/Dialogs";
import { ManyOf, Tick } from "@/components/inputs";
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
  const sample = preview.columns.find(({ role }) => role === "sample");
  const found = sample && !sample.generated && sample.name;
  const chosen = [(options.sample_column ?? found) || []].flat();
  const sources = namingColumns(preview).map(({ name }) => name);
  const build = (close: () => void) => (
    <BuildColumn {...{ read, options }} table={preview} onBuilt={onChange} onClose={close} />
  );
  const grouped = preview.notes.some(({ code }) => code === "replicates_grouped");
  return (
    <>
      <ManyOf
        label="Sample column"
        description="Choose several to combine them."
        placeholder={chosen.length ? undefined : sample ? "Worked out from the rows" : "None"}
        data={[...new Set([...chosen, ...sources])]}
        value={chosen}
        onChange={(names) => onChange(withSample(options, names))}
      />
      {sample && <Groups column={sample} noun="sample" limit={8} />}
      {(sample ?? options.group_replicates === false) && (
        <Tick
          label="Group likely replicates (oil3_a, oil3_b) into one sample"
          checked={Boolean(options.group_replicates ?? grouped)}
          onChange={(group_replicates) => onChange({ ...options, group_replicates })}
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
      <DialogButton size="xs" icon={Plus} opens={build}>
        Build a sample or label column
      </DialogButton>
    </>
  );
}

export function NameFields({ preview, options, onChange }: Props) {
  const columns = (field: "fill_down" | "merge_similar", label: string, description: string) => (
    <ManyOf
      label={label}
      description={description}
      data={namingColumns(preview).map(({ name }) => name)}
      value={options[field] ?? []}
      onChange={(names) => onChange({ ...options, [field]: names })}
    />
  );
  return (
    <>
      {columns("fill_down", "Fill down", "An empty cell repeats the value above it.")}
      {columns("merge_similar", "Merge near-twin names", "Tea 1, tea 1 and tea1 become one.")}
      <Tick
        label="A row without a sample name is its own sample"
        checked={options.unnamed_rows === "separate"}
        onChange={(checked) =>
          onChange({ ...options, unnamed_rows: checked ? "separate" : "refuse" })
        }
      />
    </>
  );
}
