import { Alert, Button, Group } from "@mantine/core";
import { Play } from "lucide-react";
import { useState } from "react";
import { Outlet, useLocation, useMatch, useNavigate, useParams } from "react-router";

import { LinkButton, TextButton } from "@/components/kit";
import { NavTabs } from "@/components/NavTabs";
import { Page } from "@/components/Page";
import { FiguresOf } from "@/components/plot/look";
import { ErrorMessage, Loading } from "@/components/States";
import { type Experiment, type ExperimentContext, useExperiment } from "@/lib/experiment";
import { count, describeTable } from "@/lib/format";
import { describeLoss, useTicked } from "@/lib/selections";

import { ExperimentMenu, SharingBadge } from "./ExperimentMenu";

const PARENTS = [{ label: "Experiments", to: "/" }];
const NO_ROWS: number[] = [];

export function ExperimentPage() {
  const { experimentId = "" } = useParams();
  const { data: experiment, error, refetch } = useExperiment(experimentId);
  if (error) {
    return (
      <Page title="The experiment could not be opened" parents={PARENTS}>
        <ErrorMessage error={error} onRetry={() => void refetch()} />
      </Page>
    );
  }
  if (!experiment) return <Loading />;
  return <Opened key={experiment.id} experiment={experiment} />;
}

function Opened({ experiment }: { experiment: Experiment }) {
  const navigate = useNavigate();
  const inDialog = useMatch("/experiments/:id/analyses/new");
  const fromDialog = Boolean(useLocation().state?.fromDialog);
  const { ticked, tick, query } = useTicked(experiment);
  const selectedRows = ticked?.rows ?? NO_ROWS;
  const context: ExperimentContext = { experiment, selectedRows, selectRows: tick };
  const [isOpen, setOpen] = useState(false);
  if (!isOpen && (ticked ?? query.error)) setOpen(true);
  const tabs = [
    { label: "Table", to: ".", end: true },
    ...(experiment.n_plates > 0 ? [{ label: "Plates", to: "plates" }] : []),
    { label: "Explore", to: "explore" },
    { label: "Analyses", to: "analyses" },
    { label: "Comparisons", to: "comparisons" },
    ...(experiment.can_edit ? [{ label: "Import settings", to: "settings" }] : []),
    { label: "Files", to: "files" },
  ];

  return (
    <Page
      title={experiment.name}
      parents={PARENTS}
      description={
        <Group gap="xs">
          {describeTable(experiment)}
          <SharingBadge experiment={experiment} />
        </Group>
      }
      actions={
        <>
          {selectedRows.length > 0 && (
            <Button variant="subtle" onClick={() => tick([])}>
              Clear selection ({count(selectedRows.length, "row")})
            </Button>
          )}
          {fromDialog && <Button onClick={() => void navigate(-1)}>Back to the analysis</Button>}
          {experiment.can_edit && !inDialog && !fromDialog && (
            <LinkButton to="analyses/new" leftSection={<Play size={14} />} variant="filled">
              New analysis
            </LinkButton>
          )}
          <ExperimentMenu
            experiment={experiment}
            onDeleted={() => navigate("/", { replace: true })}
          />
        </>
      }
    >
      <NavTabs label="Experiment" tabs={tabs} />
      {ticked && ticked.n_gone > 0 && !inDialog && (
        <Alert role="note" color="yellow" p="xs">
          {describeLoss(ticked)}{" "}
          <TextButton underline="always" onClick={() => tick(selectedRows)}>
            {selectedRows.length > 0 ? "Keep the others" : "Use all rows"}
          </TextButton>
        </Alert>
      )}
      {query.error && <ErrorMessage error={query.error} onRetry={() => void query.refetch()} />}
      {/* Until the ticks are known, a view would show all rows and a click would replace them. */}
      {isOpen ? (
        <FiguresOf value={experiment.id}>
          <Outlet context={context} />
        </FiguresOf>
      ) : (
        <Loading />
      )}
    </Page>
  );
}
