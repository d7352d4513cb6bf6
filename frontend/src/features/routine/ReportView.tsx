import { Alert, Button, Checkbox, Group, Table, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Download, Printer } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";

import { Pager } from "@/components/DataTable";
import { Hint, PageLink, PlainButton } from "@/components/kit";
import { Section } from "@/components/Page";
import { Loaded } from "@/components/States";
import { api, type Schemas, unwrap } from "@/lib/client";
import { count, formatDate, formatInteger } from "@/lib/format";
import type { Model } from "@/lib/models";

import classes from "./Routine.module.css";
import { ActionBadge, ACTIONS, Answer, Brief } from "./Verdict";

type Report = Schemas["Report"];
type Line = Schemas["ReportLine"];

const PAGE_SIZE = 100;

interface Props {
  predictions: string[];
  /** The models that refused the files. */
  unanswered: string[];
  own: Model[];
}

export function ReportView({ predictions, unanswered, own }: Props) {
  const query = { prediction_id: predictions };
  const report = useQuery({
    queryKey: ["routine report", predictions],
    queryFn: () => unwrap(api.GET("/api/routine/report", { params: { query } })),
    structuralSharing: false,
    gcTime: 0,
  });
  const csv = new URLSearchParams([
    ...predictions.map((id) => ["prediction_id", id]),
    ...unanswered.map((id) => ["unanswered", id]),
  ]);
  return (
    <Loaded query={report}>
      {(data) => (
        <Section
          title="Results"
          description={[count(data.lines.length, "sample"), formatDate(data.sent_at), data.sent_by]
            .filter(Boolean)
            .join(" · ")}
          actions={
            <Group gap="xs" className={classes.screenOnly}>
              <PlainButton icon={Printer} onClick={() => print()}>
                Print
              </PlainButton>
              <Button
                component="a"
                href={`/api/routine/report.csv?${csv}`}
                download
                variant="default"
                leftSection={<Download size={15} />}
              >
                CSV
              </Button>
            </Group>
          }
        >
          <Remarks report={data} own={own} />
          <Lines report={data} />
          <Hint>
            {data.lines.some(({ cells }) => cells.some((cell) => cell?.low != null)) &&
              "The true value lies within the stated range in 19 cases of 20. "}
            Only an answer that can be trusted passes or fails. “Ask” means that measuring again is
            unlikely to help: ask whoever made the model.
          </Hint>
        </Section>
      )}
    </Loaded>
  );
}

function Remarks({ report, own }: { report: Report; own: Model[] }) {
  if (report.remarks.length === 0) return null;
  const titles = new Map(report.columns.map(({ model_id, title }) => [model_id, title]));
  return (
    <Alert color="yellow" p="sm" style={{ overflowWrap: "anywhere" }}>
      {report.remarks.map(({ code, message, model_ids }, index) => {
        const names = model_ids.map((id) => titles.get(id)).join(", ");
        const mine = own.find(({ id, can_edit }) => can_edit && model_ids.includes(id));
        return (
          <div key={index}>
            <Brief text={model_ids.length < titles.size ? `${names}: ${message}` : message} />
            {code === "other_instrument" && mine && (
              <PageLink to={`/models/${mine.id}/transfer`} underline="always">
                Transfer the model
              </PageLink>
            )}
          </div>
        );
      })}
    </Alert>
  );
}

function needsAttention({ action, cells }: Line) {
  return action !== "trust" || cells.some((c) => !c || c.conformity === "fail" || c.straddles);
}

function Lines({ report: { columns, lines } }: { report: Report }) {
  const [page, setPage] = useState(1);
  const [isFiltered, setFiltered] = useState(false);
  const [isPrinting, setPrinting] = useState(false);
  useWindowEvent("beforeprint", () => flushSync(() => setPrinting(true)));
  useWindowEvent("afterprint", () => setPrinting(false));
  const wanted = isFiltered && !isPrinting ? lines.filter(needsAttention) : lines;
  const shown = isPrinting ? wanted : wanted.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const nFailed = lines.filter(({ cells }) => cells.some((c) => c?.conformity === "fail")).length;
  return (
    <>
      <Group gap="xs">
        {(Object.keys(ACTIONS) as Line["action"][]).map((action) => {
          const n = lines.filter((line) => line.action === action).length;
          return n > 0 && <ActionBadge key={action} action={action} n={formatInteger(n)} />;
        })}
        {nFailed > 0 && <Text fw={600}>{count(nFailed, "sample fails", "samples fail")}</Text>}
        {lines.length > 10 && (
          <Checkbox
            ml="auto"
            className={classes.screenOnly}
            label="Only those that need attention"
            checked={isFiltered}
            onChange={(event) => {
              setFiltered(event.target.checked);
              setPage(1);
            }}
          />
        )}
      </Group>
      <div className={classes.scroller}>
        <Table aria-label="Results" className={classes.report} verticalSpacing={6}>
          <Table.Thead>
            <Table.Tr style={{ verticalAlign: "top" }}>
              <Table.Th>Sample</Table.Th>
              {columns.map(({ title, version, limits }, index) => (
                <Table.Th key={index}>
                  {title}
                  <Hint>
                    Version {version}
                    {limits && ` · passes if ${limits}`}
                  </Hint>
                </Table.Th>
              ))}
              <Table.Th>What to do</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((line, index) => (
              <Row key={index} line={line} columns={columns} />
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {!isPrinting && (
        <Pager total={wanted.length} size={PAGE_SIZE} page={page} onChange={setPage} />
      )}
    </>
  );
}

function Row({ line, columns }: { line: Line; columns: Report["columns"] }) {
  const reasons = new Map<string, string[]>();
  line.cells.forEach((cell, index) => {
    if (!cell?.reason) return;
    reasons.set(cell.reason, [...(reasons.get(cell.reason) ?? []), columns[index]?.title ?? ""]);
  });
  return (
    <Table.Tr>
      <Table.Td maw={240}>
        <Text fw={600}>{line.sample}</Text>
        {line.file !== line.sample && <Hint>{line.file}</Hint>}
      </Table.Td>
      {line.cells.map((cell, index) => (
        <Table.Td key={index}>{cell ? <Answer advice={cell} /> : "Not read"}</Table.Td>
      ))}
      <Table.Td w="26%">
        <ActionBadge action={line.action} />
        {[...reasons].map(([reason, titles]) => (
          <Text key={reason} size="xs" mt={2}>
            {titles.length < columns.length && `${titles.join(", ")}: `}
            {reason}
          </Text>
        ))}
      </Table.Td>
    </Table.Tr>
  );
}
