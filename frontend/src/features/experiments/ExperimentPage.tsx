import { Button, Group } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { Play } from "lucide-react";
import { Link, Outlet, useMatch, useNavigate, useParams } from "react-router";

import { NavTabs } from "@/components/NavTabs";
import { Page } from "@/components/Page";
import { FiguresOf } from "@/components/plot/look";
import { ErrorMessage, Loading } from "@/components/States";
import { type Experiment, type ExperimentContext, useExperiment } from "@/lib/experiment";
import { count, describeTable } from "@/lib/format";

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
  // A selection is kept for as long as the rows are the same ones.
  const rowsKey = `${experiment.id} ${experiment.files[0]?.layout.sheet} ${experiment.n_rows}`;
  return <Opened key={rowsKey} rowsKey={rowsKey} experiment={experiment} />;
}

function Opened({ experiment, rowsKey }: { experiment: Experiment; rowsKey: string }) {
  const navigate = useNavigate();
  const inDialog = useMatch("/experiments/:id/analyses/new");
  const [selectedRows, setSelectedRows] = useSessionStorage({
    key: `selected rows ${rowsKey}`,
    defaultValue: NO_ROWS,
    getInitialValueInEffect: false,
  });
  const context: ExperimentContext = {
    experiment,
    selectedRows,
    selectRows: (rows) => setSelectedRows([...new Set(rows)].sort((a, b) => a - b)),
  };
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
            <Button variant="subtle" onClick={() => setSelectedRows([])}>
              Clear selection ({count(selectedRows.length, "row")})
            </Button>
          )}
          {experiment.can_edit && !inDialog && (
            <Button component={Link} to="analyses/new" leftSection={<Play size={14} />}>
              New analysis
            </Button>
          )}
          <ExperimentMenu
            experiment={experiment}
            onDeleted={() => navigate("/", { replace: true })}
          />
        </>
      }
    >
      <NavTabs label="Experiment" tabs={tabs} />
      <FiguresOf value={experiment.id}>
        <Outlet context={context} />
      </FiguresOf>
    </Page>
  );
}
