import { type ButtonProps, Tooltip } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { ListOrdered } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import type { DraftRequest, TableRef } from "@/lib/analysis";
import { api, unwrap, useAnswer } from "@/lib/client";
import { count, formatDuration } from "@/lib/format";
import { useAction } from "@/lib/useAction";

import { ActionButton } from "./kit";

const ADDRESS = "/api/experiments/{experiment_id}/comparisons";

/** They would multiply the time, and play no part in the ranking. */
const WITHOUT_EXTRAS = { n_permutations: 0, leakage_check: false, feature_curve: false };

interface Props extends ButtonProps {
  table: TableRef;
  request?: DraftRequest;
}

export function CompareButton({ table, request, ...button }: Props) {
  const navigate = useNavigate();
  const { experiment_id, revision_id } = table;
  const params = { path: { experiment_id }, query: { revision_id } };
  const body = { ...request, ...WITHOUT_EXTRAS };
  const disabled = !request?.label_column;
  // Checking every method is too much for each keystroke, so it waits until someone is interested.
  const [isConsidered, setConsidered] = useState(false);
  const [lingers] = useDebouncedValue(isConsidered, 250);
  const read = () => api.POST(`${ADDRESS}/check`, { params, body });
  const enabled = isConsidered && lingers && !disabled;
  const check = useAnswer(["comparison check", params, body], read, {
    enabled,
    staleTime: 60_000,
  }).data;
  const estimate =
    check &&
    ` ${count(check.methods.filter(({ reason }) => !reason).length, "method")} take ${formatDuration(check.seconds_to_wait)}.`;
  const start = useAction({
    mutationFn: () => unwrap(api.POST(ADDRESS, { params, body })),
    onSuccess: ({ id }) => navigate(`/comparisons/${id}`),
  });
  return (
    <Tooltip
      label={`Run every suitable method on these folds and settings, and rank them.${estimate ?? ""}`}
      w={260}
    >
      <ActionButton
        action={start}
        icon={ListOrdered}
        onPointerEnter={() => setConsidered(true)}
        onPointerLeave={() => setConsidered(false)}
        onFocus={() => setConsidered(true)}
        onBlur={() => setConsidered(false)}
        disabled={disabled}
        {...button}
      >
        Compare methods
      </ActionButton>
    </Tooltip>
  );
}
