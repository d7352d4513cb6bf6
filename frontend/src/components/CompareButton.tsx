import { Button, type ButtonProps } from "@mantine/core";
import { ListOrdered } from "lucide-react";
import { useNavigate } from "react-router";

import type { DraftRequest, TableRef } from "@/lib/analysis";
import { api, unwrap } from "@/lib/client";
import { useAction } from "@/lib/useAction";

/** They would multiply the time, and play no part in the ranking. */
const WITHOUT_EXTRAS = { n_permutations: 0, leakage_check: false, feature_curve: false };

interface Props extends ButtonProps {
  table: TableRef;
  request?: DraftRequest;
}

export function CompareButton({ table, request, ...button }: Props) {
  const navigate = useNavigate();
  const { experiment_id, revision_id } = table;
  const start = useAction({
    mutationFn: () =>
      unwrap(
        api.POST("/api/experiments/{experiment_id}/comparisons", {
          params: { path: { experiment_id }, query: { revision_id } },
          body: { ...request, ...WITHOUT_EXTRAS },
        }),
      ),
    onSuccess: ({ id }) => navigate(`/comparisons/${id}`),
  });
  return (
    <Button
      variant="default"
      leftSection={<ListOrdered size={15} />}
      title="Run every suitable method on these folds and settings, and rank them"
      loading={start.isPending}
      disabled={!request?.label_column || request.cv_method === "none"}
      onClick={() => start.mutate()}
      {...button}
    >
      Compare methods
    </Button>
  );
}
