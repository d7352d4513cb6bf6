import { PlainButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { useRerun, useResult } from "@/components/result/context";
import type { AnalysisRequest } from "@/lib/analysis";

interface Props {
  title: string;
  description: string;
  action: string;
  changes: Partial<AnalysisRequest>;
}

/** In place of a view that this analysis did not compute: one click runs a copy that does. */
export function Offer({ title, description, action, changes }: Props) {
  const { analysis, experiment } = useResult();
  const rerun = useRerun(analysis);
  return (
    <Section title={title} description={description}>
      <PlainButton
        w="fit-content"
        disabled={!experiment.can_edit}
        loading={rerun.isPending}
        onClick={() => rerun.mutate(changes)}
      >
        {action}
      </PlainButton>
    </Section>
  );
}
