import { Button, type ButtonProps } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ListOrdered } from "lucide-react";
import { useNavigate } from "react-router";

import { useResult } from "@/features/results/context";
import type { AnalysisRequest, TableRef } from "@/lib/analysis";
import { api, unwrap } from "@/lib/client";

import { comparisonKey } from "./comparison";

/** They would multiply the time, and play no part in the ranking. */
const WITHOUT_EXTRAS = { n_permutations: 0, leakage_check: false, feature_curve: false };

interface Props extends ButtonProps {
  table: TableRef;
  request?: AnalysisRequest;
}

export function CompareButton({ table, request, ...button }: Props) {
  const navigate = useNavigate();
  const client = useQueryClient();
  const { experiment_id, revision_id } = table;
  const start = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST("/api/experiments/{experiment_id}/comparisons", {
          params: { path: { experiment_id }, query: { revision_id } },
          body: { ...request, ...WITHOUT_EXTRAS },
        }),
      ),
    onSuccess(comparison) {
      client.setQueryData(comparisonKey(comparison.id), comparison);
      return navigate(`/comparisons/${comparison.id}`);
    },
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

export function CompareResult() {
  const { analysis, result, experiment } = useResult();
  if (!experiment.can_edit || !result.cv) return null;
  return <CompareButton table={analysis} request={analysis.submitted} />;
}
