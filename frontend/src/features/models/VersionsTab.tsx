import { type Column, dateColumn, field, TableSection } from "@/components/DataTable";
import { PageLink } from "@/components/kit";
import type { Schemas } from "@/lib/client";
import { useModel } from "@/lib/models";

export function VersionsTab() {
  const model = useModel();
  const columns: Column<Schemas["ModelVersion"]>[] = [
    {
      header: "Version",
      render: ({ id, version }) => (
        <PageLink to={`/models/${id}`} fw={id === model.id ? 650 : undefined}>
          Version {version}
          {id === model.id && " (this one)"}
        </PageLink>
      ),
    },
    field("Validation", "headline"),
    dateColumn("Released"),
  ];
  return (
    <TableSection
      title="Versions"
      description="Releasing an analysis under the same name adds the next version."
      columns={columns}
      rows={model.versions}
      downloadable={false}
    />
  );
}
