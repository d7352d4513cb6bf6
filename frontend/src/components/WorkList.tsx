import { Badge, Group, Paper, Progress, Stack, Table, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

import { useExperimentContext } from "@/lib/experiment";
import { formatDate } from "@/lib/format";
import { isPending, type useWorkList, type Work, WORK_PER_PAGE } from "@/lib/work";

import { Pager } from "./DataTable";
import { Hint, LinkButton, PageLink } from "./kit";
import { Empty, Loaded } from "./States";

const STATUSES: Record<Work["status"], { label: string; color?: string }> = {
  queued: { label: "Queued", color: "gray" },
  running: { label: "Running" },
  completed: { label: "Completed", color: "green" },
  failed: { label: "Failed", color: "red" },
  cancelled: { label: "Cancelled", color: "gray" },
};

type Item = Work & { id: string; name: string; created_at: string };

interface Props<T extends Item> {
  label: string;
  list: ReturnType<typeof useWorkList<T>>;
  empty: ReactNode;
  address: (item: T) => string;
  /** What tells it from others of its name. */
  details?: (item: T) => string;
  /** Stands beside the progress of pending work. */
  stop?: (item: T) => ReactNode;
  /** The result in a few words, or why there is none. */
  outcome: (item: T) => ReactNode;
  actions: (item: T) => ReactNode;
}

/** An experiment's analyses or comparisons. The first is set up in the dialog, at `setUp`. */
export function ExperimentWork<T extends Item>(
  props: Omit<Props<T>, "empty"> & { hint: string; setUp: string },
) {
  const { can_edit } = useExperimentContext().experiment;
  const empty = (
    <Empty title={`No ${props.label.toLowerCase()} yet`} hint={props.hint}>
      {can_edit && <LinkButton to={props.setUp}>Set up the first</LinkButton>}
    </Empty>
  );
  return (
    <Paper withBorder p="md">
      <WorkList {...props} empty={empty} />
    </Paper>
  );
}

/** Analyses, comparisons or predictions, each with its progress or its outcome. */
export function WorkList<T extends Item>(props: Props<T>) {
  const { label, list, empty, address, details, stop, outcome, actions } = props;
  const line = (item: T) => (
    <Table.Tr key={item.id}>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        <PageLink to={address(item)} fw={500}>
          {item.name}
        </PageLink>
        <Hint>{details?.(item)}</Hint>
      </Table.Td>
      <Table.Td>
        <Badge color={STATUSES[item.status].color} miw="max-content">
          {STATUSES[item.status].label}
        </Badge>
      </Table.Td>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        {isPending(item) ? (
          <Group gap="sm" wrap="nowrap">
            <Progress
              aria-label={`Progress of ${item.name}`}
              value={100 * item.progress}
              flex={1}
              maw={240}
            />
            {stop?.(item)}
          </Group>
        ) : (
          outcome(item)
        )}
      </Table.Td>
      <Table.Td c="dimmed" visibleFrom="sm">
        {formatDate(item.created_at)}
      </Table.Td>
      <Table.Td>{actions(item)}</Table.Td>
    </Table.Tr>
  );
  return (
    <Loaded query={list.query}>
      {({ items, total }) =>
        total === 0 ? (
          empty
        ) : (
          <Stack gap="sm">
            <Table aria-label={label} highlightOnHover horizontalSpacing="min(10px, 1vw)">
              <Table.Thead c="dimmed" fz="xs">
                <Table.Tr>
                  <Table.Th w={details ? "40%" : "26%"}>Name</Table.Th>
                  <Table.Th w={{ sm: 120 }}>Status</Table.Th>
                  <Table.Th miw={90}>Result</Table.Th>
                  <Table.Th w={180} visibleFrom="sm">
                    Started
                  </Table.Th>
                  <Table.Th w={48}>
                    <VisuallyHidden>Actions</VisuallyHidden>
                  </Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>{items.map(line)}</Table.Tbody>
            </Table>
            <Pager total={total} size={WORK_PER_PAGE} page={list.page} onChange={list.setPage} />
          </Stack>
        )
      }
    </Loaded>
  );
}
