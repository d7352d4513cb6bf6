import { Menu } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";

import { DeleteDialog, NameDialog } from "./Dialogs";
import { DropMenu, IconButton } from "./kit";

interface Props {
  /** Such as "analysis". */
  kind: string;
  name: string;
  /** Without one of these, the menu does not offer its action. */
  onRename?: (name: string) => Promise<unknown>;
  onDelete?: () => Promise<unknown>;
  /** What deleting it takes away. */
  warning: ReactNode;
  /** Further menu items, which come first. */
  children?: ReactNode;
}

/** The menu of something stored, with its dialogs for renaming and deleting. */
export function ItemMenu({ kind, name, onRename, onDelete, warning, children }: Props) {
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <>
      <DropMenu position="bottom-end">
        <IconButton icon={Ellipsis} label={`Actions for ${name}`} />

        {children}
        {onRename && <Menu.Item onClick={() => setDialog("rename")}>Rename</Menu.Item>}
        {onDelete && (
          <Menu.Item c="var(--mantine-color-error)" onClick={() => setDialog("delete")}>
            Delete
          </Menu.Item>
        )}
      </DropMenu>
      {dialog === "rename" && onRename && (
        <NameDialog
          title={`Rename the ${kind}`}
          action="Rename"
          initial={name}
          onSubmit={onRename}
          onClose={close}
        />
      )}
      {dialog === "delete" && onDelete && (
        <DeleteDialog title={`Delete the ${kind}`} onDelete={onDelete} onClose={close}>
          {warning}
        </DeleteDialog>
      )}
    </>
  );
}
