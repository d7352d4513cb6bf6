import { Alert, Code } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";

import { api, unwrap } from "@/lib/client";

export function WorkerBanner() {
  const { data } = useQuery({
    queryKey: ["workers"],
    queryFn: () => unwrap(api.GET("/api/workers")),
    refetchInterval: ({ state }) => (state.data?.n_workers === 0 ? 2_000 : 15_000),
  });
  if (data?.n_workers !== 0) return null;
  return (
    <Alert color="yellow" radius={0} px="lg" py={8} icon={<TriangleAlert size={18} />}>
      <b>No worker is running.</b> Analyses are accepted and wait until an admin starts one, with{" "}
      <Code>aliquot worker</Code>.
    </Alert>
  );
}
