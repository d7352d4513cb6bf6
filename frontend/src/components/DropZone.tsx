import { Button, Group, Popover, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { FileUp } from "lucide-react";
import { useState } from "react";

import { api, useLasting } from "@/lib/client";
import { droppedFiles } from "@/lib/folders";

import { FilesButton } from "./FilesButton";
import classes from "./DropZone.module.css";

interface Props {
  /** Gets at least one file, named with its folders. Cells pasted from a spreadsheet arrive as a file too. */
  onFiles: (files: File[]) => void;
  title?: string;
  hint?: string;
}

const HINT =
  "CSV, Excel, files from spectrometers and plate readers, or photographs. Or copy cells in a spreadsheet and paste.";

/** Takes files that are chosen, or dropped or pasted anywhere on the page. Show one at a time. */
export function DropZone({ onFiles, title = "Drop a table, a folder or a zip here", hint }: Props) {
  const [dragging, setDragging] = useState(false);
  const [unlisted, setUnlisted] = useState(false);

  const formats = useLasting(["formats"], () => api.GET("/api/formats"));

  const accept = (files: File[]) => files.length > 0 && onFiles(files);

  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget || setDragging(false));
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    setDragging(false);
    setUnlisted(false);
    droppedFiles(event.dataTransfer).then(
      (files) => (files.length > 0 ? accept(files) : setUnlisted(true)),
      () => setUnlisted(true),
    );
  });
  useWindowEvent("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target as Element).matches("input, textarea")) return;
    // Spreadsheets also put a picture of the cells on the clipboard, so text comes first.
    const text = clipboardData.getData("text/plain");
    accept(text.includes("\n") ? [new File([text], "Pasted table.tsv")] : [...clipboardData.files]);
  });

  return (
    <Stack className={classes.zone} mod={{ dragging }} align="center" justify="center" gap={6}>
      <FileUp size={26} strokeWidth={1.5} className={classes.icon} />
      <Text size="md" fw={600}>
        {title}
      </Text>
      <Text c="dimmed" maw={440}>
        {hint ?? HINT}
      </Text>
      <Group gap="xs" mt={6}>
        <FilesButton takes="files" variant="filled" inputLabel="Table file" onFiles={onFiles}>
          Choose a file
        </FilesButton>
        <FilesButton takes="folder" inputLabel="Folder of files" onFiles={onFiles}>
          Choose a folder
        </FilesButton>
        <Popover width={280}>
          <Popover.Target>
            <Button variant="subtle">Formats</Button>
          </Popover.Target>
          <Popover.Dropdown aria-label="Formats">
            {formats.data?.map(({ name, title }) => (
              <Text key={name}>{title}</Text>
            ))}
          </Popover.Dropdown>
        </Popover>
      </Group>
      {unlisted && <Text role="alert">The folder is empty, or cannot be opened.</Text>}
    </Stack>
  );
}
