import { Anchor } from "@mantine/core";
import { Link } from "react-router";

import { type Column, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Page";
import type { Schemas } from "@/lib/client";
import { formatDate } from "@/lib/format";
import { useModel } from "@/lib/models";

export function VersionsTab() {
  const model = useModel();
  const columns: Column<Schemas["ModelVersion"]>[] = [
    {
      header: "Version",
      render: ({ id, version }) => (
        <Anchor component={Link} to={`/models/${id}`} fw={id === model.id ? 650 : undefined}>
          Version {version}
          {id === model.id && " (this one)"}
        </Anchor>
      ),
    },
    { header: "Validation", value: (each) => each.headline },
    {
      header: "Released",
      value: (each) => each.created_at,
      render: (each) => formatDate(each.created_at),
    },
  ];
  return (
    <Section
      title="Versions"
      description="Releasing an analysis under the same name adds the next version."
    >
      <DataTable label="Versions" columns={columns} rows={model.versions} downloadable={false} />
    </Section>
  );
}
