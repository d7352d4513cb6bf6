import { Box, Breadcrumbs, Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { PageLink } from "./kit";
import { ErrorMessage, Loaded } from "./States";

export interface HeadingProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

interface PageProps extends HeadingProps {
  /** The pages above this one, outermost first. */
  parents?: { label: string; to: string }[];
  width?: number;
}

export function Page({ title, description, actions, parents, width = 1600, children }: PageProps) {
  return (
    <Stack gap="sm" maw={width} mx="auto" px="var(--app-gutter)" py="md">
      <title>{`${title} · Aliquot`}</title>
      <Heading align="end" {...{ description, actions }}>
        {parents && (
          <Breadcrumbs separatorMargin={6} style={{ rowGap: 2 }}>
            {parents.map(({ label, to }) => (
              <PageLink key={to} to={to} size="xs" maw="min(360px, 100%)" lh={1.4} truncate>
                {label}
              </PageLink>
            ))}
          </Breadcrumbs>
        )}
        <Title order={1}>{title}</Title>
      </Heading>
      {children}
    </Stack>
  );
}

export function Panel({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Paper component="section" aria-label={label} withBorder p="md" miw={0}>
      <Stack gap="sm">{children}</Stack>
    </Paper>
  );
}

/** A titled panel of a page. */
export function Section({ title, description, actions, children }: HeadingProps) {
  return (
    <Panel label={title}>
      <Heading align="start" {...{ description, actions }}>
        <Title order={2}>{title}</Title>
      </Heading>
      {children}
    </Panel>
  );
}

function Heading(props: Omit<HeadingProps, "title"> & { align: "start" | "end" }) {
  const { align, description, actions, children } = props;
  return (
    <Group justify="space-between" align={align} style={{ rowGap: 6 }}>
      <Box flex="1 1 220px" miw={0} style={{ overflowWrap: "anywhere" }}>
        {children}
        {description && (
          <Text component="div" c="dimmed">
            {description}
          </Text>
        )}
      </Box>
      <Group gap="xs" maw="100%">
        {actions}
      </Group>
    </Group>
  );
}

/** In place of the page of something that is loading, has failed to, or is gone. */
export function Unopened({ query, ...page }: PageProps & { query: UseQueryResult }) {
  return (
    <Page {...page}>
      {query.error?.status === 404 ? (
        <ErrorMessage error={query.error} />
      ) : (
        <Loaded query={query}>{() => null}</Loaded>
      )}
    </Page>
  );
}

/** Panels side by side where each gets `minWidth`, and otherwise one under the other. */
export function Pair({ minWidth = 520, children }: { minWidth?: number; children: ReactNode }) {
  const gridTemplateColumns = `repeat(auto-fit, minmax(min(100%, max(40%, ${minWidth}px)), 1fr))`;
  return (
    <Box display="grid" style={{ gridTemplateColumns, gap: "var(--mantine-spacing-sm)" }}>
      {children}
    </Box>
  );
}
