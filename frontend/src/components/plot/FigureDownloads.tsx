import { Button, Group } from "@mantine/core";
import { useState } from "react";

import { DownloadButton } from "@/components/kit";
import { useSave } from "@/lib/download";

import type { Description } from "./described";
import { ExportDialog } from "./ExportDialog";
import { fetchFile, useLook, type View } from "./look";

interface Props {
  description: Description;
  /** How it is shown at this moment. */
  view?: () => View;
  disabled?: boolean;
}

/** Two formats at one click, in the experiment's look, and a dialog for the rest. */
export function FigureDownloads({ description, view = () => ({}), disabled }: Props) {
  const [look] = useLook();
  const [exported, setExported] = useState<View>();
  const [asked, setAsked] = useState<string>();
  const { mutate: save, isPending } = useSave();
  return (
    <Group gap={0} wrap="nowrap" flex="none">
      {(["svg", "png"] as const).map((format) => (
        <DownloadButton
          key={format}
          name={description.title}
          format={format.toUpperCase()}
          loading={isPending && asked === format}
          disabled={disabled}
          onClick={() => {
            setAsked(format);
            save(() => fetchFile(description, { ...look, ...view(), format }));
          }}
        />
      ))}
      <Button
        size="compact-xs"
        variant="subtle"
        aria-label={`Export ${description.title}`}
        disabled={disabled}
        onClick={() => setExported(view())}
      >
        Export…
      </Button>
      {exported && (
        <ExportDialog {...{ description }} view={exported} onClose={() => setExported(undefined)} />
      )}
    </Group>
  );
}
