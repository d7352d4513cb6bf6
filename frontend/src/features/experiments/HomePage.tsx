import { Badge, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useNavigate } from "react-router";

import { DropZone } from "@/components/DropZone";
import { Hint, SmallButton } from "@/components/kit";
import { Page, Section } from "@/components/Page";
import { Loaded } from "@/components/States";
import { api, unwrap, useLasting } from "@/lib/client";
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
  const examples = useLasting(["examples"], () => api.GET("/api/examples"));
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
                <Hint>{description}</Hint>
              </Stack>
              <SmallButton
                flex="none"
                aria-label={`Open the example ${name}`}
                loading={open.isPending && open.variables === key}
                onClick={() => open.mutate(key)}
              >
                Open
              </SmallButton>
            </Group>
          ))
        }
      </Loaded>
    </Section>
  );
}
