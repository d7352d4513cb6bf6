import { Alert, Box, Group, Input, SimpleGrid, Stack, Text } from "@mantine/core";
import { Lightbulb } from "lucide-react";
import { type ReactNode } from "react";

import { Hint, PageLink, PlainButton, Swatch } from "@/components/kit";
import { Notices } from "@/components/Notices";
import { Section } from "@/components/Page";
import { useClassStyles } from "@/components/plot/palette";
import { count, formatDuration, formatInteger } from "@/lib/format";

import { FoldDiagram } from "./FoldDiagram";
import { useForm } from "./form";
import type { Check } from "./useCheck";

/** Paths that name a group of fields, so that no single field shows their messages. */
const UNPLACED = [null, "params"];

const MOST_LISTED_CLASSES = 24;

/** What the request amounts to, the server's advice on it, and the buttons that run it. */
export function PlanPanel({ children }: { children: ReactNode }) {
  const { draft, check, errors } = useForm();
  const unplaced = errors.filter(({ field }) => UNPLACED.includes(field));
  const notices = check?.notices.filter(
    ({ code, field }) =>
      (UNPLACED.includes(field) || field === "feature_selection") &&
      !check.advice.some((advice) => advice.code === code),
  );
  // Only an open question comes before the buttons, so that advice cannot push them off the screen.
  const question = check?.advice.find(({ code }) => code === "replicates_undecided");
  return (
    <Section title="What will run">
      {!draft.method && !draft.label_column && <NoLabel />}
      {check && check.n_rows > 0 && <Plan check={check} />}
      <Notices notices={notices} size="xs" />
      {question && <AdviceCard advice={question} />}
      {unplaced.map(({ message }) => (
        <Input.Error key={message} role="alert" fz="sm">
          {message}
        </Input.Error>
      ))}
      {errors.length > unplaced.length && (
        <Input.Error fz="sm">To run this, correct what is marked in red.</Input.Error>
      )}
      {children}
      {check?.advice.map(
        (advice) => advice !== question && <AdviceCard key={advice.code} advice={advice} />,
      )}
    </Section>
  );
}

function AdviceCard({ advice }: { advice: Check["advice"][number] }) {
  const { change } = useForm();
  const { message, fix, other_fixes } = advice;
  if (!fix) {
    return (
      <Hint role="note" aria-label="Advice">
        {message}
      </Hint>
    );
  }
  return (
    <Alert role="note" aria-label="Advice" icon={<Lightbulb size={16} />} p="xs">
      <Stack gap={6} align="start" style={{ overflowWrap: "anywhere" }}>
        {message}
        <Group gap={6} maw="100%">
          {[fix, ...other_fixes].map(({ label, changes }) => (
            <PlainButton key={label} size="compact-sm" maw="100%" onClick={() => change(changes)}>
              {label}
            </PlainButton>
          ))}
        </Group>
      </Stack>
    </Alert>
  );
}

function Plan({ check }: { check: Check }) {
  const { experiment } = useForm();
  const styles = useClassStyles(
    { experiment_id: experiment.id, revision_id: experiment.revision_id },
    check.classes.length > 0 ? check.request.label_column : null,
  );
  const order = new Map([...styles.keys()].map((name, place) => [name, place]));
  const counts = {
    Samples: check.n_samples,
    Rows: check.n_rows,
    Features: check.n_features,
    Folds: check.n_folds,
  };
  return (
    <>
      <SimpleGrid cols={4} component="dl" m={0}>
        {Object.entries(counts).map(([name, n]) => (
          <div key={name}>
            <Hint component="dt">{name}</Hint>
            <Text component="dd" size="lg" fw={600}>
              {formatInteger(n || null)}
            </Text>
          </div>
        ))}
      </SimpleGrid>
      {check.classes.length > 0 && (
        <Group component="ul" aria-label="Samples in each class" gap="0 12px" m={0} p={0} fz="xs">
          {check.classes
            .toSorted((a, b) => (order.get(a.name) ?? 0) - (order.get(b.name) ?? 0))
            .slice(0, MOST_LISTED_CLASSES)
            .map(({ name, n_samples }) => (
              <Box component="li" key={name} display="block" style={{ overflowWrap: "anywhere" }}>
                <Swatch color={styles.get(name)?.color} />
                {name}{" "}
                <Text span inherit c="dimmed">
                  ({formatInteger(n_samples)})
                </Text>
              </Box>
            ))}
          {check.classes.length > MOST_LISTED_CLASSES && (
            <Box component="li" display="block">
              and {check.classes.length - MOST_LISTED_CLASSES} more
            </Box>
          )}
        </Group>
      )}
      {check.n_folds > 0 && check.fold_diagram.length > 0 && (
        <FoldDiagram
          samples={check.fold_diagram}
          nFolds={check.n_folds}
          nSamples={check.n_samples}
          styles={styles}
        />
      )}
      {check.n_models > 0 && (
        <Text>
          {count(check.n_models, "model")} to train
          {check.estimated_seconds != null && `, in ${formatDuration(check.estimated_seconds)}`}
          {(check.estimated_seconds ?? 0) >= 10 && " on one core"}.
        </Text>
      )}
    </>
  );
}

/** The ways forward for someone who has chosen neither a label nor a method. */
function NoLabel() {
  const { experiment, catalog, change } = useForm();
  const explorer = catalog.methods.find(({ task }) => task === "exploration");
  const link = (view: string, text: string) => (
    <PageLink to={`/experiments/${experiment.id}/${view}`} underline="always">
      {text}
    </PageLink>
  );
  return (
    <Stack gap="xs" align="start">
      <Text>Choose a label column: what the model should predict. The rest is filled in.</Text>
      {experiment.can_edit && (
        <Text c="dimmed">
          Is it not in the table? {link("files", "Join a file of labels")}, or{" "}
          {link("settings", "build one from the sample names")}.
        </Text>
      )}
      <PlainButton onClick={() => change({ method: explorer?.name })}>
        Look for structure without a label ({explorer?.label})
      </PlainButton>
    </Stack>
  );
}
