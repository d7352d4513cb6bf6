import { Group, Table, VisuallyHidden } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useSearchParams } from "react-router";

import { Pager } from "@/components/DataTable";
import { SearchField } from "@/components/inputs";
import { PageLink } from "@/components/kit";
import { Section } from "@/components/Page";
import { Empty, Loaded } from "@/components/States";
import { api, type Schemas, unwrap } from "@/lib/client";
import { formatDate, formatInteger } from "@/lib/format";

import { ExperimentMenu, SharingBadge } from "./ExperimentMenu";

const PAGE_SIZE = 20;

export function ExperimentList() {
  const [address, setAddress] = useSearchParams();
  const [search, setSearch] = useState(address.get("q") ?? "");
  const [q] = useDebouncedValue(search.trim(), 200);
  const page = Math.max(1, Number.parseInt(address.get("page") ?? "") || 1);
  const query = { q: q || undefined, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const experiments = useQuery({
    queryKey: ["experiments", query],
    queryFn: () => unwrap(api.GET("/api/experiments", { params: { query } })),
    placeholderData: keepPreviousData,
  });

  function show(text: string, page: number) {
    setSearch(text);
    setAddress(
      { ...(text && { q: text }), ...(page > 1 && { page: `${page}` }) },
      { replace: true },
    );
  }

  const searchBox = (
    <SearchField
      w={240}
      aria-label="Search experiments"
      placeholder="Search by name"
      value={search}
      onChange={(text) => show(text, 1)}
    />
  );
  return (
    <Section title="Your experiments" actions={searchBox}>
      <Loaded query={experiments}>
        {({ items, total }) => (
          <>
            {items.length > 0 && <Rows experiments={items} />}
            {total === 0 && q && <Empty title="No experiment has such a name" />}
            {total === 0 && !q && (
              <Empty
                title="No experiments yet"
                hint="An experiment is one table of measurements, with the analyses made from it."
              />
            )}
            <Pager total={total} size={PAGE_SIZE} page={page} onChange={(to) => show(search, to)} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Rows({ experiments }: { experiments: Schemas["ExperimentSummary"][] }) {
  return (
    <Table aria-label="Experiments" verticalSpacing={4} highlightOnHover>
      <Table.Thead c="dimmed" fz="xs">
        <Table.Tr>
          <Table.Th>Name</Table.Th>
          {["Rows", "Samples", "Features", "Added"].map((header) => (
            <Table.Th key={header} ta="right" visibleFrom={header === "Samples" ? undefined : "xs"}>
              {header}
            </Table.Th>
          ))}
          <Table.Th w={48}>
            <VisuallyHidden>Actions</VisuallyHidden>
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {experiments.map((experiment) => (
          <Table.Tr key={experiment.id}>
            <Table.Td w="50%" style={{ overflowWrap: "anywhere" }}>
              <Group gap="xs">
                <PageLink to={`/experiments/${experiment.id}`} fw={500}>
                  {experiment.name}
                </PageLink>
                <SharingBadge experiment={experiment} />
              </Group>
            </Table.Td>
            <Table.Td ta="right" visibleFrom="xs">
              {formatInteger(experiment.n_rows)}
            </Table.Td>
            <Table.Td ta="right">{formatInteger(experiment.n_samples)}</Table.Td>
            <Table.Td ta="right" visibleFrom="xs">
              {formatInteger(experiment.n_features)}
            </Table.Td>
            <Table.Td ta="right" c="dimmed" visibleFrom="xs" style={{ whiteSpace: "nowrap" }}>
              {formatDate(experiment.created_at)}
            </Table.Td>
            <Table.Td>
              <ExperimentMenu experiment={experiment} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
