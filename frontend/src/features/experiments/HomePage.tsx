import { Badge, Button, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { DropZone } from "@/components/DropZone";
import { Page, Section } from "@/components/Page";
import { Loaded } from "@/components/States";
import { api, unwrap } from "@/lib/client";
import { useStoreExperiment } from "@/lib/experiment";
import { useAction } from "@/lib/useAction";

import { ExperimentList } from "./ExperimentList";

export function HomePage() {
  const navigate = useNavigate();
  return (
    <Page
      title="Experiments"
      description="Open a table of measurements, and learn how well a model will do on samples it has never seen."
      width={1240}
    >
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="sm">
        <DropZone onFiles={(files) => void navigate("/import", { state: { files } })} />
        <Examples />
      </SimpleGrid>
      <ExperimentList />
    </Page>
  );
}

function Examples() {
  const navigate = useNavigate();
  const store = useStoreExperiment();
  const examples = useQuery({
    queryKey: ["examples"],
    queryFn: () => unwrap(api.GET("/api/examples")),
    staleTime: Infinity,
  });
  const open = useAction({
    mutationFn: (key: string) =>
      unwrap(api.POST("/api/examples/{key}", { params: { path: { key } } })).then(store),
    onSuccess: ({ id }) => navigate(`/experiments/${id}`),
  });
  return (
    <Section title="Or start from an example">
      <Loaded query={examples}>
        {(items) =>
          items.map(({ key, name, description, credit, simulated }) => (
            <Group key={key} justify="space-between" wrap="nowrap">
              <Stack gap={0}>
                <Group gap="xs" title={credit}>
                  <Text fw={600}>{name}</Text>
                  <Badge color="gray" size="sm">
                    {simulated ? "Simulated" : "Real data"}
                  </Badge>
                </Group>
                <Text size="xs" c="dimmed">
                  {description}
                </Text>
              </Stack>
              <Button
                size="xs"
                variant="default"
                flex="none"
                aria-label={`Open the example ${name}`}
                loading={open.isPending && open.variables === key}
                onClick={() => open.mutate(key)}
              >
                Open
              </Button>
            </Group>
          ))
        }
      </Loaded>
    </Section>
  );
}
