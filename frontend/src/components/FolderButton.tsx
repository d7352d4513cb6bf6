import { Button, FileButton } from "@mantine/core";
import { useRef } from "react";

import { inNameOrder, withFolders } from "@/lib/folders";

export function FolderButton(props: { inputLabel: string; onFiles: (files: File[]) => void }) {
  const resetInput = useRef<() => void>(null);
  // React's types do not know the attribute, though every browser does.
  const inputProps = { "aria-label": props.inputLabel, webkitdirectory: "" };
  return (
    <FileButton
      multiple
      resetRef={resetInput}
      inputProps={inputProps}
      onChange={(chosen) => {
        if (chosen.length > 0) props.onFiles(inNameOrder(chosen.map((file) => withFolders(file))));
        resetInput.current?.();
      }}
    >
      {(button) => (
        <Button variant="default" {...button}>
          Choose a folder
        </Button>
      )}
    </FileButton>
  );
}
