import { Anchor, Box, Breadcrumbs, Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";

interface HeadingProps {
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
              <Anchor
                key={to}
                component={Link}
                to={to}
                size="xs"
                maw="min(360px, 100%)"
                lh={1.4}
                truncate
              >
                {label}
              </Anchor>
            ))}
          </Breadcrumbs>
        )}
        <Title order={1}>{title}</Title>
      </Heading>
      {children}
    </Stack>
  );
}

/** A titled panel of a page. */
export function Section({ title, description, actions, children }: HeadingProps) {
  return (
    <Paper component="section" aria-label={title} withBorder p="md" miw={0}>
      <Stack gap="sm">
        <Heading align="start" {...{ description, actions }}>
          <Title order={2}>{title}</Title>
        </Heading>
        {children}
      </Stack>
    </Paper>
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
