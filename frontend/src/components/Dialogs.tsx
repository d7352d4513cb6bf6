import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";

import { useAction } from "@/lib/useAction";

import { ErrorMessage } from "./States";

interface FormProps {
  title: string;
  /** The label of the button that acts. */
  action: string;
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  disabled?: boolean;
  destructive?: boolean;
  size?: string;
  children: ReactNode;
}

/** A modal form, open while it is rendered. */
export function FormDialog(props: FormProps) {
  const { title, action, onSubmit, onClose, disabled, destructive, size, children } = props;
  const submit = useAction({
    mutationFn: onSubmit,
    onSuccess: onClose,
    meta: { showsError: true },
  });
  return (
    <Modal opened title={<b>{title}</b>} size={size} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate();
        }}
      >
        <Stack>
          {children}
          {submit.error && <ErrorMessage error={submit.error} />}
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button
              type="submit"
              color={destructive ? "red" : undefined}
              loading={submit.isPending}
              disabled={disabled}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

export function RenameDialog(props: {
  title: string;
  name: string;
  onRename: (name: string) => Promise<unknown>;
  onClose: () => void;
}) {
  const [name, setName] = useState(props.name);
  return (
    <FormDialog
      title={props.title}
      action="Rename"
      disabled={!name.trim()}
      onSubmit={() => props.onRename(name.trim())}
      onClose={props.onClose}
    >
      <TextInput
        label="Name"
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
    </FormDialog>
  );
}

export function DeleteDialog(props: {
  title: string;
  action?: string;
  onDelete: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}) {
  const { title, action = "Delete", onDelete, onClose, children } = props;
  return (
    <FormDialog title={title} action={action} destructive onSubmit={onDelete} onClose={onClose}>
      <Text style={{ overflowWrap: "anywhere" }}>{children}</Text>
    </FormDialog>
  );
}
