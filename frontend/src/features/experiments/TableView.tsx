import { Group, Loader, Select, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Search, TriangleAlert } from "lucide-react";
import { type ComponentProps, useMemo, useState } from "react";

import { Grid, type View } from "@/components/grid/Grid";
import { Hint, PageLink } from "@/components/kit";
import { ErrorMessage } from "@/components/States";
import { type Role, useChangeExperiment, useExperimentContext } from "@/lib/experiment";
import { count, formatInteger } from "@/lib/format";
import { withRole } from "@/lib/roles";

import { useWindows } from "./cells";
import { SavedSelections } from "./SavedSelections";
import { SelectByValue } from "./SelectByValue";

export function TableView() {
  const { experiment, selectedRows, selectRows } = useExperimentContext();
  const [found, setFound] = useState<string | null>(null);
  const selected = useMemo(() => new Set(selectedRows), [selectedRows]);
  const names = useMemo(() => experiment.columns.map(({ name }) => name), [experiment.columns]);
  const change = useChangeExperiment(experiment.id);
  const setRole = useMutation({
    mutationFn: ({ name, role }: { name: string; role: Role }) =>
      change({
        options: withRole(experiment.options, [name], role, experiment.sample_column),
        based_on: experiment.revision_id,
      }),
  });
  const warnings = experiment.notes.filter((note) => note.level === "warning");

  return (
    <>
      <Group gap="sm">
        <SelectByValue columns={names} />
        <SavedSelections />
        <Text c="dimmed" role="status" mr="auto">
          {selected.size === 0
            ? "Plots and analyses use every row. Tick rows to use only those."
            : `Plots and analyses use the ${formatInteger(selected.size)} selected of ${count(experiment.n_rows, "row")}.`}
        </Text>
        {setRole.isPending && <Loader size="xs" role="status" aria-label="Changing the role" />}
        {experiment.can_edit && warnings.length > 0 && (
          <PageLink to="settings" title={warnings[0]?.message}>
            <TriangleAlert size={13} /> {count(warnings.length, "import warning")}
          </PageLink>
        )}
        <Select
          size="xs"
          aria-label="Go to column"
          placeholder="Go to column"
          leftSection={<Search size={14} />}
          searchable
          limit={50}
          data={names}
          value={found}
          onChange={setFound}
          nothingFoundMessage="No such column"
        />
      </Group>
      <StoredGrid
        height={`max(320px, 100vh - ${experiment.credit ? 282 : 252}px)`}
        onRole={
          experiment.can_edit && !setRole.isPending
            ? (name, role) => setRole.mutate({ name, role })
            : undefined
        }
        selected={selected}
        onSelect={selectRows}
        found={found}
      />
      {experiment.credit && <Hint>{experiment.credit}</Hint>}
    </>
  );
}

type GridProps = ComponentProps<typeof Grid>;

/** Loads the cells in view. It holds that state itself, so that scrolling redraws nothing else. */
function StoredGrid(props: Omit<GridProps, "label" | "nRows" | "columns" | "windows">) {
  const { experiment } = useExperimentContext();
  const [view, setView] = useState<View>({ top: 0, bottom: 0, left: 0, right: 0 });
  const { windows, failed } = useWindows(experiment, view);
  return (
    <>
      {failed && <ErrorMessage error={failed.error} onRetry={() => void failed.refetch()} />}
      <Grid
        label="Measurements"
        nRows={experiment.n_rows}
        columns={experiment.columns}
        windows={windows}
        onView={setView}
        {...props}
      />
    </>
  );
}
