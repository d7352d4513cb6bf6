import { Alert, Code } from "@mantine/core";
import { TriangleAlert } from "lucide-react";

import { api, type Schemas, useAnswer } from "@/lib/client";

const isStopped = (status?: Schemas["WorkerStatus"]) =>
  status !== undefined && (status.n_workers === 0 || !status.broker_answers);

export function WorkerBanner() {
  const { data } = useAnswer(["workers"], () => api.GET("/api/workers"), {
    refetchInterval: ({ state }) => (isStopped(state.data) ? 2_000 : 15_000),
  });
  if (!isStopped(data)) return null;
  return (
    <Alert color="yellow" radius={0} px="lg" py={8} icon={<TriangleAlert size={18} />}>
      {data?.broker_answers ? (
        <>
          <b>No worker is running.</b> Analyses are accepted and wait until an admin starts one,
          with <Code>aliquot worker</Code>.
        </>
      ) : (
        <>
          <b>The server&apos;s queue, Redis, does not answer.</b> Analyses are accepted and wait
          until an admin has started it again.
        </>
      )}
    </Alert>
  );
}
