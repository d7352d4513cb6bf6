import { Button, Menu } from "@mantine/core";
import { ChevronDown, FileOutput } from "lucide-react";
import { useState } from "react";

import { DropMenu } from "@/components/kit";
import { useLook } from "@/components/plot/look";
import { useResult } from "@/components/result/context";
import { api } from "@/lib/client";
import { useSave } from "@/lib/download";

import { TablesDialog } from "./TablesDialog";

const ONE = "/api/analyses/{analysis_id}";

export function PublishMenu() {
  const analysis_id = useResult().analysis.id;
  const [listsTables, setListsTables] = useState(false);
  const { mutate: save, isPending } = useSave();
  const [look] = useLook();
  const path = { analysis_id };
  const file = { params: { path }, parseAs: "blob" } as const;
  const saved = { ...file, params: { path, query: { download: true } } };
  return (
    <>
      <DropMenu position="bottom-end">
        <Button
          leftSection={<FileOutput size={15} />}
          rightSection={<ChevronDown size={14} />}
          loading={isPending}
        >
          Publish
        </Button>

        <Menu.Label>Report with figures and methods</Menu.Label>
        <Menu.Item component="a" href={`/api/analyses/${analysis_id}/report.html`} target="_blank">
          Open report
        </Menu.Item>
        <Menu.Item onClick={() => save(() => api.GET(`${ONE}/report.html`, saved))}>
          Save report (HTML)
        </Menu.Item>
        <Menu.Label>Every figure, as set under Export</Menu.Label>
        <Menu.Item
          onClick={() => save(() => api.POST(`${ONE}/figures.zip`, { ...file, body: look }))}
        >
          Figures ({look.format.toUpperCase()}) with their numbers (zip)
        </Menu.Item>
        <Menu.Label>Every table</Menu.Label>
        <Menu.Item onClick={() => save(() => api.GET(`${ONE}/results.xlsx`, file))}>
          Workbook (Excel)
        </Menu.Item>
        <Menu.Item onClick={() => setListsTables(true)}>Tables as CSV…</Menu.Item>
        <Menu.Label>To recompute it without Aliquot</Menu.Label>
        <Menu.Item onClick={() => save(() => api.GET(`${ONE}/script.py`, file))}>
          Script (Python)
        </Menu.Item>
        <Menu.Item component="a" href={`/api/analyses/${analysis_id}/table.csv`} download>
          The table that it reads
        </Menu.Item>
      </DropMenu>
      {listsTables && (
        <TablesDialog analysisId={analysis_id} onClose={() => setListsTables(false)} />
      )}
    </>
  );
}
