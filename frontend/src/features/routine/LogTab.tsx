import { Group, Select, Table, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useSearchParams } from "react-router";

import { Pager } from "@/components/DataTable";
import { SearchField } from "@/components/inputs";
import { ItemMenu } from "@/components/ItemMenu";
import { DownloadButton, Hint, PageLink } from "@/components/kit";
import { Section } from "@/components/Page";
import { DescribedPlot } from "@/components/plot/DescribedPlot";
import { Loaded } from "@/components/States";
import { api, type Schemas, useFresh } from "@/lib/client";
import { count, formatDate, formatNumber } from "@/lib/format";
import { useModel } from "@/lib/models";

import { Checking } from "./Checking";
import { ReferenceInput, useRefreshLog } from "./ReferenceInput";
import { ActionBadge, Answer } from "./Verdict";

type Line = Schemas["LogLine"];

const LOG = "/api/models/{model_id}/log";
const PAGE_SIZE = 20;
const HEADERS = ["Sent", "Sample", "Answer", "Advice", "Distance", "Reference"];

function Cell({ children, below }: { children: ReactNode; below: ReactNode }) {
  return (
    <Table.Td maw={280} style={{ overflowWrap: "break-word" }}>
      {children}
      <Hint>{below}</Hint>
    </Table.Td>
  );
}

function Row({ line }: { line: Line }) {
  const { id, can_edit, card } = useModel();
  const { sample, analyte, file, measured_at, reference, prediction_id } = line;
  const refresh = useRefreshLog();
  async function remove() {
    await api.DELETE("/api/predictions/{prediction_id}", { params: { path: { prediction_id } } });
    await refresh();
  }
  return (
    <Table.Tr style={{ verticalAlign: "top" }}>
      <Cell below={[`Version ${line.version}`, line.user_name].filter(Boolean).join(" · ")}>
        <PageLink to={`/routine?model=${id}&prediction=${prediction_id}`}>
          {formatDate(line.created_at)}
        </PageLink>
      </Cell>
      <Cell below={measured_at ? `${file} · measured ${formatDate(measured_at)}` : file}>
        {analyte ? `${sample}: ${analyte}` : sample}
      </Cell>
      <Cell below={line.limits && `Limits: ${line.limits}`}>
        <Answer advice={line} />
      </Cell>
      <Cell below={line.reason}>
        <ActionBadge action={line.action} />
      </Cell>
      <Table.Td>{formatNumber(line.distance, 2)}</Table.Td>
      <Table.Td>
        {can_edit && card.task !== "exploration" ? (
          <ReferenceInput key={reference} line={line} />
        ) : (
          (reference ?? "–")
        )}
      </Table.Td>
      {can_edit && (
        <Table.Td w={40}>
          <ItemMenu
            kind="samples sent together"
            name={sample}
            onDelete={remove}
            warning={`“${sample}” and every sample that was sent with it on ${formatDate(line.created_at)} will leave this model's log, with their references.`}
          />
        </Table.Td>
      )}
    </Table.Tr>
  );
}

export function LogTab() {
  const model = useModel();
  const [params, setParams] = useSearchParams();
  const [typed, setTyped] = useState(params.get("search") ?? "");
  const [search] = useDebouncedValue(typed, 250);
  const [page, setPage] = useState(1);
  const [last, setLast] = useState(200);
  const path = { model_id: model.id };
  const query = { search, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const keeping = { gcTime: 0, placeholderData: keepPreviousData };
  const readLog = () => api.GET(LOG, { params: { path, query } });
  const readCharts = () => api.GET(`${LOG}/charts`, { params: { path, query: { search, last } } });
  const log = useFresh(["log", model.id, query], readLog, keeping);
  const charts = useFresh(["log", model.id, "charts", search, last], readCharts, keeping);
  const total = log.data?.total ?? 0;
  const nPages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (page > nPages) setPage(nPages); // Deleting may take the last page away.
  return (
    <>
      {model.can_edit && model.card.task !== "exploration" && (total > 0 || search) && <Checking />}
      <Section
        title="Log"
        description={`${model.can_edit ? "What anyone" : "What you"} predicted, with any version.`}
        actions={
          <>
            <SearchField
              size="sm"
              aria-label="Search the log"
              placeholder="Sample, file or account"
              maxLength={200}
              value={typed}
              onChange={(value) => {
                setTyped(value);
                setPage(1);
                setParams(value ? { search: value } : {}, { replace: true });
              }}
            />
            <DownloadButton
              name="the log"
              href={`/api/models/${model.id}/log.csv?${new URLSearchParams({ search })}`}
            />
          </>
        }
      >
        <Loaded query={log}>
          {({ items }) =>
            items.length === 0 ? (
              <Text c="dimmed">
                {search ? "No line has that text." : "Nothing has been predicted yet."}
              </Text>
            ) : (
              <div style={{ overflowX: "auto" }}>
                <Table aria-label="Log" miw={860} verticalSpacing={4}>
                  <Table.Thead>
                    <Table.Tr>
                      {HEADERS.map((header) => (
                        <Table.Th key={header} c="dimmed" fz="xs">
                          {header}
                        </Table.Th>
                      ))}
                      {model.can_edit && <Table.Td />}
                    </Table.Tr>
                  </Table.Thead>
                  <Table.Tbody>
                    {items.map((line) => (
                      <Row key={line.id} line={line} />
                    ))}
                  </Table.Tbody>
                </Table>
              </div>
            )
          }
        </Loaded>
        {total > PAGE_SIZE && (
          <Group gap="sm">
            <Pager total={total} size={PAGE_SIZE} page={page} onChange={setPage} />
            <Hint>{count(total, "line")}</Hint>
          </Group>
        )}
      </Section>
      {total > 200 && (
        <Select
          label="Samples in the charts"
          w={200}
          allowDeselect={false}
          data={[200, 1000, 5000].map((n) => ({ value: String(n), label: `The latest ${n}` }))}
          value={String(last)}
          onChange={(value) => setLast(Number(value))}
        />
      )}
      <Loaded query={charts}>
        {(figures) =>
          figures.map((f) => <DescribedPlot key={f.title} description={f} height={300} />)
        }
      </Loaded>
    </>
  );
}
