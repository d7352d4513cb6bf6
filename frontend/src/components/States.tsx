import { Alert, Group, List, Loader, Stack, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { ApiError } from "@/lib/client";

import { SmallButton } from "./kit";

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <Group role="status" justify="center" gap="xs" py={64}>
      <Loader size="xs" />
      <Text c="dimmed">{label}…</Text>
    </Group>
  );
}

export function ErrorMessage(props: { error: unknown; title?: string; onRetry?: () => void }) {
  const { error, title, onRetry } = props;
  const message = error instanceof Error ? error.message : String(error);
  const problems = error instanceof ApiError ? error.problems : [];
  const details = problems.filter((problem) => !message.includes(problem.message));
  return (
    <Alert color="red" title={title} icon={<CircleAlert size={18} />} p="sm">
      <Stack gap="xs" align="start" style={{ overflowWrap: "anywhere" }}>
        {message}
        {details.length > 0 && (
          <List size="sm">
            {details.map((problem, index) => (
              <List.Item key={index}>{problem.message}</List.Item>
            ))}
          </List>
        )}
        {onRetry && <SmallButton onClick={onRetry}>Try again</SmallButton>}
      </Stack>
    </Alert>
  );
}

export function Empty(props: { title: string; hint?: ReactNode; children?: ReactNode }) {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      <Text fw={600}>{props.title}</Text>
      {props.hint && (
        <Text c="dimmed" maw={520}>
          {props.hint}
        </Text>
      )}
      {props.children && <Group mt="xs">{props.children}</Group>}
    </Stack>
  );
}

/** Shows a query's data once there is some, and its loading or error state until then. */
export function Loaded<T>(props: {
  query: UseQueryResult<T>;
  label?: string;
  children: (data: T) => ReactNode;
}) {
  const { data, error, refetch } = props.query;
  if (data !== undefined) return props.children(data);
  if (!error) return <Loading label={props.label} />;
  return (
    <ErrorMessage error={error} onRetry={error.isRefusal ? undefined : () => void refetch()} />
  );
}
